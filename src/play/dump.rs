//! `dump_frame`: one frame's pictures and state, written to `vr-dumps/` without any frame waiting for them.

use std::fmt::Write;
use std::path::Path;
use std::thread::JoinHandle;
use std::{fs, io};

use anyhow::Result;
use image::{DynamicImage, RgbaImage};
use vr_commands::Bitmap;
use vr_render::Readback;
use vr_settings::Settings;
use wipeout_game::Game;

use super::recording::Recording;
use crate::user_folder;

pub const EYES: [&str; 2] = ["vr-eye0.bmp", "vr-eye1.bmp"];
pub const HUD: &str = "vr-hud.bmp";
pub const PANEL: &str = "vr-panel.bmp";
pub const VIEW: &str = "vr-view.png";
const STATE: &str = "vr-state.txt";

/// Counts the drawn frames, and sees one dump at a time through. Dropping it waits for that one.
#[derive(Default)]
pub struct Dumper {
    drawn: u64,
    setting: u32,
    is_requested: bool,
    progress: Option<Progress>,
}

/// Pictures by their file names.
pub type Pictures<T> = Vec<(&'static str, T)>;

enum Progress {
    Reading(Pictures<Readback>, String),
    Writing(JoinHandle<()>),
}

impl Dumper {
    /// Picks the next frame.
    pub fn request(&mut self) {
        self.is_requested = true;
    }

    /// Counts a frame that is about to be drawn, and says whether to [`take`](Self::take) it.
    pub fn next_frame(&mut self, settings: &Settings) -> bool {
        self.drawn += 1;
        let was_edited =
            std::mem::replace(&mut self.setting, settings.dump_frame) != settings.dump_frame;
        let frame = u64::from(settings.dump_frame);
        self.is_requested |= frame == self.drawn || was_edited && (1..self.drawn).contains(&frame);
        self.idle();
        self.is_requested && self.progress.is_none()
    }

    /// `view` has the lines of `vr-state.txt` that say how the frame was seen.
    pub fn take(
        &mut self,
        pictures: Pictures<Readback>,
        view: &str,
        recording: &Recording,
        draw_calls: u64,
        game: &Game,
    ) {
        let [record, cull, submit, hud, left, right] = {
            let times = &recording.times;
            [times.record, times.cull, times.submit, times.hud, times.eyes[0], times.eyes[1]]
                .map(|time| time.as_secs_f64() * 1e3)
        };
        let (commands, triangles, sprites) =
            (recording.commands(), recording.planner.triangles(), recording.sprites());
        let mut state = format!(
            "frame {} (dump_frame {})\n{view}\
             commands {commands} triangles {triangles} sprites {sprites} draw_calls {draw_calls}\n\
             timing record_ms={record:.3} replay_ms={:.3} hud_ms={hud:.3} eye_ms={left:.3}/{right:.3}\n\
             game scene={} paused={}",
            self.drawn,
            self.setting,
            cull + submit,
            game.scene_name(),
            u8::from(game.is_paused()),
        );
        if let Some(live) = game.live_race() {
            let (clock, ship) = (live.race().clock(live.blend()), live.race().player());
            let [x, y, z] = ship.position().into();
            let _ = write!(
                state,
                " race_time={clock:.4} ship={x:.2},{y:.2},{z:.2} speed={:.1}",
                ship.speed
            );
        }
        if let Some((title, entry)) = game.page() {
            let _ = write!(state, "\npage {}: {entry}", title.replace('\n', " ").trim());
        }
        (self.is_requested, self.progress) =
            (false, Some(Progress::Reading(pictures, state + "\n")));
    }

    /// Moves a dump on. `next_frame` does so too.
    pub fn idle(&mut self) {
        self.progress = self.progress.take().and_then(|progress| progress.advance(false));
    }
}

impl Drop for Dumper {
    fn drop(&mut self) {
        while let Some(progress) = self.progress.take() {
            self.progress = progress.advance(true);
        }
    }
}

impl Progress {
    fn advance(self, wait: bool) -> Option<Self> {
        match self {
            Self::Reading(mut pictures, state) => {
                if !wait && !pictures.iter_mut().all(|(_, pixels)| pixels.advance()) {
                    return Some(Self::Reading(pictures, state));
                }
                let pictures =
                    pictures.into_iter().map(|(name, pixels)| (name, pixels.wait())).collect();
                Some(Self::Writing(std::thread::spawn(move || {
                    let (folder, frame) =
                        (user_folder::path().join("vr-dumps"), state.lines().next().unwrap_or(""));
                    match write(&folder, pictures, &state) {
                        Ok(()) => log::info!("[vr] dumped {frame} to {}", folder.display()),
                        Err(error) => log::warn!(
                            "[vr] cannot write the dump to {}: {error}",
                            folder.display()
                        ),
                    }
                })))
            }
            Self::Writing(thread) if wait || thread.is_finished() => {
                // A panic there is already in the log.
                let _ = thread.join();
                None
            }
            writing => Some(writing),
        }
    }
}

fn write(folder: &Path, pictures: Pictures<Bitmap>, state: &str) -> Result<()> {
    fs::create_dir_all(folder)?;
    for name in [STATE, EYES[0], EYES[1], HUD, PANEL, VIEW] {
        match fs::remove_file(folder.join(name)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            _ => {}
        }
    }
    for (name, Bitmap { width, height, texels }) in pictures {
        let picture = DynamicImage::from(
            RgbaImage::from_raw(width, height, texels.into_flattened()).unwrap_or_default(),
        );
        if name == HUD { picture } else { picture.into_rgb8().into() }.save(folder.join(name))?;
    }
    Ok(user_folder::replace(&folder.join(STATE), state.as_bytes())?)
}
