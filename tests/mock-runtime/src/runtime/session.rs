//! The session's life cycle and events.

use std::collections::HashMap;
use std::ptr::null;

use openxr::sys::{self, Result as Code, SessionState as State};

use super::arrays::{Array, chained};
use super::frames::Frames;
use super::gl::Gl;
use super::input::Input;
use super::spaces::Space;
use super::swapchains::Swapchain;
use super::{Outcome, Runtime};
use crate::{Goal, Health, Record, Waiting};

#[derive(Default)]
pub struct Session {
    pub handle: Option<sys::Session>,
    pub is_lost: bool,
    /// The last state that the game was told.
    pub state: State,
    pub is_running: bool,
    pub gl: Option<Gl>,
    pub frames: Frames,
    pub input: Input,
    pub spaces: HashMap<sys::Space, Space>,
    pub swapchains: HashMap<sys::Swapchain, Swapchain>,
    pub granted_rate: Option<f32>,
    wants_exit: bool,
    told_worn: Option<bool>,
    told_space_change: Option<i64>,
}

impl Runtime {
    pub(super) fn check_session(&mut self, session: sys::Session) -> Outcome {
        self.known(self.session.handle == Some(session))?;
        self.check_not_lost()
    }

    pub(super) fn check_not_lost(&self) -> Outcome {
        self.check_alive()?;
        if self.session.is_lost { Err(Code::ERROR_SESSION_LOST) } else { Ok(()) }
    }

    pub(super) fn check_running(&mut self, session: sys::Session) -> Outcome {
        self.check_session(session)?;
        self.require(
            self.session.is_running,
            Code::ERROR_SESSION_NOT_RUNNING,
            "the session is not running",
        )
    }

    pub(super) fn create_session(
        &mut self,
        instance: sys::Instance,
        info: &sys::SessionCreateInfo,
        out: &mut sys::Session,
    ) -> Outcome {
        self.check_system(instance, info.system_id)?;
        self.typed(info.ty, sys::SessionCreateInfo::TYPE)?;
        self.require(
            self.session.handle.is_none(),
            Code::ERROR_LIMIT_REACHED,
            "the last session still exists",
        )?;
        let asked = self.instance.has_given_requirements;
        self.require(
            asked,
            Code::ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING,
            "the requirements were not asked for",
        )?;
        let Some(gl) =
            chained(&info.next, sys::GraphicsBindingOpenGLXlibKHR::TYPE).and_then(Gl::new)
        else {
            return self.forbid(
                Code::ERROR_GRAPHICS_DEVICE_INVALID,
                "the binding is not the current GLX context's",
            );
        };
        *out = self.new_handle();
        self.session = Session { handle: Some(*out), gl: Some(gl), ..Session::default() };
        Ok(())
    }

    pub(super) fn destroy_session(&mut self, session: sys::Session) -> Outcome {
        self.known(self.session.handle == Some(session))?;
        self.session = Session::default();
        Ok(())
    }

    pub(super) fn begin_session(
        &mut self,
        session: sys::Session,
        info: &sys::SessionBeginInfo,
    ) -> Outcome {
        self.check_session(session)?;
        self.check_stereo(info.primary_view_configuration_type)?;
        self.require(
            !self.session.is_running,
            Code::ERROR_SESSION_RUNNING,
            "the session is running",
        )?;
        self.require(
            self.session.state == State::READY,
            Code::ERROR_SESSION_NOT_READY,
            "the session is not READY",
        )?;
        self.session.is_running = true;
        self.session.frames = Frames::default();
        self.session.told_worn = None;
        Ok(())
    }

    pub(super) fn end_session(&mut self, session: sys::Session) -> Outcome {
        self.check_running(session)?;
        self.require(
            self.session.state == State::STOPPING,
            Code::ERROR_SESSION_NOT_STOPPING,
            "it is not STOPPING",
        )?;
        self.session.is_running = false;
        Ok(())
    }

    pub(super) fn request_exit(&mut self, session: sys::Session) -> Outcome {
        self.check_running(session)?;
        self.session.wants_exit = true;
        Ok(())
    }

    pub(super) fn refresh_rates(
        &mut self,
        session: sys::Session,
        room: u32,
        count: &mut u32,
        out: Array<f32>,
    ) -> Outcome {
        self.check_session(session)?;
        self.check_extension("XR_FB_display_refresh_rate")?;
        out.fill(room, count, &self.world.device.refresh_rates, |place, rate| *place = *rate)
    }

