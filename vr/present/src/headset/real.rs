//! A real headset, and getting it back when its runtime is lost.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use vr_stage::Lost;
use vr_xr::{Search, Session, SteamVr};

const IDLE_STEP: Duration = Duration::from_millis(50);
/// A title that has lost its runtime has no way to be closed from inside the headset.
const PATIENCE: Duration = Duration::from_secs(300);

/// An OpenXR session, or the search for another after it has been lost.
pub struct RealHeadset {
    state: State,
    steam_vr: SteamVr,
    /// Until the first focus.
    launched: Option<Instant>,
}

enum State {
    Up(Box<Session>),
    Down { since: Instant, search: Option<Search> },
}

impl RealHeadset {
    pub fn new(session: Session, steam_vr: SteamVr, launched: Instant) -> Self {
        log::info!("playing in the headset");
        Self { state: State::Up(Box::new(session)), steam_vr, launched: Some(launched) }
    }

    pub fn session(&mut self) -> Option<&mut Session> {
        match &mut self.state {
            State::Up(session) => Some(session),
            State::Down { .. } => None,
        }
    }

    /// Ends the session. The search for another begins by itself.
    pub fn lose(&mut self, cause: &Lost) {
        log::warn!("[vr] {cause}; the game is saved and paused until the runtime is back");
        // The search begins only once the old instance is gone, since a program can have only one.
        self.state = State::Down { since: Instant::now(), search: None };
    }

    /// For every turn of the loop. Says whether a new session has just replaced a lost one.
    pub fn keep_up(&mut self, refresh_rate: u32) -> Result<bool> {
        match &mut self.state {
            State::Up(session) => {
                self.steam_vr.follow(session, refresh_rate);
                if let Some(launched) = self.launched.take_if(|_| session.has_focus()) {
                    log::info!(
                        "[vr] focus: {:.1} s after the launch",
                        launched.elapsed().as_secs_f32()
                    );
                }
            }
            State::Down { since, search } => {
                ensure!(
                    since.elapsed() < PATIENCE,
                    "the OpenXR runtime has been gone for five minutes; start it, then the game"
                );
                match search.get_or_insert_with(Search::start).poll() {
                    Some(Ok(session)) => {
                        log::info!("[vr] the runtime is back");
                        self.state = State::Up(Box::new(session));
                        return Ok(true);
                    }
                    Some(Err(cause)) => log::debug!("[vr] {cause}"),
                    None => std::thread::sleep(IDLE_STEP),
                }
            }
        }
        Ok(false)
    }
}
