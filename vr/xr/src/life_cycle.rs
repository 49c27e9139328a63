//! The session's states, and the runtime's other events.

use std::time::{Duration, Instant};

use openxr::{self as xr, SessionState as State};
use vr_stage::{Event, Lost};

use crate::gl::Gl;
use crate::input::Input;
use crate::{During, STEREO};

/// How long the runtime may take to wind the session down. Quitting has to take less than 2 s in all.
const LONGEST_EXIT: Duration = Duration::from_millis(500);
const EXIT_POLL: Duration = Duration::from_millis(5);

/// Follows a session's states, and begins and ends it as the runtime asks.
pub struct LifeCycle {
    /// Between beginning and ending the session, frames must be run.
    pub is_running: bool,
    /// A headset that cannot tell counts as worn.
    pub is_worn: bool,
    state: State,
    /// When announced changes of the reference space take effect.
    space_changes: Vec<xr::Time>,
    session: xr::Session<xr::OpenGL>,
    gl: Gl,
}

impl LifeCycle {
    pub fn new(session: &xr::Session<xr::OpenGL>, gl: Gl) -> LifeCycle {
        LifeCycle {
            is_running: false,
            is_worn: true,
            state: State::UNKNOWN,
            space_changes: Vec::new(),
            session: session.clone(),
            gl,
        }
    }

    pub fn has_focus(&self) -> bool {
        self.state == State::FOCUSED
    }

    /// Seen but without input, as under the runtime's dashboard.
    pub fn is_only_visible(&self) -> bool {
        self.state == State::VISIBLE
    }

    /// Takes the runtime's events.
    pub fn poll(&mut self, input: &mut Input, events: &mut Vec<Event>) -> Result<(), Lost> {
        let mut buffer = xr::EventDataBuffer::new();
        while let Some(event) =
            self.session.instance().poll_event(&mut buffer).during("reading its events")?
        {
            match event {
                xr::Event::SessionStateChanged(change) => {
                    self.enter(change.state(), input, events)?
                }
                xr::Event::InstanceLossPending(_) => {
                    return Err(Lost("the OpenXR runtime is shutting down".into()));
                }
                xr::Event::InteractionProfileChanged(_) => input.identify(events),
                xr::Event::VisibilityMaskChangedKHR(_) => events.push(Event::HiddenAreaChanged),
                xr::Event::UserPresenceChangedEXT(change)
                    if change.is_user_present() != self.is_worn =>
                {
                    self.is_worn = change.is_user_present();
                    log::info!("[vr] the headset is {}", if self.is_worn { "on" } else { "off" });
                    events.extend(self.is_worn.then_some(Event::PutOn));
                }
                xr::Event::ReferenceSpaceChangePending(change)
                    if change.reference_space_type() == xr::ReferenceSpaceType::LOCAL =>
                {
                    self.space_changes.push(change.change_time());
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn enter(
        &mut self,
        state: State,
        input: &mut Input,
        events: &mut Vec<Event>,
    ) -> Result<(), Lost> {
        log::info!("[vr] session state: {state:?}");
        if self.has_focus() {
            input.lose_focus(events);
        }
        self.state = state;
        match state {
            State::READY if !self.is_running => {
                self.gl.guard(|| self.session.begin(STEREO)).during("beginning the session")?;
                self.is_running = true;
            }
            State::STOPPING if self.is_running => {
                self.is_running = false;
                self.gl.guard(|| self.session.end()).during("ending the session")?;
            }
            State::EXITING => {
                self.is_running = false;
                events.push(Event::Exit);
            }
            State::LOSS_PENDING => {
                return Err(Lost("the OpenXR runtime has lost the headset".into()));
            }
            _ => {}
        }
        Ok(())
    }

    /// True once, for the first frame whose poses are in a changed reference space.
    pub fn take_space_change(&mut self, display_time: xr::Time) -> bool {
        let pending = self.space_changes.len();
        self.space_changes.retain(|time| display_time.as_nanos() < time.as_nanos());
        self.space_changes.len() < pending
    }

    /// Takes a running session through STOPPING, so that the runtime sees a program that quit and not one that crashed.
    pub fn exit(&mut self, input: &mut Input) {
        if !self.is_running || self.session.request_exit().is_err() {
            return;
        }
        let start = Instant::now();
        while self.poll(input, &mut Vec::new()).is_ok()
            && self.is_running
            && start.elapsed() < LONGEST_EXIT
        {
            std::thread::sleep(EXIT_POLL);
        }
    }
}
