//! The race that `--race` and `--class` name.

use std::path::Path;

use anyhow::{Context, Result, bail};
use assets_layout::Pack;
use circuit_files::{CircuitFile, State};
use clap::ValueEnum;
use wipeout_game::QuickRace;
use wipeout_race::View;

use crate::circuits;

#[derive(Clone, Copy, ValueEnum)]
pub enum ViewArg {
    Cockpit,
    Chase,
}

/// Pilot 0 on autopilot, and the circuit's file if it is not one of the pack's.
pub fn choose(
    pack: &Pack,
    circuit: &str,
    class: Option<&str>,
    view: ViewArg,
) -> Result<(QuickRace, Option<CircuitFile>)> {
    let class = class.unwrap_or(&pack.classes[0].id);
    let class = pack.class_with_id(class).with_context(|| {
        let ids: Vec<&str> = pack.classes.iter().map(|class| class.id.as_str()).collect();
        format!("there is no class {class:?}; give one of {}", ids.join(", "))
    })?;
    let view = match view {
        ViewArg::Cockpit => View::Cockpit,
        ViewArg::Chase => View::Chase,
    };
    let race = |circuit| QuickRace { circuit, class, pilot: 0, view, autopilot: true };
    if let Some(index) = in_pack(pack, circuit) {
        return Ok((race(index), None));
    }
    let file = find_file(pack, circuit).with_context(|| {
        let installed = pack.circuits.iter().filter(|circuit| circuit.installed);
        let names: Vec<&str> = installed.map(|circuit| circuit.name.as_str()).collect();
        format!(
            "there is no circuit {circuit:?}; give 1 to {}, a circuit's .toml file, or one of {}",
            pack.own_circuits(),
            names.join(", ")
        )
    })?;
    if let State::Faulty(fault) = &file.state {
        bail!("{fault}");
    }
    Ok((race(pack.circuits.len()), Some(file)))
}

fn in_pack(pack: &Pack, circuit: &str) -> Option<usize> {
    let number = circuit.parse().ok().filter(|number| (1..=pack.own_circuits()).contains(number));
    let index = number.map(|number: usize| number - 1).or_else(|| pack.find_circuit(circuit))?;
    pack.circuits[index].installed.then_some(index)
}

/// By its path, or among the player's by its name or its file's.
fn find_file(pack: &Pack, circuit: &str) -> Option<CircuitFile> {
    let path = Path::new(circuit);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return Some(CircuitFile::read(path, &pack.classes));
    }
    circuits::list(pack).into_iter().find(|file| {
        let mut names = file.info().map(|info| &info.name).into_iter().chain([&file.id]);
        names.any(|name| Pack::is_same_name(name, circuit))
    })
}
