//! The game's side of sound: it turns menus and races into a [`Mix`].

use crate::effect::HALF_RATE;
use crate::mix::{Loop, Tone};
use crate::{Effect, Listener, Mix, Music};
use assets_layout::ModelSet;
use glam::Vec3;
use wipeout_race::{Call, Droid, Event, Noise, Race, Ship, ShipId, Weapon};

/// Scenery whose name starts so has a crowd in it.
const STANDS: [&str; 3] = ["lostad", "stad_", "newstad_"];
const CROWD_GAIN: f32 = 0.4;
const MACHINE_GAIN: f32 = 0.5;
const IDLING_GAIN: f32 = 0.1;
const SIREN_GAIN: f32 = 0.15;

/// Collects the sound of one frame after another.
#[derive(Clone, Debug, Default)]
pub struct Soundscape {
    mix: Mix,
    stands: Vec<Vec3>,
}

impl Soundscape {
    /// Sets the linear gains, 0 to 1. Both start at 0.
    pub fn set_volumes(&mut self, effects: f32, music: f32) {
        self.mix.effects_volume = effects;
        self.mix.music_volume = music;
    }

    pub fn choose_music(&mut self, music: Music) {
        self.mix.music = Some(music);
    }

    /// Plays a sound once, in the middle and as recorded.
    pub fn play(&mut self, effect: Effect) {
        self.start(effect, Tone::new(1.0, 0.0, effect.normal_rate()));
    }

    /// Finds the crowds of the circuit that is about to be heard.
    pub fn enter_circuit(&mut self, scenery: &ModelSet) {
        let stands = scenery
            .objects
            .iter()
            .filter(|object| STANDS.iter().any(|stand| object.name.starts_with(stand)));
        self.stands = stands.map(|object| object.origin.as_vec3()).collect();
    }

    /// Adds a running race and this frame's events. In a frame without this call, engines and crowds fall silent.
    pub fn hear(
        &mut self,
        race: &Race,
        droids: &[Droid],
        events: &[(ShipId, Event)],
        listener: &Listener,
    ) {
        let gain = if race.last_call() == Some(Call::Go) { MACHINE_GAIN } else { IDLING_GAIN };
        // One seat's engine has a sound of its own.
        let own = Some(race.ship(listener.ship))
            .filter(|ship| ship.driver.has_seat())
            .unwrap_or(race.first_seat());
        for ship in race.ships() {
            if ship.id == own.id && listener.is_aboard && !ship.is_automatic() {
                self.hear_from_aboard(ship);
            } else {
                let engine = if ship.id == own.id {
                    Loop::Thrust
                } else {
                    Loop::Engine { pilot: ship.pilot }
                };
                self.hold(engine, listener.hear(gain, ship.position(), ship.displacement()));
            }
        }
        for droid in droids {
            self.hear_droid(droid, listener);
        }
        self.hear_crowds(listener);
        self.mix.in_tunnel = race.course().is_tunnel(listener.section);
        for &(ship, event) in events {
            self.hear_event(ship, event, listener);
        }
    }

    /// Ends the frame, and gives its sound.
    pub fn take(&mut self) -> Mix {
        let Mix { effects_volume, music_volume, .. } = self.mix;
        std::mem::replace(&mut self.mix, Mix { effects_volume, music_volume, ..Mix::default() })
    }

    fn hear_from_aboard(&mut self, ship: &Ship) {
        let speed = 0.000_015 * ship.speed();
        let thrust = if ship.in_rescue() { 0.0 } else { ship.thrust() / ship.handling.full_thrust };
        let [left, right] = ship.brakes().map(|brake| 0.0035 * brake);
        let shield = if ship.shield_seconds() > 0.0 { 0.5 } else { 0.0 };
        self.hold(Loop::Intake, Tone::new(speed.min(0.5), 0.0, 0.5 + 1.25 * speed));
        self.hold(Loop::Thrust, Tone::new(0.05 + 0.025 * thrust, 0.0, 0.2 + 0.5 * thrust + speed));
        self.hold(
            Loop::Turbulence,
            Tone::new(0.5 * speed * (left + right), right - left, HALF_RATE),
        );
        self.hold(Loop::Shield, Tone::new(shield, 0.0, HALF_RATE));
    }

