//! What a frame sends out besides its picture: requests, sound and pulses.

use std::time::Duration;

use vr_stage::Pulse;
use wipeout_settings::Settings;
use wipeout_sound::{Effect, Music, Soundscape};

use crate::request::{Request, Requests};

const MOVE_PULSE: Pulse = pulse(0.2, 10);
const SELECT_PULSE: Pulse = pulse(0.5, 30);
const RECENTRE_PULSE: Pulse = pulse(0.6, 80);

pub const fn pulse(strength: f32, milliseconds: u64) -> Pulse {
    Pulse { strength, length: Duration::from_millis(milliseconds) }
}

/// The sound and the buzz that answer a press in a menu.
#[derive(Clone, Copy)]
pub enum Feedback {
    Move,
    Select,
}

/// Gathers a frame's requests until they are sent.
#[derive(Default)]
pub struct Outbox {
    pub sound: Soundscape,
    requests: Vec<Request>,
    pulse: Option<Pulse>,
    music: Option<Music>,
}

impl Outbox {
    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn feedback(&mut self, feedback: Feedback) {
        let (effect, pulse) = match feedback {
            Feedback::Move => (Effect::MenuMove, MOVE_PULSE),
            Feedback::Select => (Effect::MenuSelect, SELECT_PULSE),
        };
        self.sound.play(effect);
        self.buzz(pulse);
    }

    /// Pulses in one frame merge to the strongest and the longest.
    pub fn buzz(&mut self, pulse: Pulse) {
        let earlier = self.pulse.unwrap_or(pulse);
        self.pulse = Some(Pulse {
            strength: pulse.strength.max(earlier.strength),
            length: pulse.length.max(earlier.length),
        });
    }

    pub fn recentre(&mut self) {
        self.ask(Request::Recentre);
        self.buzz(RECENTRE_PULSE);
    }

    pub fn play_music(&mut self, music: Music) {
        self.music = Some(music);
        self.sound.choose_music(music);
    }

    /// Shuffles the tunes, unless music has been chosen already.
    pub fn start_music(&mut self) {
        if self.music.is_none() {
            self.play_music(Music::Shuffle);
        }
    }

    /// Goes on to another tune, unless the player has chosen one.
    pub fn skip_tune(&mut self) {
        if !matches!(self.music, Some(Music::Repeat(_))) {
            self.play_music(Music::Shuffle);
        }
    }

    /// Hands over the requests that have been made.
    pub fn send_requests(&mut self, requests: &mut Requests) {
        requests.list.append(&mut self.requests);
    }

    /// Hands over all of this frame's output, as loud and as strong as the settings say.
    pub fn send(&mut self, settings: &Settings, focused: bool, requests: &mut Requests) {
        self.send_requests(requests);
        if let Some(pulse) = self.pulse.take().filter(|_| settings.haptics > 0.0 && focused) {
            let strength = pulse.strength * settings.haptics;
            requests.list.push(Request::Pulse(Pulse { strength, ..pulse }));
        }
        self.sound.set_volumes(settings.effects_volume.share(), settings.music_volume.share());
        requests.sound = self.sound.take();
    }
}
