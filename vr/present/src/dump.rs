//! One frame's pictures and state, written to a folder without any frame waiting for them.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use anyhow::Result;
use image::{DynamicImage, RgbaImage};
use vr_commands::{Bitmap, Command};
use vr_render::Readback;

use crate::work::FrameWork;
use crate::{Writer, replace_file};

/// The names of a dump's pictures.
pub const EYES: [&str; 2] = ["vr-eye0.bmp", "vr-eye1.bmp"];
pub const HUD: &str = "vr-hud.bmp";
pub const PANEL: &str = "vr-panel.bmp";
pub const VIEW: &str = "vr-view.png";
const STATE: &str = "vr-state.txt";

/// Pictures by their file names.
type Pictures<T> = Vec<(&'static str, T)>;

/// A display's part of a dump.
pub struct Seen {
    pub pictures: Pictures<Readback>,
    /// The lines of `vr-state.txt` that say how the frame was seen.
    pub view: String,
}

/// Counts the drawn frames, and sees one dump at a time through. Dropping it waits for that one.
pub struct Dumper {
    folder: PathBuf,
    drawn: u64,
    /// The frame that the options last named.
    chosen: u32,
    is_requested: bool,
    /// A dump whose pictures are still on the GPU.
    reading: Option<Reading>,
    writer: Writer,
}

struct Reading {
    pictures: Pictures<Readback>,
    state: String,
}

impl Dumper {
    pub fn new(folder: PathBuf) -> Self {
        let writer = Writer::default();
        Self { folder, drawn: 0, chosen: 0, is_requested: false, reading: None, writer }
    }

    /// Counts a frame that is about to be drawn, and says whether to [`take`](Self::take) it. Choosing a frame that
    /// is already past is a request for the next.
    pub fn next_frame(&mut self, chosen: u32, is_requested: bool) -> bool {
        self.drawn += 1;
        let was_edited = self.chosen != chosen;
        self.chosen = chosen;
        let is_past = (1..self.drawn).contains(&chosen.into());
        self.is_requested |=
            is_requested || self.drawn == u64::from(chosen) || was_edited && is_past;
        self.advance();
        self.is_requested && self.reading.is_none() && !self.writer.is_busy()
    }

    /// `app_state` ends `vr-state.txt`.
    pub fn take(&mut self, seen: Seen, work: &FrameWork, draw_calls: u32, app_state: &str) {
        let FrameWork { list, planner, times } = work;
        let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
        let record = milliseconds(times.record);
        let render = milliseconds(times.cull + times.submit);
        let hud = milliseconds(times.hud);
        let [left, right] = times.eyes.map(milliseconds);
        let world = &list.world.commands;
        let canvases = [&list.backdrop, &list.overlay, &list.instruments];
        let commands =
            world.len() + canvases.iter().map(|canvas| canvas.quads.len()).sum::<usize>();
        let sprites = world.iter().filter(|command| matches!(command, Command::Sprite(_))).count();
        let triangles = planner.triangles();
        let Seen { pictures, view } = seen;
        let state = format!(
            "frame {} (dump_frame {})\n{view}\
             commands {commands} triangles {triangles} sprites {sprites} draw_calls {draw_calls}\n\
             timing record_ms={record:.3} replay_ms={render:.3} hud_ms={hud:.3} eye_ms={left:.3}/{right:.3}\n\
             {app_state}",
            self.drawn, self.chosen,
        );
        self.is_requested = false;
        self.reading = Some(Reading { pictures, state });
    }

    /// Moves a dump on, in a turn of the loop that draws nothing.
    pub fn advance(&mut self) {
        let has_arrived =
            |reading: &mut Reading| reading.pictures.iter_mut().all(|(_, pixels)| pixels.advance());
        if let Some(reading) = self.reading.take_if(has_arrived) {
            self.start_writing(reading);
        }
    }

    fn start_writing(&mut self, Reading { pictures, state }: Reading) {
        let pictures = pictures.into_iter().map(|(name, pixels)| (name, pixels.wait())).collect();
        let folder = self.folder.clone();
        self.writer.start(move || {
            let frame = state.lines().next().unwrap_or("");
            match write(&folder, pictures, &state) {
                Ok(()) => log::info!("[vr] dumped {frame} to {}", folder.display()),
                Err(error) => {
                    log::warn!("[vr] cannot write the dump to {}: {error}", folder.display())
                }
            }
        });
    }
}

impl Drop for Dumper {
    fn drop(&mut self) {
        if let Some(reading) = self.reading.take() {
            self.start_writing(reading);
        }
    }
}

/// The state comes last, so whoever finds it finds the pictures whole.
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
    Ok(replace_file(&folder.join(STATE), state.as_bytes())?)
}
