//! Makes a pack's files, a few at a time.

use crate::art::{self, screens};
use crate::circuit::BuiltCircuit;
use crate::models::{self, ShipModels};
use crate::pack_design::{PackDesign, time_of_day};
use crate::{Descriptions, Error, Files, audio};
use assets_layout::format::{archive, picture, sound_bank};
use assets_layout::layout::{self, texture_file};
use assets_layout::{Image, Pack};
use std::{iter, panic, thread};

/// How many jobs run at once. It bounds the memory, whatever the size of the pack and the number of cores.
const JOBS_AT_ONCE: usize = 4;
/// The title shows the first circuit in the second class, if there is one.
const TITLE_CLASS: usize = 1;

/// A part of the work that needs no other.
#[derive(Clone, Copy)]
enum Job {
    /// All that belongs to no circuit or tune.
    Common,
    Track {
        circuit: usize,
        class: usize,
    },
    Tune(usize),
}

/// A pack whose descriptions are sound. Iterating gives each file, by its path from the folder that holds `wipeout/`.
///
/// The files are made as they are taken, so whoever writes them one by one never holds the whole pack.
pub struct GeneratedPack(PackDesign);

/// Checks all of a pack's descriptions. The slow work waits until its files are taken.
pub fn generate(descriptions: Descriptions) -> Result<GeneratedPack, Error> {
    PackDesign::load(descriptions).map(GeneratedPack)
}

impl GeneratedPack {
    /// What its `pack.toml` holds.
    pub fn description(&self) -> &Pack {
        &self.0.pack
    }
}

impl IntoIterator for GeneratedPack {
    type Item = (String, Vec<u8>);
    type IntoIter = Box<dyn Iterator<Item = Self::Item>>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(batches(self.0).flatten())
    }
}

fn batches(design: PackDesign) -> impl Iterator<Item = Files> {
    let ship_models = ShipModels::new(&design.league);
    let classes = design.pack.classes.len();
    let tracks = (0..design.designs.len())
        .flat_map(move |circuit| (0..classes).map(move |class| Job::Track { circuit, class }));
    let tunes = (0..design.tunes.len()).map(Job::Tune);
    let mut jobs = iter::once(Job::Common).chain(tunes).chain(tracks).peekable();
    let mut pictures = Vec::new();
    iter::from_fn(move || {
        jobs.peek()?;
        let batch: Vec<Job> = jobs.by_ref().take(JOBS_AT_ONCE).collect();
        let made = run_at_once(&batch, |job| run(job, &design, &ship_models));
        let mut files = Files::default();
        for (more, picture) in made {
            files.extend(more);
            pictures.extend(picture);
        }
        if jobs.peek().is_none() {
            files.add(texture_file("track.cmp"), archive::write(&pictures));
        }
        Some(files)
    })
}

/// Each job has a new thread. A pool with one for every core would keep a job's worth of memory in each.
fn run_at_once<T: Send>(jobs: &[Job], run: impl Fn(Job) -> T + Copy + Send) -> Vec<T> {
    thread::scope(|scope| {
        let threads: Vec<_> = jobs.iter().map(|&job| scope.spawn(move || run(job))).collect();
        let outcomes = threads.into_iter().map(|thread| thread.join());
        outcomes.map(|made| made.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect()
    })
}

/// A job's files, and the menu's picture if the job is a circuit's first track.
fn run(job: Job, design: &PackDesign, ship_models: &ShipModels) -> (Files, Option<Image>) {
    let PackDesign { league, designs, tunes, pack } = design;
    let mut files = Files::default();
    let mut picture = None;
    match job {
        Job::Common => {
            files.add(layout::PACK_FILE.to_owned(), pack.to_toml().into_bytes());
            models::write(league, ship_models, &mut files);
            art::write(league, ship_models, &mut files);
            files.add(layout::SOUND_BANK.to_owned(), sound_bank::write(&audio::effects()));
        }
        Job::Tune(index) => files.add(layout::tune_file(index), audio::render_tune(&tunes[index])),
        Job::Track { circuit, class } => {
            let info = &pack.classes[class];
            let design = &designs[circuit];
            let route = design.route(info).expect("every route was laid out when it was checked");
            let built = BuiltCircuit::new(league, design, &route, time_of_day(league, class, info));
            built.write(&pack.circuits[circuit].tracks[class].folder, &mut files);
            if circuit == 0 && class == TITLE_CLASS.min(pack.classes.len() - 1) {
                let title = screens::title(league, ship_models, &built);
                files.add(texture_file("wiptitle.tim"), picture::write(&title));
            }
            picture = (class == 0).then(|| screens::circuit_picture(&built));
        }
    }
    (files, picture)
}
