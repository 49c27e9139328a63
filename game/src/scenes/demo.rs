//! Attract mode: the computer races while nobody plays.

use std::sync::Arc;

use assets_layout::Class;
use vr_commands::CommandList;
use wipeout_race::{Control, Controls, Driver, LiveRace, SHIPS, Solo};

use super::{LoadedCircuit, Purpose, Scene, world};
use crate::context::{Context, Profile};
use crate::hud::Readings;
use crate::menu::Scroll;
use crate::ui::{Anchor, Style};

const SECONDS: f64 = 30.0;
const SECONDS_WITH_CREDITS: f64 = 120.0;
/// After the first demo, one in this many carries the credits.
const DEMOS_TO_A_CREDIT_ROLL: usize = 10;

/// A race that flies itself behind the title.
pub struct Demo {
    pub live: LiveRace,
    circuit: Arc<LoadedCircuit>,
    credits: Option<Scroll>,
}

/// Whether the demo is there to be measured, and so starts at once and does not end.
pub fn is_diagnostic(profile: &Profile) -> bool {
    profile.settings.values.diag_attract_stereo || profile.settings.values.diag_attract_cockpit
}

/// Asks for one of the open circuits, at random.
pub fn load(context: &mut Context) -> Option<Scene> {
    let pack = context.assets.pack.circuits.iter().enumerate();
    let open = pack.filter(|(_, circuit)| circuit.installed && circuit.needs.is_none());
    let circuits: Vec<usize> = open.map(|(index, _)| index).collect();
    let circuit = *circuits.get(context.seeds.random.below(circuits.len()))?;
    let class = Class(context.seeds.random.below(context.assets.pack.classes.len()));
    context.seeds.demos_shown += 1;
    Some(Scene::load(circuit, class, Purpose::Demo, context))
}

impl Demo {
    pub fn new(circuit: Arc<LoadedCircuit>, context: &mut Context) -> Self {
        let credited = context.seeds.demos_shown == 1
            || context.seeds.random.below(DEMOS_TO_A_CREDIT_ROLL) == 0;
        let credits = (credited && !is_diagnostic(&context.profile)).then(Scroll::credits);
        Self { live: start(&circuit, context), circuit, credits }
    }

    pub fn update(&mut self, seconds: f64, context: &mut Context) -> Option<Scene> {
        self.live.advance(seconds, &Controls::default());
        world::hear(&self.live, &context.devices, &mut context.outbox);
        if self.live.ship().race_time().is_some() && self.live.ship().driver == Driver::Autopilot {
            self.live = start(&self.circuit, context);
        }
        if let Some(credits) = &mut self.credits {
            credits.advance(seconds as f32);
        }
        if context.devices.confirmed() {
            return Some(Scene::main_menu());
        }
        let over = match &self.credits {
            Some(credits) => {
                credits.has_passed(context.screen()) || context.clock > SECONDS_WITH_CREDITS
            }
            None => context.clock > SECONDS && !is_diagnostic(&context.profile),
        };
        over.then_some(Scene::Title)
    }

    pub fn record(&self, context: &Context, list: &mut CommandList) {
        if world::record(&self.live, None, &self.circuit, context, list).from_cockpit {
            Readings::of(self.live.ship(), self.live.race(), self.live.blend())
                .paint_instruments(&context.assets.art, &mut list.instruments);
            return;
        }
        let painter = &mut context.painter(&mut list.overlay);
        match &self.credits {
            Some(credits) => credits.paint(painter),
            None => _ = painter.at(Anchor::Top).text("DEMO MODE", -56, 24, Style::LABEL),
        }
    }
}

fn start(circuit: &LoadedCircuit, context: &mut Context) -> LiveRace {
    let from_cockpit = context.profile.settings.values.diag_attract_cockpit;
    let control = if from_cockpit { Control::Autopilot } else { Control::Demonstration };
    let solo = Solo {
        pilot: context.seeds.random.below(SHIPS),
        seed: context.seeds.race_seed(),
        control,
        ..Solo::default()
    };
    let mut live = LiveRace::new(circuit.course.clone(), solo);
    if from_cockpit {
        // This cuts the fly-over short.
        live.change_view();
    }
    live
}
