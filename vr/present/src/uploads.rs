//! Graphics on their way to the planner and the renderer, which must hold the same libraries whenever a frame is drawn.

use vr_commands::{Bitmap, LibraryId};
use vr_render::{Planner, Renderer, Upload as LibraryUpload};

use crate::Upload;

/// What is on its way to the GPU.
#[derive(Default)]
pub struct Uploads {
    /// The planner has these, and the next frame that is drawn gives them to the renderer.
    due: Vec<Due>,
    sliced: Option<Sliced>,
}

enum Due {
    Library(Box<LibraryUpload>),
    Pictures(Vec<Bitmap>),
}

struct Sliced {
    upload: Box<LibraryUpload>,
    is_complete: bool,
}

impl Uploads {
    pub fn add(&mut self, upload: Upload, planner: &mut Planner) {
        match upload {
            Upload::Library(library) => {
                self.use_library(Box::new(LibraryUpload::new(library)), planner)
            }
            Upload::LibraryInSlices(library) => {
                let upload = Box::new(LibraryUpload::new(library));
                self.sliced = Some(Sliced { upload, is_complete: false });
            }
            Upload::Pictures(pictures) => self.due.push(Due::Pictures(pictures)),
        }
    }

    /// Whether a library is on its way up, a slice in each frame.
    pub fn has_slices(&self) -> bool {
        self.sliced.is_some()
    }

    /// Sends one frame's share. Without a renderer there is nothing to wait for.
    pub fn send_slice(&mut self, renderer: Option<&Renderer>) {
        if let Some(sliced) = &mut self.sliced {
            sliced.is_complete = renderer.is_none_or(|renderer| sliced.upload.advance(renderer));
        }
    }

    /// Changes to a library whose last slice has been sent, if there is one.
    pub fn use_completed(&mut self, planner: &mut Planner) -> Option<LibraryId> {
        let upload = self.sliced.take_if(|sliced| sliced.is_complete)?.upload;
        let id = upload.library().id();
        self.use_library(upload, planner);
        Some(id)
    }

    /// Whether anything must be on the GPU before the next frame is drawn.
    pub fn has_due(&self) -> bool {
        !self.due.is_empty()
    }

    pub fn send_due(&mut self, renderer: &mut Renderer) {
        for due in self.due.drain(..) {
            match due {
                Due::Library(upload) => renderer.set_library(*upload),
                Due::Pictures(pictures) => renderer.set_pictures(&pictures),
            }
        }
    }

    fn use_library(&mut self, upload: Box<LibraryUpload>, planner: &mut Planner) {
        planner.set_library(upload.library());
        self.due.push(Due::Library(upload));
    }
}
