//! `probe_seconds`: red for the left eye and blue for the right, by the plainest route there is.

use std::time::{Duration, Instant};

use glam::{IVec2, Vec4};
use vr_commands::Rect;
use vr_render::Renderer;
use vr_stage::{Content, Event, EyeImages, EyeLayout, Layers, Lost, Stage, SwapchainId};

use super::{Connection, EyeRequest};
use crate::{Options, Signals};

const PATIENCE: Duration = Duration::from_secs(20);
const COLOURS: [Vec4; 2] = [Vec4::new(1.0, 0.0, 0.0, 1.0), Vec4::new(0.0, 0.0, 1.0, 1.0)];
/// Any distance will do, since no depth is submitted.
const WORLD_DEPTH: f32 = 64_000.0;

/// Leaves the runtime's events in the connection, for the first frame.
pub fn probe(
    connection: &mut Connection,
    renderer: &mut Renderer,
    options: &Options,
    signals: &Signals,
) {
    if options.diagnostics.probe_seconds > 0.0
        && let Err(cause) = show_colours(connection, renderer, options, signals)
    {
        // The frame loop meets the same loss, and recovers from it.
        log::warn!("[vr] probe failed: {cause}");
    }
}

fn show_colours(
    connection: &mut Connection,
    renderer: &mut Renderer,
    options: &Options,
    signals: &Signals,
) -> Result<(), Lost> {
    let Connection { link, events } = connection;
    let headset = link.headset()?;
    headset.prefer(options.preferences());
    let size = EyeRequest::safe(&options.eyes, headset.eye_sizes()).size;
    let images = headset.configure_eyes(EyeImages::side_by_side(size))?;
    renderer.forget_images();
    let mut stage = Stage::new(options.stage);
    let mut last_wanted = Instant::now();
    let mut first_shown = None;
    while !signals.ask_to_quit() && !events.contains(&Event::Exit) {
        if last_wanted.elapsed() > PATIENCE {
            log::warn!(
                "[vr] probe: giving up, because the runtime wanted no frame for 20 s; wear the headset, or set force_render"
            );
            break;
        }
        let Some(frame) = headset.begin_frame(events)? else { continue };
        if !frame.should_render && !options.diagnostics.force_render {
            headset.end_frame(&Layers::default())?;
            continue;
        }
        last_wanted = Instant::now();
        let mut is_linear = false;
        let mut fill = |swapchain, sides: &[usize]| {
            headset.draw_into(swapchain, &mut |image| {
                is_linear = image.linear;
                for (column, &side) in (0..).zip(sides) {
                    let size = images.size.as_ivec2();
                    renderer.fill(
                        image,
                        Some(Rect::at(IVec2::X * size.x * column, size)),
                        COLOURS[side],
                    );
                }
            })
        };
        let is_filled = match images.layout {
            EyeLayout::Separate => {
                fill(SwapchainId::Eyes, &[0])? && fill(SwapchainId::RightEye, &[1])?
            }
            _ => fill(SwapchainId::Eyes, &[0, 1])?,
        };
        stage.track(&frame, 0.0, options.stage);
        let content =
            Content { world_depth: is_filled.then_some(WORLD_DEPTH), ..Default::default() };
        headset.end_frame(&stage.layers(content))?;
        let first = *first_shown.get_or_insert_with(|| {
            let format = if is_linear { "a linear format" } else { "format SRGB8_ALPHA8" };
            log::info!(
                "[vr] probe: left eye red, right eye blue; {format}, eye {}x{}, Xlib binding",
                images.size.x,
                images.size.y
            );
            frame.display_time_ns
        });
        if (frame.display_time_ns + frame.display_period_ns - first) as f64 / 1e9
            >= f64::from(options.diagnostics.probe_seconds)
        {
            log::info!("[vr] probe: done");
            break;
        }
    }
    Ok(())
}
