//! Playing in the window.

use std::time::{Duration, Instant, SystemTime};

use glam::UVec2;
use vr_commands::{Mode, Overlay, Presentation};
use vr_render::{FlatLook, Request};

use super::recording::{CpuTimes, timed};
use super::{Desktop, Workbench, dump};

/// Keeps a driver without vertical sync, or a minimised window, from spinning.
const SHORTEST_FRAME: Duration = Duration::from_millis(3);
const UNSEEN_FRAME: Duration = Duration::from_millis(30);
/// Less is a correction of the date.
const SHORTEST_SLEEP: Duration = Duration::from_secs(5);

pub struct FlatPlay {
    /// Frames of this length, unpaced, in place of the clock.
    fixed_step: Option<f64>,
    last_frame: Instant,
    /// Only this clock runs on while the computer sleeps.
    last_frame_by_date: SystemTime,
    clock: f64,
}

impl FlatPlay {
    pub fn new(desktop: &mut Desktop, fixed_step: Option<f64>) -> Self {
        desktop.window.show(true);
        desktop.window.wait_for_monitor(fixed_step.is_none());
        Self {
            fixed_step,
            last_frame: Instant::now(),
            last_frame_by_date: SystemTime::now(),
            clock: 0.0,
        }
    }

    pub fn frame(&mut self, bench: &mut Workbench, desktop: &mut Desktop) {
        let step = self.fixed_step.unwrap_or_else(|| self.pace(desktop.window.can_be_seen()));
        self.clock += step;
        let Workbench { host, recording, renderer, dumper, perf } = bench;
        let video = host.game.video();
        desktop.window.set_full_screen(video.full_screen);
        let window = desktop.window.pixels();
        let size = video
            .lines
            .map_or(window, |lines| UVec2::new((lines * window.x / window.y).max(1), lines));
        let pointer = desktop.pads.pointer(desktop.window.points(), size);

        recording.times = CpuTimes::default();
        let presentation =
            Presentation { mode: Mode::Flat, ui_size: size, pointer, ..Presentation::default() };
        let attended = desktop.has_focus || self.fixed_step.is_some() || host.values().force_render;
        let wishes =
            timed(&mut recording.times.simulate, || host.update(step, &presentation, attended));
        if let Some(pulse) = wishes.pulse {
            desktop.pads.rumble(pulse, &host.game);
        }
        recording.record(host);
        desktop.show_mouse(
            !video.full_screen
                || pointer.is_some() && recording.list.staging.overlay == Overlay::Menu,
        );
        recording.upload(renderer);
        recording.plan(Request::Flat { size });

        let (settings, draws_before) = (*host.values(), renderer.gl().counts().draw_calls);
        let look = if video.lines.is_some() { FlatLook::Pixelated } else { FlatLook::Smooth };
        // Kept small, so that the shader's waves stay precise.
        let television = video.crt.then_some((self.clock % 3600.0) as f32);
        timed(&mut recording.times.submit, || {
            host.upload_slice(renderer);
            renderer.begin(&recording.planner, &recording.list, look, settings.timing_gpu);
            renderer.show_in_window(window, television);
        });
        let draw_calls = renderer.gl().counts().draw_calls - draws_before;
        if dumper.next_frame(&settings) {
            let pictures = vec![(dump::PANEL, renderer.read_screen(window, television))];
            let view = format!("mode mono\npredicted_display_time_ns {:.0}\n", self.clock * 1e9);
            dumper.take(pictures, &view, recording, draw_calls, &host.game);
        }
        desktop.window.present();
        renderer.finished_gpu_times().for_each(|times| perf.add_gpu(times));
        perf.add_frame(step, None, &recording.times, "flat", &settings);
        host.game.set_frame_cost(recording.cost(draw_calls));
    }

    fn pace(&mut self, can_be_seen: bool) -> f64 {
        let shortest = if can_be_seen { SHORTEST_FRAME } else { UNSEEN_FRAME };
        std::thread::sleep(shortest.saturating_sub(self.last_frame.elapsed()));
        let now = Instant::now();
        let step = now - self.last_frame;
        let by_date = self.last_frame_by_date.elapsed().unwrap_or_default();
        self.last_frame = now;
        self.last_frame_by_date = SystemTime::now();
        let has_slept = by_date > step + SHORTEST_SLEEP;
        if has_slept { by_date } else { step }.as_secs_f64()
    }
}
