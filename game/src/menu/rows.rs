//! The entries of each page, and what choosing them does.

use std::fmt;

use assets_layout::Class;
use smallvec::SmallVec;
use wipeout_draw::Showcase;
use wipeout_settings::{Group, Key};
use wipeout_sound::Music;

use super::layout::{HALF_WIDTH, Spot};
use super::reports::ShownTable;
use super::{Dial, Page, race_rows};
use crate::Catalogue;
use crate::championship::Championship;
use crate::context::{Context, Devices};
use crate::input::FlightAction;
use crate::plan::Plan;
use crate::request::ImportRequest;
use crate::save::Table;
use crate::ui::{Art, Font, Style, short_text};

/// What is wider would run into the scroll bar.
const WIDEST_LABEL: i32 = 2 * (HALF_WIDTH - 10);

pub type Rows<'a> = SmallVec<[Row<'a>; 16]>;

/// One line of a page that the cursor can rest on.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub label: Label<'a>,
    pub action: Action,
    pub model: Option<Showcase>,
    /// A few sentences, shown while the cursor is on the row.
    pub note: &'a str,
}

/// What a row says.
#[derive(Clone, Copy)]
pub enum Label<'a> {
    Plain(&'a str),
    Class(&'a str),
    /// Counted from 0.
    ContinueAtRound(usize),
    PackInUse(&'a str),
}

impl Label<'_> {
    pub fn is_empty(self) -> bool {
        matches!(self, Self::Plain(""))
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Plain(text) => out.write_str(text),
            Self::Class(name) => write!(out, "{name} CLASS"),
            Self::ContinueAtRound(round) => write!(out, "CONTINUE AT ROUND {}", round + 1),
            Self::PackInUse(name) => write!(out, "{name}: IN USE"),
        }
    }
}

/// What choosing a row does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Open(Page),
    Back,
    Decision(Decision),
    Locked(Class),
    /// Its note says why.
    Unavailable,
    Rebind(FlightAction),
    ResetControls,
    Setting(Key),
    Preset,
    Dial(Dial),
    ResetSettings,
    Play(Music),
    Recentre,
    /// By its place in the catalogue.
    SwitchPack(usize),
    Quit,
}

/// What a page asks of the scene that it is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Race(Plan),
    /// A race of a championship.
    RaceRound(Plan, Championship),
    Resume,
    Restart,
    /// Back to the main menu.
    Leave,
    ContinueFrom(Report),
    WatchReplay,
    SaveReplay,
    /// Turns a dial of the replay's panel by this many steps.
    Adjust(Dial, isize),
    /// To this many seconds into the replay.
    Seek(f64),
    PauseOrPlay,
    Import(ImportRequest),
}

/// The pages that can follow a race, in their order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Report {
    Results,
    RacePoints,
    Standings,
    HallOfFame,
}

impl<'a> Row<'a> {
    pub fn new(label: &'a str, action: Action) -> Self {
        Self { label: Label::Plain(label), action, model: None, note: "" }
    }

    pub fn open(label: &'a str, page: Page) -> Self {
        Self::new(label, Action::Open(page))
    }

    pub fn deciding(label: &'a str, decision: Decision) -> Self {
        Self::new(label, Action::Decision(decision))
    }

    fn setting(key: Key) -> Self {
        Self::new(key.label(), Action::Setting(key))
    }

    pub fn showing(self, model: Showcase) -> Self {
        Self { model: Some(model), ..self }
    }

    /// The spot, in the narrow font if the label is too wide for its own.
    pub fn fitted(&self, spot: Spot, art: &Art) -> Spot {
        let fits = art.width(spot.style.font, short_text(self.label)) <= WIDEST_LABEL;
        if fits { spot } else { Spot { style: Style { font: Font::Prose, ..spot.style }, ..spot } }
    }
}

