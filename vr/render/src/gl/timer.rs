//! GPU times, read some frames late so that nothing waits for them.

use std::collections::VecDeque;
use std::rc::Rc;

use glow::HasContext;

use super::Gl;

const MOST_SPANS_IN_FLIGHT: usize = 64;

/// A part of a frame that is timed by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Both eyes, when they are drawn together.
    LeftEye,
    RightEye,
    Instruments,
    Hud,
    /// The one picture of a flat or a mono frame.
    Mono,
}

/// One frame's milliseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct GpuTimes([f32; 5]);

impl GpuTimes {
    /// In milliseconds, as are the others.
    pub fn of(&self, phase: Phase) -> f32 {
        self.0[phase as usize]
    }

    pub fn eyes(&self) -> f32 {
        self.of(Phase::LeftEye) + self.of(Phase::RightEye)
    }

    pub fn total(&self) -> f32 {
        self.0.iter().sum()
    }
}

/// Times the phases of frames with queries.
pub struct Timer {
    gl: Rc<Gl>,
    idle: Vec<glow::Query>,
    /// A span for each query, and a `None` after each frame.
    in_flight: VecDeque<Option<(Phase, glow::Query)>>,
    arriving: GpuTimes,
    is_timing: bool,
}

impl Timer {
    pub fn new(gl: &Rc<Gl>) -> Self {
        let idle = Vec::with_capacity(MOST_SPANS_IN_FLIGHT);
        let in_flight = VecDeque::with_capacity(MOST_SPANS_IN_FLIGHT);
        Self { gl: gl.clone(), idle, in_flight, arriving: GpuTimes::default(), is_timing: false }
    }

    /// Ends the last frame, and times the next if it is `wanted` and the GPU has not fallen far behind.
    pub fn next_frame(&mut self, wanted: bool) {
        if self.in_flight.back().is_some_and(Option::is_some) {
            self.in_flight.push_back(None);
        }
        self.is_timing = wanted && self.in_flight.len() < MOST_SPANS_IN_FLIGHT / 2;
    }

    pub fn begin(&mut self, phase: Phase) {
        if self.is_timing {
            // SAFETY: the context is current, and spans do not nest.
            unsafe {
                let query =
                    self.idle.pop().unwrap_or_else(|| self.gl.made(self.gl.call().create_query()));
                self.gl.call().begin_query(glow::TIME_ELAPSED, query);
                self.in_flight.push_back(Some((phase, query)));
            }
        }
    }

    pub fn end(&self) {
        if self.is_timing {
            // SAFETY: the context is current.
            unsafe { self.gl.call().end_query(glow::TIME_ELAPSED) }
        }
    }

    /// The oldest frame that has not been reported, once the GPU has finished it.
    pub fn poll(&mut self) -> Option<GpuTimes> {
        while let Some((phase, query)) = *self.in_flight.front()? {
            // SAFETY: the context is current, and the query has ended.
            unsafe {
                if self.gl.call().get_query_parameter_u32(query, glow::QUERY_RESULT_AVAILABLE) == 0
                {
                    return None;
                }
                let nanoseconds = self.gl.call().get_query_parameter_u64(query, glow::QUERY_RESULT);
                self.arriving.0[phase as usize] += nanoseconds as f32 / 1e6;
            }
            self.idle.push(query);
            self.in_flight.pop_front();
        }
        self.in_flight.pop_front();
        Some(std::mem::take(&mut self.arriving))
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        for query in
            self.idle.drain(..).chain(self.in_flight.drain(..).flatten().map(|(_, query)| query))
        {
            // SAFETY: the context is current.
            unsafe { self.gl.deleting().delete_query(query) }
        }
    }
}
