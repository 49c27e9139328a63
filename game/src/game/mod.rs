//! The game as the frame loop sees it: inputs go in, and requests and a command list come out.

mod inputs;
mod status;

pub use inputs::Input;
pub use status::Video;

use vr_commands::{CommandList, FrameInfo, Mode, Placement, Presentation};
use wipeout_race::Control;

use crate::context::{Assets, Context, Devices, DiscOnOffer, Profile, Seeds};
use crate::launch::{Launch, QuickRace, Start};
use crate::plan::{Plan, RaceType};
use crate::request::Requests;
use crate::save::Save;
use crate::scenes::{Entrant, Purpose, Scene};
use crate::ui::Controller;

/// A longer frame slows the game down.
const LONGEST_STEP_SECONDS: f64 = 0.1;

/// wipEout on one pack. Only [`Game::update`] changes it.
pub struct Game {
    context: Context,
    scene: Scene,
    /// A launch into a race waits for the player, rather than greeting them with the pause menu.
    was_ever_attended: bool,
}

impl Game {
    /// A launch into a race or a replay asks for its circuit in `requests`.
    pub fn new(assets: Assets, save: Save, launch: Launch, requests: &mut Requests) -> Self {
        let disc = launch.disc_offer.map(|name| DiscOnOffer {
            name,
            share_imported: 0.0,
            unanswered: true,
        });
        let mut context = Context {
            profile: Profile::new(save, launch.settings, &assets.pack),
            assets,
            devices: Devices::new(),
            outbox: Default::default(),
            notices: Default::default(),
            seeds: Seeds::new(launch.seed),
            statistics: Default::default(),
            catalogue: launch.catalogue,
            disc: disc.unwrap_or_default(),
            tunes: Default::default(),
            clock: 0.0,
        };
        let scene = match launch.start {
            Start::Film => Scene::Film(None),
            Start::Title => Scene::title(&context),
            Start::MainMenu => Scene::main_menu(),
            Start::Replay { replay, circuit, class } => {
                Scene::load(circuit, class, Purpose::Watch(replay), &mut context)
            }
            Start::Race(QuickRace { circuit, class, pilot, view, autopilot }) => {
                let plan = Plan { race_type: RaceType::Single, class, pilot, circuit };
                let control = if autopilot { Control::Autopilot } else { Control::Player };
                let entrant = Entrant { view, control, ..Entrant::new(plan, None) };
                Scene::load_race(entrant, &mut context)
            }
        };
        context.outbox.send_requests(requests);
        Self { context, scene, was_ever_attended: false }
    }

    /// Takes the inputs in order, and moves on by the frame's seconds.
    pub fn update(&mut self, inputs: &[Input], frame: &FrameInfo, requests: &mut Requests) {
        // A scene that an input begins must know whether it is in a headset.
        self.context.devices.presentation.mode = frame.presentation.mode;
        for input in inputs {
            self.take(input);
        }
        self.follow_focus(frame.attended);
        self.follow_display(frame);
        self.pass_time(frame.seconds.clamp(0.0, LONGEST_STEP_SECONDS));

        self.context.devices.presentation.mode =
            self.scene.mode(&self.context.profile, &self.context.devices);
        let Context { devices, profile, outbox, .. } = &mut self.context;
        devices.buttons.forget_presses();
        profile.store_changes(outbox);
        outbox.send(&profile.settings.values, devices.focused, requests);
    }

    /// Replaces `list` with the frame that the last update led to.
    pub fn record(&self, list: &mut CommandList) {
        list.clear();
        list.staging.mode = self.context.devices.presentation.mode;
        self.scene.record(&self.context, list);
        self.context.notices.paint(&mut self.context.painter(&mut list.overlay));
    }

    /// Any mode but flat means a headset, in which the scene chooses mono or stereo.
    fn follow_display(&mut self, frame: &FrameInfo) {
        let mode = self.scene.mode(&self.context.profile, &self.context.devices);
        let Context { devices, statistics, .. } = &mut self.context;
        statistics.count_frame(frame);
        devices.display_rate = frame.display_rate.or(devices.display_rate);
        devices.presentation = Presentation { mode, ..frame.presentation };
        if mode == Mode::Mono {
            devices.presentation.head = Placement::default();
        }
        if !matches!(devices.controller(), Controller::Headset(_)) {
            // Controllers that lie on the table are not the pilot's hands.
            devices.presentation.hands = [None; 2];
        }
    }

    fn pass_time(&mut self, seconds: f64) {
        let Context { devices, outbox, notices, clock, .. } = &mut self.context;
        *clock += seconds;
        devices.held = devices.buttons.hold(seconds as f32);
        if devices.held.recentre && devices.in_headset() {
            outbox.recentre();
        }
        if !matches!(self.scene, Scene::Film(_)) {
            outbox.start_music();
        }
        if !matches!(self.scene, Scene::Loading(_)) {
            notices.pass_time(seconds as f32);
        }
        if let Some(next) = self.scene.update(seconds, &mut self.context) {
            self.change_scene(next);
        }
    }

    fn change_scene(&mut self, next: Scene) {
        if let Scene::Race(race) = &mut self.scene {
            race.keep_replay(&mut self.context.outbox);
        }
        self.scene = next;
        self.context.clock = 0.0;
    }
}
