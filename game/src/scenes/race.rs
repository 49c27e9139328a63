//! A race that the player is in, with its HUD and pause.

use std::sync::Arc;

use vr_commands::{CommandList, Mode};
use wipeout_race::{
    Control, Controls, Event, GhostKey, Grid, LiveRace, RaceKind, Solo, Verification, View,
};

use super::finish::Finish;
use super::{LoadedCircuit, Scene, flying, world};
use crate::championship::Championship;
use crate::context::{Context, Feedback, Outbox, Profile};
use crate::hud::Readings;
use crate::input::MenuAction;
use crate::menu::{Decision, Menu, Page, Place};
use crate::plan::{Plan, RaceType};
use crate::request::Request;
use crate::save::{RecordKey, Records, Time};
use crate::ui::DIMMING;
use crate::watch::{Watch, Watching};

/// How often the replay is stored while the race goes on.
const KEEP_EVERY_SECONDS: f64 = 3.0;

/// The player, and all that carries over from the menus or from the last round.
#[derive(Clone, Copy)]
pub struct Entrant {
    pub plan: Plan,
    pub championship: Option<Championship>,
    pub view: View,
    pub control: Control,
}

/// The player's race, with its pause menu, its reports and its replay.
pub struct RaceScene {
    pub live: LiveRace,
    pub menu: Option<Menu>,
    /// While its replay is watched, the race and its menu wait.
    pub watch: Option<Box<Watch>>,
    /// The replay that the player has asked to watch, until it is ready.
    verification: Option<Box<Verification>>,
    pub(super) entrant: Entrant,
    pub(super) finish: Option<Finish>,
    circuit: Arc<LoadedCircuit>,
    /// That of the circuit's file, if it has one, as it was last seen.
    revision: Option<u64>,
    seconds_unkept: f64,
    controls: Controls,
    lap_record: Option<Time>,
    /// Those of earlier starts, so that a restart is a cut too.
    earlier_cuts: u32,
}

impl Entrant {
    pub fn new(plan: Plan, championship: Option<Championship>) -> Self {
        Self { plan, championship, view: View::Cockpit, control: Control::Player }
    }
}

impl RaceScene {
    pub fn new(
        entrant: Entrant,
        circuit: Arc<LoadedCircuit>,
        revision: Option<u64>,
        context: &mut Context,
    ) -> Self {
        if context.profile.settings.values.tune_each_race {
            context.outbox.skip_tune();
        }
        let live = start(&entrant, &circuit, context);
        let mut scene = Self {
            live,
            menu: None,
            watch: None,
            verification: None,
            entrant,
            finish: None,
            circuit,
            revision,
            seconds_unkept: 0.0,
            controls: Controls::default(),
            lap_record: None,
            earlier_cuts: 0,
        };
        scene.lap_record = scene.records(&context.profile).lap;
        scene
    }

    pub fn update(&mut self, seconds: f64, context: &mut Context) -> Option<Scene> {
        if let Some(mut verification) = self.verification.take() {
            if verification.advance() {
                self.watch = Watch::open(verification.finish(), &mut context.notices);
            } else {
                self.verification = Some(verification);
            }
            return None;
        }
        if let Some(watch) = &mut self.watch {
            if watch.update(seconds, context) == Watching::Done {
                self.watch = None;
            }
            return None;
        }
        if self.file_has_changed(context) {
            return Some(Scene::load_race(self.entrant, context));
        }
        if !context.devices.focused {
            self.interrupt(&mut context.outbox);
        }
        self.controls =
            if self.menu.is_none() { self.take_controls(context) } else { Controls::default() };
        if !self.is_paused() {
            self.advance(seconds, context);
        }
        let decision = self.menu.as_mut()?.update(seconds as f32, context)?;
        self.serve(decision, context)
    }

