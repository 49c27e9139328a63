//! Waiting for a circuit, which the program loads on another thread.

use std::sync::Arc;

use assets_layout::{Circuit, Class};
use vr_commands::CommandList;
use wipeout_draw::CircuitScene;
use wipeout_race::{Course, Playback, Replay};

use super::demo::Demo;
use super::{Entrant, RaceScene, Scene};
use crate::context::Context;
use crate::request::Request;
use crate::ui::{MUTED, Style};
use crate::watch::Watch;

/// A quicker load shows only a blink of black.
const SECONDS_BEFORE_CAPTION: f64 = 0.3;

/// A circuit, ready to race on and to draw.
pub struct LoadedCircuit {
    pub circuit: Circuit,
    pub course: Arc<Course>,
    pub scene: CircuitScene,
}

/// The scene while a circuit is on its way.
pub struct Loading {
    circuit: usize,
    /// That of its file, if it has one, when it was asked for.
    revision: Option<u64>,
    purpose: Purpose,
}

/// What a circuit is being loaded for.
pub enum Purpose {
    Demo,
    Race(Entrant),
    Watch(Box<Replay>),
}

impl Scene {
    pub fn load_race(entrant: Entrant, context: &mut Context) -> Self {
        Self::load(entrant.plan.circuit, entrant.plan.class, Purpose::Race(entrant), context)
    }

    pub fn load(circuit: usize, class: Class, purpose: Purpose, context: &mut Context) -> Self {
        context.outbox.ask(Request::LoadCircuit { circuit, class });
        let revision = context.circuit_file(circuit).map(|file| file.revision);
        Self::Loading(Box::new(Loading { circuit, revision, purpose }))
    }
}

impl Loading {
    /// The scene that the circuit was wanted for, or a way back if it could not be loaded.
    pub fn finish(
        &self,
        loaded: Result<Arc<LoadedCircuit>, String>,
        context: &mut Context,
    ) -> Scene {
        if let Ok(loaded) = &loaded {
            context.outbox.sound.enter_circuit(&loaded.circuit.scenery);
        }
        match (&self.purpose, loaded) {
            (Purpose::Demo, Ok(circuit)) => Scene::Demo(Box::new(Demo::new(circuit, context))),
            (Purpose::Race(entrant), Ok(circuit)) => {
                Scene::Race(Box::new(RaceScene::new(*entrant, circuit, self.revision, context)))
            }
            (Purpose::Watch(replay), Ok(circuit)) => {
                Watch::open(Playback::open(replay, circuit.course.clone()), &mut context.notices)
                    .map_or_else(Scene::main_menu, |watch| Scene::Watch(watch, circuit))
            }
            (purpose, Err(trouble)) => {
                context.notices.add(trouble);
                if matches!(purpose, Purpose::Demo) { Scene::Title } else { Scene::main_menu() }
            }
        }
    }

    pub fn record(&self, context: &Context, list: &mut CommandList) {
        list.staging.blackout = true;
        let circuit = context.circuit(self.circuit);
        if let Some(circuit) = circuit.filter(|_| context.clock > SECONDS_BEFORE_CAPTION) {
            context.painter(&mut list.overlay).text(
                &circuit.name,
                0,
                -6,
                Style::MEDIUM.tinted(MUTED).centred(),
            );
        }
    }
}
