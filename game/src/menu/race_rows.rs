//! The entries of the pages that lead to a race.

use assets_layout::layout::TEAMS;
use assets_layout::{Origin, Pack};
use wipeout_draw::Showcase;

use super::Page;
use super::rows::{Action, Decision, Label, Row, Rows};
use super::showcase::PILOTS_IN_A_TEAM;
use crate::championship::{Championship, is_open};
use crate::context::Context;
use crate::plan::{Plan, RaceType};

pub fn classes(context: &Context) -> Rows<'_> {
    let pack = &context.assets.pack;
    let row = |class| {
        let info = pack.class(class);
        let action = if is_open(&info.needs, context.profile.unlocks()) {
            Action::Open(Page::RaceType(Plan { class, ..Plan::default() }))
        } else {
            Action::Locked(class)
        };
        Row {
            label: Label::Class(&info.name),
            action,
            model: Some(Showcase::Class(class)),
            note: "",
        }
    };
    pack.all_classes().map(row).collect()
}

pub fn race_types(plan: Plan, context: &Context) -> Rows<'_> {
    let pack = &context.assets.pack;
    let mut rows = Rows::new();
    for (index, series) in pack.series.iter().enumerate() {
        if series.class == pack.class(plan.class).id
            && context.season(index).round_from(0).is_some()
        {
            let plan = Plan { race_type: RaceType::Championship(index), ..plan };
            let is_under_way = next_round(plan, context).is_some();
            let page = if is_under_way { Page::ContinueOrStart(plan) } else { Page::Team(plan) };
            rows.push(Row::open(&series.name, page).showing(Showcase::Championship));
        }
    }
    let row = |label, race_type, model| {
        Row::open(label, Page::Team(Plan { race_type, ..plan })).showing(model)
    };
    rows.push(row("SINGLE RACE", RaceType::Single, Showcase::SingleRace));
    rows.push(row("TIME TRIAL", RaceType::TimeTrial, Showcase::Stopwatch));
    rows
}

/// The one under way is replaced only when a new one has scored.
pub fn continue_or_start(plan: Plan, context: &Context) -> Rows<'_> {
    let going_on = next_round(plan, context).map(|(plan, championship)| Row {
        label: Label::ContinueAtRound(championship.round),
        action: Action::Decision(Decision::RaceRound(plan, championship)),
        model: Some(Showcase::Ship(plan.pilot)),
        note: "",
    });
    let anew = Row::open("START AGAIN", Page::Team(plan)).showing(Showcase::Championship);
    going_on.into_iter().chain([anew]).collect()
}

pub fn teams(plan: Plan, pack: &Pack) -> Rows<'_> {
    let row = |team: usize| {
        let next = Page::Pilot(Plan { pilot: team * PILOTS_IN_A_TEAM, ..plan });
        Row::open(&pack.teams[team], next).showing(Showcase::TeamLogo(team))
    };
    (0..TEAMS).map(row).collect()
}

/// The plan names the first pilot of the team.
pub fn pilots(plan: Plan, context: &Context) -> Rows<'_> {
    let row = |pilot| {
        let plan = Plan { pilot, ..plan };
        let action = match plan.race_type {
            RaceType::Championship(series) => match context.season(series).round_from(0) {
                Some((round, circuit)) => {
                    let championship = Championship::new(pilot, round);
                    Action::Decision(Decision::RaceRound(Plan { circuit, ..plan }, championship))
                }
                None => Action::Unavailable,
            },
            RaceType::Single | RaceType::TimeTrial => Action::Open(Page::Circuit(plan)),
        };
        Row::new(&context.assets.pack.pilots[pilot], action).showing(Showcase::PilotLogo(pilot))
    };
    (plan.pilot..plan.pilot + PILOTS_IN_A_TEAM).map(row).collect()
}

pub fn circuits(plan: Plan, context: &Context) -> Rows<'_> {
    let mut rows: Rows = open_circuits(plan, Origin::Pack, context).collect();
    if open_circuits(plan, Origin::Sequel, context).next().is_some() {
        rows.push(Row::open("ADDITIONAL CIRCUITS", Page::AdditionalCircuits(plan)));
    }
    if context.catalogue.circuit_files.iter().any(|file| file.circuit.is_some()) {
        rows.push(Row::open("YOUR CIRCUITS", Page::CircuitFiles(plan)));
    }
    rows
}

pub fn additional_circuits(plan: Plan, context: &Context) -> Rows<'_> {
    open_circuits(plan, Origin::Sequel, context).collect()
}

pub fn circuit_files(plan: Plan, context: &Context) -> Rows<'_> {
    let files = (context.assets.pack.circuits.len()..).zip(context.catalogue.circuit_files.iter());
    let rows = files.filter_map(|(circuit, file)| {
        Some(match file.circuit.as_ref()? {
            Ok(info) => {
                let race = Decision::Race(Plan { circuit, ..plan });
                Row { note: &file.file_name, ..Row::deciding(&info.name, race) }
            }
            Err(fault) => Row { note: fault, ..Row::new(&file.file_name, Action::Unavailable) },
        })
    });
    rows.collect()
}

fn open_circuits(plan: Plan, origin: Origin, context: &Context) -> impl Iterator<Item = Row<'_>> {
    let circuits = context.assets.pack.circuits.iter().enumerate();
    circuits
        .filter(move |(_, info)| info.origin == origin && info.installed)
        .filter(|(_, info)| is_open(&info.needs, context.profile.unlocks()))
        .map(move |(circuit, info)| {
            Row::deciding(&info.name, Decision::Race(Plan { circuit, ..plan }))
        })
}

/// The next race of the championship that is under way in the plan's series.
fn next_round(plan: Plan, context: &Context) -> Option<(Plan, Championship)> {
    let RaceType::Championship(series) = plan.race_type else { return None };
    let season = context.season(series);
    let stored = context.profile.championship(season.series)?;
    let (round, circuit) = season.round_from(stored.round)?;
    Some((Plan { pilot: stored.pilot, circuit, ..plan }, Championship { round, ..stored }))
}