    /// Pauses, as when the focus, the pad or the tracking is lost.
    pub fn interrupt(&mut self, outbox: &mut Outbox) {
        if self.menu.is_none() {
            outbox.feedback(Feedback::Select);
            outbox.ask(Request::KeepRaceSoFar);
            self.menu = Some(Menu::new(Page::Pause, Place::Race));
        }
    }

    pub fn is_paused(&self) -> bool {
        self.menu.as_ref().is_some_and(Menu::is_pause)
    }

    pub fn keep_replay(&self, outbox: &mut Outbox) {
        outbox.ask(Request::KeepReplay(self.live.replay()));
    }

    pub(super) fn record_key(&self) -> RecordKey {
        let table = self.entrant.plan.race_type.table();
        RecordKey { road: self.circuit.course.road, table, walls: self.live.race().rules().walls }
    }

    /// The times to beat in this race.
    pub(super) fn records(&self, profile: &Profile) -> Records {
        profile.records(&self.circuit.circuit.tuning.times, self.record_key())
    }

    /// Whether the circuit's file has been saved anew, and can be raced. A fault in it is told instead.
    fn file_has_changed(&mut self, context: &mut Context) -> bool {
        let Some(file) = context.circuit_file(self.entrant.plan.circuit) else { return false };
        if self.revision.replace(file.revision) == Some(file.revision) {
            return false;
        }
        match file.circuit.clone() {
            Some(Ok(_)) => return true,
            Some(Err(fault)) => context.notices.add(fault),
            None => {}
        }
        false
    }

    fn replay_name(&self, context: &Context) -> String {
        let Plan { circuit, class, .. } = self.entrant.plan;
        let class = &context.assets.pack.class(class).id;
        match context.circuit_file(circuit) {
            Some(file) => format!("{}-{class}", file.file_name.trim_end_matches(".toml")),
            None => format!("circuit{}-{class}", circuit + 1),
        }
    }

    fn take_controls(&mut self, context: &mut Context) -> Controls {
        let mut controls = flying::held_controls(&context.profile, &context.devices);
        while let Some(press) = context.devices.buttons.take_press() {
            let flies = flying::note_press(press, &mut controls, &mut self.live, &context.profile);
            if !flies
                && matches!(MenuAction::of(press), Some(MenuAction::Start | MenuAction::Escape))
            {
                self.interrupt(&mut context.outbox);
                break;
            }
        }
        controls
    }

    fn advance(&mut self, seconds: f64, context: &mut Context) {
        let was_competing = self.live.ship().is_competing();
        self.live.advance(seconds, &self.controls);
        world::hear(&self.live, &context.devices, &mut context.outbox);
        if was_competing {
            flying::feel(&self.live, &mut context.outbox);
        }
        if let Some(ghost) = self.live.take_new_ghost() {
            context.outbox.ask(Request::SaveGhost(self.live.ghost_key(), ghost));
        }
        self.seconds_unkept += seconds;
        if was_competing && self.seconds_unkept >= KEEP_EVERY_SECONDS {
            self.seconds_unkept = 0.0;
            context.outbox.ask(Request::KeepRaceSoFar);
        }
        for &(ship, event) in self.live.events() {
            if let Event::Lap { seconds, .. } = event
                && ship == self.live.ship().id
            {
                self.enter_lap(Time::from_seconds(seconds.into()), context);
            }
        }
        if self.menu.is_none()
            && self.live.events().contains(&(self.live.ship().id, Event::Finished))
        {
            self.keep_replay(&mut context.outbox);
            self.cross_the_line(context);
        }
    }

    fn serve(&mut self, decision: Decision, context: &mut Context) -> Option<Scene> {
        match decision {
            Decision::Resume => self.menu = None,
            Decision::Restart => self.restart(context),
            Decision::ContinueFrom(report) => return self.continue_from(report, context),
            Decision::Leave => return Some(Scene::main_menu()),
            Decision::SaveReplay => context
                .outbox
                .ask(Request::SaveReplay(self.live.replay(), self.replay_name(context))),
            Decision::WatchReplay => {
                match Verification::begin(&self.live.replay(), self.circuit.course.clone()) {
                    Ok(verification) => self.verification = Some(Box::new(verification)),
                    Err(cause) => self.watch = Watch::open(Err(cause), &mut context.notices),
                }
            }
            // Other scenes have the pages that decide these.
            Decision::Race(_)
            | Decision::RaceRound(..)
            | Decision::Import(_)
            | Decision::Adjust(..)
            | Decision::Seek(_)
            | Decision::PauseOrPlay => {}
        }
        None
    }