    pub(super) fn request_refresh_rate(&mut self, session: sys::Session, rate: f32) -> Outcome {
        const UNSUPPORTED: Code = Code::ERROR_DISPLAY_REFRESH_RATE_UNSUPPORTED_FB;
        self.check_session(session)?;
        self.records.push(Record::RefreshRequest(rate));
        self.require(
            self.world.device.refresh_rates.contains(&rate),
            UNSUPPORTED,
            "that rate is not offered",
        )?;
        self.session.granted_rate = self.world.device.grants_refresh_requests.then_some(rate);
        self.session.granted_rate.map(drop).ok_or(UNSUPPORTED)
    }

    pub(super) fn poll_event(
        &mut self,
        instance: sys::Instance,
        out: &mut sys::EventDataBuffer,
    ) -> Outcome {
        self.check_instance(instance)?;
        self.typed(out.ty, sys::EventDataBuffer::TYPE)?;
        if self.next_event(out).is_some() {
            return Ok(());
        }
        if !self.session.is_running {
            self.take_turn(Waiting::Idle);
        }
        Err(Code::EVENT_UNAVAILABLE)
    }

    fn next_event(&mut self, out: &mut sys::EventDataBuffer) -> Option<()> {
        let next = null();
        let time = sys::Time::from_nanos(self.display_time);
        if self.world.health == Health::InstanceLossPending && !self.instance.has_announced_loss {
            self.instance.has_announced_loss = true;
            return put(
                out,
                sys::EventDataInstanceLossPending {
                    ty: sys::EventDataInstanceLossPending::TYPE,
                    next,
                    loss_time: time,
                },
            );
        }
        let session = self.session.handle?;
        if let Some(state) = self.next_state() {
            self.session.state = state;
            self.records.push(Record::State(format!("{state:?}")));
            let ty = sys::EventDataSessionStateChanged::TYPE;
            return put(out, sys::EventDataSessionStateChanged { ty, next, session, state, time });
        }
        let is_worn = self.world.is_worn;
        let senses_wearer = self.session.is_running && self.instance.has("XR_EXT_user_presence");
        if senses_wearer && self.session.told_worn.replace(is_worn) != Some(is_worn) {
            let ty = sys::EventDataUserPresenceChangedEXT::TYPE;
            return put(
                out,
                sys::EventDataUserPresenceChangedEXT {
                    ty,
                    next,
                    session,
                    is_user_present: is_worn.into(),
                },
            );
        }
        if std::mem::take(&mut self.session.input.has_new_profile) {
            let ty = sys::EventDataInteractionProfileChanged::TYPE;
            return put(out, sys::EventDataInteractionProfileChanged { ty, next, session });
        }
        let change_time = self
            .world
            .space_changes_at
            .filter(|time| self.session.told_space_change != Some(*time))?;
        self.session.told_space_change = Some(change_time);
        let event = sys::EventDataReferenceSpaceChangePending {
            ty: sys::EventDataReferenceSpaceChangePending::TYPE,
            next,
            session,
            reference_space_type: sys::ReferenceSpaceType::LOCAL,
            change_time: sys::Time::from_nanos(change_time),
            pose_valid: sys::FALSE,
            pose_in_previous_space: super::spaces::INVALID,
        };
        put(out, event)
    }

    /// One step towards the goal, along the arrows of the specification's diagram.
    fn next_state(&self) -> Option<State> {
        let session = &self.session;
        let goal = if session.wants_exit { Goal::Exited } else { self.world.goal };
        Some(match session.state {
            State::LOSS_PENDING | State::EXITING => return None,
            _ if self.world.health == Health::SessionLossPending => State::LOSS_PENDING,
            State::UNKNOWN => State::IDLE,
            State::IDLE if goal == Goal::Exited => State::EXITING,
            State::IDLE if goal > Goal::Stopped => State::READY,
            State::READY if session.is_running && session.frames.ended > 0 => State::SYNCHRONIZED,
            State::SYNCHRONIZED if goal >= Goal::Visible => State::VISIBLE,
            State::SYNCHRONIZED if goal <= Goal::Stopped => State::STOPPING,
            State::VISIBLE if goal == Goal::Focused => State::FOCUSED,
            State::VISIBLE if goal < Goal::Visible => State::SYNCHRONIZED,
            State::FOCUSED if goal < Goal::Focused => State::VISIBLE,
            State::STOPPING if !session.is_running => State::IDLE,
            _ => return None,
        })
    }
}

fn put<Event>(buffer: &mut sys::EventDataBuffer, event: Event) -> Option<()> {
    // SAFETY: the buffer is large enough and aligned for every event.
    unsafe { std::ptr::from_mut(buffer).cast::<Event>().write(event) };
    Some(())
}
