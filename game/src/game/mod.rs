//! The game as the frame loop sees it.

mod news;
mod status;

pub use status::Video;

use std::collections::VecDeque;

use assets_layout::{Common, Pack};
use vr_commands::{Bitmap, CommandList, Library, Presentation};
use vr_stage::Pulse;
use wipeout_draw::CommonMeshes;
use wipeout_race::{Control, Random, SHIPS};
use wipeout_settings::{Settings, SettingsTable, StoredIn};
use wipeout_sound::{Mix, Music};

use crate::context::{Context, DiscOnOffer};
use crate::event::Event;
use crate::input::Input;
use crate::launch::{Launch, QuickRace, Start};
use crate::plan::{Plan, RaceType};
use crate::save::Save;
use crate::scenes::{Entrant, Purpose, Scene};
use crate::ui::{Art, Controller};

/// A longer frame slows the game down.
const LONGEST_STEP_SECONDS: f64 = 0.1;

pub struct Game {
    context: Context,
    scene: Scene,
}

/// What the replay must hold before it can draw this game's lists.
pub struct Graphics {
    pub library: Library,
    pub pictures: Vec<Bitmap>,
}

impl Game {
    pub fn new(pack: Pack, common: Common, save: Save, launch: Launch) -> (Self, Graphics) {
        let (meshes, library) = CommonMeshes::new(&common);
        log::info!("cockpits: fitted to {} of {SHIPS} hulls", meshes.cockpits_fitted());
        let (art, pictures) = Art::new(&common.pictures);
        let disc = launch.disc_offer.map(|name| DiscOnOffer {
            name,
            share_imported: 0.0,
            unanswered: true,
        });
        let mut settings = launch.settings;
        settings.values.copy(Settings::keys_in(StoredIn::Save), &save.options);
        let mut context = Context {
            pack,
            common,
            art,
            meshes,
            save,
            other_data: launch.other_data,
            disc: disc.unwrap_or_default(),
            input: Input::new(),
            held: Default::default(),
            focused: true,
            controllers: None,
            settings,
            presentation: Presentation::default(),
            display_rate: None,
            statistics: Default::default(),
            clock: 0.0,
            random: Random::Seeded(!launch.seed),
            next_race_seed: launch.seed,
            demos_shown: 0,
            music_started: false,
            sound: Default::default(),
            notices: Default::default(),
            events: VecDeque::with_capacity(32),
            pulse: None,
        };
        let scene = match launch.start {
            Start::Film => Scene::Film(None),
            Start::Title => Scene::title(&context),
            Start::MainMenu => Scene::main_menu(),
            Start::Replay(replay) => {
                Scene::load(replay.circuit, replay.class, Purpose::Watch(replay), &mut context)
            }
            Start::Race(QuickRace { circuit, class, pilot, view, autopilot }) => {
                let plan = Plan { race_type: RaceType::Single, class, pilot, circuit };
                let control = if autopilot { Control::Autopilot } else { Control::Player };
                Scene::load_race(
                    Entrant { view, control, ..Entrant::new(plan, &context) },
                    &mut context,
                )
            }
        };
        (Self { context, scene }, Graphics { library, pictures })
    }

    /// Moves on by `seconds`. Any `presentation.mode` but flat means a headset; the game chooses mono or stereo.
    pub fn update(&mut self, seconds: f64, presentation: &Presentation) {
        let context = &mut self.context;
        context.statistics.count_frame(seconds as f32);
        let seconds = seconds.clamp(0.0, LONGEST_STEP_SECONDS);
        context.presentation = *presentation;
        context.presentation.mode = self.scene.mode(context);
        if !matches!(context.controller(), Controller::Headset(_)) {
            // Controllers that lie on the table are not the pilot's hands.
            context.presentation.hands = [None; 2];
        }
        context.clock += seconds;
        if !context.focused {
            context.input.ignore_held();
        }
        context.held = context.input.hold(seconds as f32);
        if context.held.recentre && context.in_headset() {
            context.recentre();
        }
        if !context.music_started && !matches!(self.scene, Scene::Film(_)) {
            context.play_music(Music::Shuffle);
        }
        if !matches!(self.scene, Scene::Loading(_)) {
            context.notices.pass_time(seconds as f32);
        }

        if let Some(next) = self.scene.update(seconds, context) {
            self.change_scene(next);
        }

        let context = &mut self.context;
        context.input.forget_presses();
        let haptics = context.settings.values.haptics;
        if let Some(pulse) = context.pulse.take().filter(|_| haptics > 0.0 && context.focused) {
            context.emit(Event::Haptic(Pulse { strength: pulse.strength * haptics, ..pulse }));
        }
        context.presentation.mode = self.scene.mode(context);
    }

    /// Replaces `list` with the frame that the last update led to, as it was to be presented.
    pub fn record(&self, list: &mut CommandList) {
        list.clear();
        list.staging.mode = self.context.presentation.mode;
        self.scene.record(&self.context, list);
        self.context.notices.paint(&mut self.context.painter(&mut list.overlay));
    }

    /// Whether a headset would show the present scene in stereo.
    pub fn is_stereo(&self, settings: &Settings) -> bool {
        self.scene.is_stereo(settings)
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.context.events.pop_front()
    }

    /// This frame's sound.
    pub fn take_sound(&mut self) -> Mix {
        let Context { settings, sound, .. } = &mut self.context;
        sound.set_volumes(
            settings.values.effects_volume.share(),
            settings.values.music_volume.share(),
        );
        sound.take()
    }

    /// Call before dropping the game, and serve its last events: they keep the replay and any unnamed record.
    pub fn close(&mut self) {
        self.change_scene(Scene::Title);
    }

    fn change_scene(&mut self, next: Scene) {
        if let Scene::Race(race) = &mut self.scene {
            race.close(&mut self.context);
        }
        self.scene = next;
        self.context.clock = 0.0;
        self.context.presentation.mode = self.scene.mode(&self.context);
    }
}