    /// Of several droids, the loudest is heard.
    fn hear_droid(&mut self, droid: &Droid, listener: &Listener) {
        let (sound, gain) = if droid.is_rescuing() {
            (Loop::Tractor, MACHINE_GAIN)
        } else if droid.is_patrolling() {
            (Loop::Siren, SIREN_GAIN)
        } else {
            return;
        };
        let tone = listener.hear(gain, droid.position(), droid.displacement());
        if tone.loudness() > self.mix.loops[sound.slot()].loudness() {
            self.hold(sound, tone);
        }
    }

    /// One voice stands for every crowd: their powers add, and the loudest sets the pitch.
    fn hear_crowds(&mut self, listener: &Listener) {
        let mut power = [0.0; 2];
        let mut loudest = Tone::default();
        for &stand in &self.stands {
            let tone = listener.hear(CROWD_GAIN, stand, Vec3::ZERO);
            power = [0, 1].map(|ear| power[ear] + tone.gains[ear] * tone.gains[ear]);
            if tone.loudness() > loudest.loudness() {
                loudest = tone;
            }
        }
        self.hold(Loop::Crowd, Tone { gains: power.map(f32::sqrt), ..loudest });
    }

    fn hear_event(&mut self, ship: ShipId, event: Event, listener: &Listener) {
        let effect = match event {
            Event::Noise { kind, position } => return self.hear_noise(kind, position, listener),
            Event::Hit { position, .. } => {
                return self.start(Effect::ShipExplosion, listener.hear(1.0, position, Vec3::ZERO));
            }
            Event::Missed { position, .. } => {
                return self
                    .start(Effect::TrackExplosion, listener.hear(1.0, position, Vec3::ZERO));
            }
            _ if ship != listener.ship => return,
            Event::Countdown(Call::Three) => Effect::SayThree,
            Event::Countdown(Call::Two) => Effect::SayTwo,
            Event::Countdown(Call::One) => Effect::SayOne,
            Event::Countdown(Call::Go) => Effect::SayGo,
            _ if !listener.is_aboard => return,
            Event::Fired(Weapon::Turbo) => {
                return self.start(Effect::Launch, Tone::new(1.0, 0.0, HALF_RATE / 2.0));
            }
            Event::Fired(Weapon::Rocket | Weapon::Missile) => Effect::Launch,
            Event::Fired(Weapon::ElectroBolt) => Effect::ElectroBolt,
            Event::FireRefused => Effect::MenuMove,
            Event::MineDropped => Effect::MineDrop,
            Event::PickedUp => Effect::PickUp,
            Event::Warning(Weapon::Mines) => Effect::SayMines,
            Event::Warning(Weapon::Missile) => Effect::SayMissile,
            Event::Warning(Weapon::Rocket) => Effect::SayRockets,
            Event::Warning(Weapon::ElectroBolt) => Effect::SayShockwave,
            Event::Fired(_)
            | Event::Warning(_)
            | Event::Boosted
            | Event::Knock { .. }
            | Event::Sparks { .. }
            | Event::Slowed
            | Event::Jolted
            | Event::Lap { .. }
            | Event::Finished => return,
        };
        self.play(effect);
    }

    fn hear_noise(&mut self, noise: Noise, position: Vec3, listener: &Listener) {
        let (effect, gain, pitch) = match noise {
            Noise::WallHit | Noise::FloorHit => (Effect::Impact, 1.0, 1.0),
            // The bank has no scrape. A light, quick crunch makes one.
            Noise::Scrape => (Effect::Crunch, 0.5, 1.8),
            Noise::Crunch => (Effect::Crunch, 1.0, 1.0),
        };
        let tone = listener.hear(gain, position, Vec3::ZERO);
        self.start(effect, Tone { rate: tone.rate * pitch, ..tone });
    }

    fn hold(&mut self, sound: Loop, tone: Tone) {
        self.mix.loops[sound.slot()] = tone;
    }

    fn start(&mut self, effect: Effect, tone: Tone) {
        if tone.loudness() > 0.0 && self.mix.started.try_push((effect, tone)).is_err() {
            log::debug!("Too many sounds began in one frame, so {effect:?} is left out");
        }
    }
}
