//! How long 500 circuit files take to list, and how soon a saved one among them can be raced.

use assets_layout::{Class, GameData, Source};
use circuit_files::{CircuitFile, Watcher};
use pack_generator::BUILTIN_DESCRIPTIONS;
use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};

const FILES: usize = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let cache = home.path().join("cache");
    let path = |number: usize| home.path().join(format!("{number:03}.toml"));
    let circuits = BUILTIN_DESCRIPTIONS.iter().filter(|(name, _)| name.starts_with("circuits/"));
    for (number, (_, text)) in circuits.clone().cycle().take(FILES).enumerate() {
        fs::write(path(number), text)?;
    }
    let pack = GameData::open(Source::on_demand("the pack", builtin_pack::FILES.iter().copied()))?;

    let started = Instant::now();
    let watcher = Watcher::start(home.path().into(), None, pack.pack().classes.clone());
    println!("Starting the watcher: {:.1?}", started.elapsed());
    let listed = next_list(&watcher).len();
    println!("The first list, of {listed} files: {:.2?}\n", started.elapsed());

    println!("| Saved file | Listed after | Raceable after | From the cache |\n|---|---|---|---|");
    for (number, (name, text)) in circuits.enumerate() {
        let load = |file: &CircuitFile| -> Result<(), Box<dyn Error>> {
            let info = file.info().ok_or("the circuit is faulty")?.clone();
            let place = pack.pack().circuits.len();
            let data = pack.with_circuit(place, info, file.files(Class::RAPIER, &cache)?);
            data.road(place, Class::RAPIER)?;
            data.circuit(place, Class::RAPIER)?;
            Ok(())
        };
        fs::write(path(number), format!("{text}\n# Saved again.\n"))?;
        let saved = Instant::now();
        let files = next_list(&watcher);
        let listed = saved.elapsed();
        load(&files[number])?;
        let raceable = saved.elapsed();
        load(&files[number])?;
        println!("| {name} | {listed:.0?} | {raceable:.0?} | {:.0?} |", saved.elapsed() - raceable);
    }
    Ok(())
}

fn next_list(watcher: &Watcher) -> Arc<[CircuitFile]> {
    loop {
        match watcher.poll() {
            Some(files) => return files,
            None => thread::sleep(Duration::from_millis(1)),
        }
    }
}