    fn restart(&mut self, context: &mut Context) {
        if let Some(championship) = &mut self.entrant.championship {
            championship.lives -= 1;
            let championship = *championship;
            if championship.is_under_way() {
                self.keep_championship(Some(championship).filter(|left| left.lives > 0), context);
            }
            if championship.lives == 0 {
                self.live.advance(0.0, &Controls { retire: true, ..Controls::default() });
                self.menu = Some(Menu::unasked(Page::GameOver));
                return;
            }
        }
        self.keep_replay(&mut context.outbox);
        self.earlier_cuts += self.live.viewer().camera.cuts() + 1;
        self.live = start(&self.entrant, &self.circuit, context);
        self.lap_record = self.records(&context.profile).lap;
        self.menu = None;
        self.finish = None;
        self.seconds_unkept = 0.0;
    }

    pub fn record(&self, context: &Context, list: &mut CommandList) {
        if let Some(watch) = &self.watch {
            return watch.record(&self.circuit, context, list);
        }
        let flying = self.menu.is_none() || self.is_paused();
        let seen = world::record(
            &self.live,
            flying.then_some(self.controls),
            &self.circuit,
            context,
            list,
        );
        list.staging.blackout = self.verification.is_some();
        list.staging.cuts = list.staging.cuts.wrapping_add(self.earlier_cuts);
        let stereo = list.staging.mode == Mode::Stereo;

        if flying {
            let readings = Readings { reticle: seen.target, ..self.readings(&context.profile) };
            let hidden = !context.shows_hud();
            let covered = !stereo && self.menu.as_ref().is_some_and(Menu::is_wide);
            let painter = &mut context.painter(&mut list.overlay);
            if seen.from_cockpit {
                readings.paint_instruments(&context.assets.art, &mut list.instruments);
            } else if !hidden && !covered {
                readings.paint(painter);
            }
            if !hidden && !covered {
                context.statistics.paint(painter, context.profile.settings.values.statistics);
            }
        }

        let Some(menu) = &self.menu else { return };
        match menu.page() {
            Page::Ending(_) => {}
            _ if stereo => list.staging.dimming = f32::from(DIMMING[3]) / 255.0,
            _ => list.overlay.fill(context.screen().area, DIMMING),
        }
        menu.record(context, list);
    }

    fn readings(&self, profile: &Profile) -> Readings {
        Readings {
            lap_record: self.lap_record,
            lives: self.entrant.championship.as_ref().map_or(0, |championship| championship.lives),
            seconds_behind_ghost: self.live.ghost_gap().filter(|_| profile.settings.values.ghost),
            ..Readings::of(self.live.ship(), self.live.race(), self.live.blend())
        }
    }
}

fn start(entrant: &Entrant, circuit: &LoadedCircuit, context: &mut Context) -> LiveRace {
    let solo = Solo {
        kind: if entrant.plan.race_type == RaceType::TimeTrial {
            RaceKind::TimeTrial
        } else {
            RaceKind::Single
        },
        pilot: entrant.plan.pilot,
        grid: entrant.championship.as_ref().map_or(Grid::Shuffled, Championship::grid),
        seed: context.seeds.race_seed(),
        view: entrant.view,
        control: entrant.control,
        walls: context.profile.walls(),
    };
    if solo.kind == RaceKind::TimeTrial {
        context.outbox.ask(Request::LoadGhost(GhostKey::new(&circuit.course, solo.walls)));
    }
    LiveRace::new(circuit.course.clone(), solo)
}
