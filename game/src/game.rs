//! The game as the frame loop sees it.

use std::collections::VecDeque;
use std::sync::Arc;

use assets_layout::{Common, Pack};
use vr_commands::{Bitmap, CommandList, Library, LivePicture, Presentation};
use vr_settings::{InEffect, Settings};
use vr_stage::{Controllers, Pulse};
use wipeout_race::{Control, Ghost, LiveRace, Playback, Random};
use wipeout_scene::Stock;
use wipeout_sound::{Mix, Music};

use crate::context::{Context, DiscOnOffer};
use crate::event::Event;
use crate::hud::FrameCost;
use crate::input::{Button, Device, Input};
use crate::launch::{Launch, QuickRace, Start};
use crate::menu::{Menu, Page};
use crate::plan::{Plan, RaceType};
use crate::save::{GameOption, Save};
use crate::scenes::{Entrant, LoadedCircuit, Purpose, Scene};
use crate::ui::Art;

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

/// The player's choices for the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Video {
    pub full_screen: bool,
    /// The height to draw at, if it is not the window's.
    pub lines: Option<u32>,
    pub crt: bool,
}

impl Game {
    pub fn new(pack: Pack, common: Common, save: Save, launch: Launch) -> (Self, Graphics) {
        let (stock, library) = Stock::new(&common);
        let (art, pictures) = Art::new(&common.pictures);
        let disc = launch.disc_offer.map(|name| DiscOnOffer {
            name,
            share_imported: 0.0,
            unanswered: true,
        });
        let mut context = Context {
            pack,
            common,
            art,
            stock,
            save,
            other_data: launch.other_data,
            disc: disc.unwrap_or_default(),
            input: Input::new(),
            held: Default::default(),
            focused: true,
            controllers: None,
            settings: InEffect::default(),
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
            Start::Replay(replay) => Scene::load(
                replay.circuit,
                replay.class,
                Purpose::Watch(Box::new(replay)),
                &mut context,
            ),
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
    pub fn update(&mut self, seconds: f64, presentation: &Presentation, settings: &InEffect) {
        let context = &mut self.context;
        context.statistics.count_frame(seconds as f32);
        let seconds = seconds.clamp(0.0, LONGEST_STEP_SECONDS);
        (context.presentation, context.settings) = (*presentation, *settings);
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
        let Context { save: Save { options, .. }, sound, .. } = &mut self.context;
        sound.set_volumes(
            options.share(GameOption::EffectsVolume),
            options.share(GameOption::MusicVolume),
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

/// Input.
impl Game {
    pub fn set_button(&mut self, device: Device, button: Button, value: f32) {
        self.context.input.set(device, button, value);
    }

    /// Lets go of all that the device held, and pauses if the player was using it.
    pub fn remove_device(&mut self, device: Device) {
        if self.context.input.remove(device) {
            self.pause();
        }
    }

    /// Without the focus a race stays paused. Buttons that are down at a change count only once pressed again.
    pub fn set_focus(&mut self, focused: bool) {
        if std::mem::replace(&mut self.context.focused, focused) != focused {
            self.context.input.ignore_held();
            if !focused {
                self.pause();
            }
        }
    }

    /// Opens the pause menu if a race is running.
    pub fn pause(&mut self) {
        if let Scene::Race(race) = &mut self.scene {
            race.interrupt(&mut self.context);
        }
    }

    /// Decides what prompts call the buttons.
    pub fn set_controllers(&mut self, controllers: Controllers) {
        self.context.controllers = Some(controllers);
    }

    pub fn toggle_full_screen(&mut self) {
        self.context.cycle_option(GameOption::FullScreen, 1);
    }
}

/// Answers and news from the program.
impl Game {
    /// An error is a sentence for the player.
    pub fn circuit_loaded(&mut self, loaded: Result<LoadedCircuit, String>) {
        if let Scene::Loading(loading) = &self.scene {
            let next = loading.finish(loaded, &mut self.context);
            self.change_scene(next);
        }
    }

    pub fn ghost_loaded(&mut self, ghost: Arc<Ghost>) {
        if let Scene::Race(race) = &mut self.scene {
            race.live.offer_ghost(ghost);
        }
    }

    pub fn film_picture(&mut self, bitmap: Bitmap) {
        if let Scene::Film(picture) = &mut self.scene {
            let serial = picture.as_ref().map_or(0, |picture| picture.serial + 1);
            *picture = Some(LivePicture { serial, bitmap: Arc::new(bitmap) });
        }
    }

    pub fn film_ended(&mut self) {
        if self.is_playing_film() {
            self.change_scene(Scene::title(&self.context));
        }
    }

    /// From 0 to 1.
    pub fn import_progress(&mut self, share: f32) {
        self.context.disc.share_imported = share;
    }

    /// Goes on to the title with this message. To play what was imported, start a new game.
    pub fn import_ended(&mut self, message: String) {
        self.notify(message);
        if self.scene.menu().is_some_and(|menu| *menu.page() == Page::Importing) {
            self.change_scene(Scene::Title);
        }
    }

    /// Shows a sentence for a few seconds.
    pub fn notify(&mut self, text: String) {
        self.context.notify(text);
    }

    /// For the DRAW STATS option.
    pub fn set_frame_cost(&mut self, cost: FrameCost) {
        self.context.statistics.cost = cost;
    }

    /// The headset's real refresh rate, for the VR settings page.
    pub fn set_display_rate(&mut self, hertz: f32) {
        self.context.display_rate = Some(hertz);
    }
}

/// What the game is doing.
impl Game {
    pub fn save(&self) -> &Save {
        &self.context.save
    }

    pub fn video(&self) -> Video {
        let options = &self.context.save.options;
        Video {
            full_screen: options.is_on(GameOption::FullScreen),
            lines: [None, Some(240), Some(480)][options.step(GameOption::Resolution)],
            crt: options.is_on(GameOption::PostEffect),
        }
    }

    /// One word, for diagnostics.
    pub fn scene_name(&self) -> &'static str {
        match self.scene {
            Scene::Film(_) => "film",
            Scene::Title => "title",
            Scene::Menus(_) => "menu",
            Scene::Loading(_) => "loading",
            Scene::Demo(_) => "demo",
            Scene::Race(_) if self.scene.watch().is_none() => "race",
            Scene::Race(_) | Scene::Watch(..) => "replay",
        }
    }

    /// Where the latest press came from.
    pub fn device_in_use(&self) -> Option<Device> {
        self.context.input.device_in_use()
    }

    /// Once this is false the film can be dropped.
    pub fn is_playing_film(&self) -> bool {
        matches!(self.scene, Scene::Film(_))
    }

    /// The race or the demo on the screen.
    pub fn live_race(&self) -> Option<&LiveRace> {
        self.scene.live_race()
    }

    /// The replay that is being watched.
    pub fn playback(&self) -> Option<&Playback> {
        self.scene.watch().map(|watch| watch.playback())
    }

    pub fn is_paused(&self) -> bool {
        self.scene.menu().is_some_and(Menu::is_pause)
    }

    /// The open page's title and the entry under its cursor.
    pub fn page(&self) -> Option<(&'static str, &str)> {
        let page = self.scene.menu().map(|menu| (menu.page().title(), menu.entry(&self.context)));
        page.or(self.scene.watch().map(|watch| ("REPLAY", watch.entry())))
    }

    /// The sentence being shown.
    pub fn notice(&self) -> Option<&str> {
        self.context.notices.showing()
    }
}
