//! `probe_seconds`: red for the left eye and blue for the right, by the plainest route there is.

use std::time::{Duration, Instant};

use glam::{IVec2, Vec4};
use vr_commands::Rect;
use vr_render::Renderer;
use vr_settings::Settings;
use vr_stage::{Content, Event, EyeImages, EyeLayout, Headset, Layers, Lost, Stage, SwapchainId};

use super::director::stage_options;
use super::eye_plan::EyeWish;
use super::preferences;

const PATIENCE: Duration = Duration::from_secs(20);
const COLOURS: [Vec4; 2] = [Vec4::new(1.0, 0.0, 0.0, 1.0), Vec4::new(0.0, 0.0, 1.0, 1.0)];

/// Leaves the runtime's events in `events`, for the game's first frame.
pub fn probe(
    headset: &mut dyn Headset,
    renderer: &mut Renderer,
    settings: &Settings,
    events: &mut Vec<Event>,
    must_quit: impl Fn() -> bool,
) {
    if settings.probe_seconds > 0.0 {
        // The frame loop meets the same loss, and recovers from it.
        show_colours(headset, renderer, settings, events, must_quit)
            .unwrap_or_else(|cause| log::warn!("[vr] probe failed: {cause}"));
    }
}

fn show_colours(
    headset: &mut dyn Headset,
    renderer: &mut Renderer,
    settings: &Settings,
    events: &mut Vec<Event>,
    must_quit: impl Fn() -> bool,
) -> Result<(), Lost> {
    headset.prefer(preferences(settings));
    let size = EyeWish::safe(settings, headset.eye_sizes()).size;
    let images = headset.configure_eyes(EyeImages::side_by_side(size))?;
    renderer.forget_images();
    let (mut stage, mut last_wanted, mut first_shown) =
        (Stage::new(stage_options(settings)), Instant::now(), None);
    while !must_quit() && !events.contains(&Event::Exit) {
        if last_wanted.elapsed() > PATIENCE {
            log::warn!(
                "[vr] probe: giving up, because the runtime wanted no frame for 20 s; wear the headset, or set force_render"
            );
            break;
        }
        let Some(frame) = headset.begin_frame(events)? else { continue };
        if !frame.should_render && !settings.force_render {
            headset.end_frame(&Layers::default())?;
            continue;
        }
        last_wanted = Instant::now();
        let mut is_linear = false;
        let mut paint = |sheet, sides: &[usize]| {
            headset.paint(sheet, &mut |image| {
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
        let painted = match images.layout {
            EyeLayout::Separate => {
                paint(SwapchainId::Eyes, &[0])? && paint(SwapchainId::RightEye, &[1])?
            }
            _ => paint(SwapchainId::Eyes, &[0, 1])?,
        };
        stage.track(&frame, 0.0, stage_options(settings));
        let content = Content {
            world_depth: painted.then_some(wipeout_draw::lens().far),
            ..Default::default()
        };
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
            >= f64::from(settings.probe_seconds)
        {
            log::info!("[vr] probe: done");
            break;
        }
    }
    Ok(())
}