impl Page {
    pub(super) fn rows<'a>(&self, context: &'a Context, in_race: bool) -> Rows<'a> {
        let yes_or_no = |yes| list([Row::new("YES", yes), Row::new("NO", Action::Back)]);
        let restart_or_leave = |label| {
            list([Row::deciding(label, Decision::Restart), Row::deciding("QUIT", Decision::Leave)])
        };
        match *self {
            Self::Main => main_rows(&context.devices),
            Self::ConfirmQuit => yes_or_no(Action::Quit),
            Self::Class => race_rows::classes(context),
            Self::RaceType(plan) => race_rows::race_types(plan, context),
            Self::ContinueOrStart(plan) => race_rows::continue_or_start(plan, context),
            Self::Team(plan) => race_rows::teams(plan, &context.assets.pack),
            Self::Pilot(plan) => race_rows::pilots(plan, context),
            Self::Circuit(plan) => race_rows::circuits(plan, context),
            Self::AdditionalCircuits(plan) => race_rows::additional_circuits(plan, context),
            Self::CircuitFiles(plan) => race_rows::circuit_files(plan, context),
            Self::Packs => pack_rows(&context.catalogue),

            Self::Options => options_rows(context, in_race),
            Self::Controls => {
                let actions = FlightAction::ALL
                    .map(|action| Row::new(action.label(), Action::Rebind(action)));
                let reset = Row::new("RESET CONTROLS", Action::ResetControls);
                list(actions.into_iter().chain(setting_rows(Group::Steering)).chain([reset]))
            }
            Self::Video => setting_rows(Group::Video),
            Self::Audio => setting_rows(Group::Audio),
            Self::Racing => setting_rows(Group::Racing),
            Self::BestTimes => {
                list([("TIME TRIAL TIMES", Table::TimeTrial), ("RACE TIMES", Table::Race)].map(
                    |(label, table)| {
                        let circuit = context.circuits().next().map_or(0, |(circuit, _)| circuit);
                        let first = ShownTable { table, class: Class::default(), circuit };
                        Row::open(label, Page::RecordTable(first)).showing(Showcase::Stopwatch)
                    },
                ))
            }
            Self::VrSettings => {
                let groups = Group::ON_VR_PAGE
                    .iter()
                    .map(|&group| Row::open(group.title(), Page::VrGroup(group)));
                let preset = Row::new("COMFORT PRESET", Action::Preset);
                list(
                    [preset]
                        .into_iter()
                        .chain(groups)
                        .chain([Row::open("RESET", Page::ConfirmReset)]),
                )
            }
            Self::VrGroup(group) => setting_rows(group),
            Self::ConfirmReset => yes_or_no(Action::ResetSettings),

            Self::Pause => pause_rows(&context.tunes, &context.devices),
            Self::Music => list([Row::new("RANDOM", Action::Play(Music::Shuffle))]),
            Self::ConfirmRestart => yes_or_no(Action::Decision(Decision::Restart)),
            Self::ConfirmLeave => yes_or_no(Action::Decision(Decision::Leave)),
            Self::GameOver | Self::Ending(_) => list([Row::deciding("", Decision::Leave)]),

            Self::Results(_) => list([
                Row::deciding("CONTINUE", Decision::ContinueFrom(Report::Results)),
                Row::deciding("WATCH REPLAY", Decision::WatchReplay),
                Row::deciding("SAVE REPLAY", Decision::SaveReplay),
            ]),
            Self::RacePoints(_) => continue_from(Report::RacePoints),
            Self::Standings(_) => continue_from(Report::Standings),
            Self::Replay(panel) => {
                list(panel.dials().map(|dial| Row::new(dial.label(), Action::Dial(dial))))
            }
            Self::RestartOrLeave => restart_or_leave("RESTART"),
            Self::QualifyOrLeave => restart_or_leave("QUALIFY"),

            Self::DiscOffer => list([
                Row::deciding("IMPORT", Decision::Import(ImportRequest::Accept)),
                Row::deciding("NO THANKS", Decision::Import(ImportRequest::Decline)),
            ]),
            Self::Importing => {
                list([Row::deciding("CANCEL", Decision::Import(ImportRequest::Cancel))])
            }
            Self::Rebind { .. } | Self::RecordTable(_) | Self::HallOfFame(_) => Rows::new(),
        }
    }
}

fn list<'a>(rows: impl IntoIterator<Item = Row<'a>>) -> Rows<'a> {
    rows.into_iter().collect()
}

fn setting_rows<'a>(group: Group) -> Rows<'a> {
    list(group.keys().map(Row::setting))
}

/// A page on which any press goes on.
fn continue_from<'a>(report: Report) -> Rows<'a> {
    list([Row::deciding("", Decision::ContinueFrom(report))])
}

fn main_rows<'a>(devices: &Devices) -> Rows<'a> {
    let mut rows = list([
        Row::open("START GAME", Page::Class).showing(Showcase::Ship(0)),
        Row::open("OPTIONS", Page::Options).showing(Showcase::Options),
    ]);
    rows.extend(devices.in_headset().then(vr_settings_row));
    rows.push(Row::open("QUIT", Page::ConfirmQuit).showing(Showcase::Quit));
    rows
}

fn vr_settings_row() -> Row<'static> {
    Row::open("VR SETTINGS", Page::VrSettings).showing(Showcase::Options)
}

fn pack_rows(catalogue: &Catalogue) -> Rows<'_> {
    list(catalogue.packs.iter().enumerate().map(|(index, pack)| {
        let (action, note) = match &pack.summary {
            Ok(summary) => (Action::SwitchPack(index), summary),
            Err(fault) => (Action::Unavailable, fault),
        };
        let is_in_use = catalogue.pack_in_use.as_ref() == Some(&pack.key);
        let label = if is_in_use { Label::PackInUse(&pack.name) } else { Label::Plain(&pack.name) };
        Row { label, action, model: None, note }
    }))
}

fn options_rows(context: &Context, in_race: bool) -> Rows<'_> {
    let mut rows = list([
        Row::open("CONTROLS", Page::Controls).showing(Showcase::Controller),
        Row::open("VIDEO", Page::Video).showing(Showcase::Droid),
        Row::open("AUDIO", Page::Audio).showing(Showcase::Headphones),
        Row::open("BEST TIMES", Page::BestTimes).showing(Showcase::Stopwatch),
        Row::open("RACING", Page::Racing).showing(Showcase::SingleRace),
        vr_settings_row(),
    ]);
    if context.catalogue.packs.len() > 1 && !in_race {
        rows.push(Row::open("PACKS", Page::Packs).showing(Showcase::Ship(0)));
    }
    rows
}

fn pause_rows<'a>(tunes: &[String], devices: &Devices) -> Rows<'a> {
    let mut rows = list([
        Row::deciding("CONTINUE", Decision::Resume),
        Row::open("RESTART", Page::ConfirmRestart),
        Row::open("QUIT", Page::ConfirmLeave),
    ]);
    rows.extend((!tunes.is_empty()).then(|| Row::open("MUSIC", Page::Music)));
    rows.push(Row::open("OPTIONS", Page::Options));
    if devices.in_headset() {
        rows.extend([vr_settings_row(), Row::new("RECENTRE", Action::Recentre)]);
    }
    rows
}
