//! What an application is to the frame loop.

use vr_commands::{Bitmap, CommandList, FrameInfo, LibraryId};
use vr_render::Prepared;
use vr_stage::{Controllers, PadControl, Pulse};

use crate::Options;

/// Each frame calls [`update`](Self::update), [`options`](Self::options) and [`record`](Self::record), once each and in
/// that order. While a headset gives no frames, updates go on without being recorded.
pub trait App {
    /// Takes all that has happened since the last update, in order, and moves on by `frame.seconds`.
    fn update(&mut self, events: &[Event], frame: &FrameInfo, requests: &mut Requests);

    /// How frames are to be shown from now on. It is also asked before the first update.
    fn options(&self) -> Options;

    /// Fills an empty list. In a headset, `list.staging.mode` chooses between the two eyes and the panel.
    fn record(&self, frame: &FrameInfo, list: &mut CommandList);

    /// What a dump says of the application.
    fn dump_text(&self) -> DumpText {
        DumpText::default()
    }
}

/// Something that has happened.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// From the window, the keyboard, the mouse or a gamepad.
    Sdl(sdl2::event::Event),
    /// A control of the headset's controllers has a new value, from 0 to 1.
    Pad(PadControl, f32),
    /// The headset now has these controllers.
    Controllers(Controllers),
    /// Frames stood still, or have moved to another display, so the player cannot be ready for what comes next.
    Interrupted,
    /// The head has not been tracked for a while. This comes in each frame until it is tracked again.
    HeadLost,
    /// The headset gives only an orientation, so leaning does not move the view. This comes once in a session.
    PositionHeld,
    /// The headset's runtime is gone, and its controllers too. Letting go of it can hang, so save in this update.
    DisplayLost,
    /// A sentence for the player.
    Notice(String),
    /// An [`Upload::LibraryInSlices`] is complete, and has replaced the library of this id.
    LibraryUploaded(LibraryId),
}

/// What an update asks for. Each update is given an empty one.
#[derive(Default)]
pub struct Requests {
    /// For the headset's controllers.
    pub pulse: Option<Pulse>,
    /// Moves the seat under the head.
    pub recentre: bool,
    /// Makes this frame the last. The process is ended if it is still there two seconds later.
    pub quit: bool,
    pub uploads: Vec<Upload>,
}

/// Graphics for the renderer.
pub enum Upload {
    /// Replaces the library of its id for this frame, however long that takes.
    Library(Prepared),
    /// Takes a share of each frame until [`Event::LibraryUploaded`]. A later one abandons it.
    LibraryInSlices(Prepared),
    /// Replaces the pictures that canvases name, for this frame.
    Pictures(Vec<Bitmap>),
}

/// The application's part of a dump's `vr-state.txt`. Each line ends with a line feed.
#[derive(Clone, Debug, Default)]
pub struct DumpText {
    /// The settings that shape a headset's view. They come before the poses.
    pub settings: String,
    /// What the application is doing. It ends the file.
    pub state: String,
}
