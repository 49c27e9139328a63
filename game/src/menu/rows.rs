//! The entries of each page, and what choosing them does.

use arrayvec::ArrayVec;
use assets_layout::Class;
use assets_layout::layout::{MAIN_CIRCUITS, TEAMS};
use wipeout_draw::Showcase;
use wipeout_settings::{Group, Key};
use wipeout_sound::Music;

use super::Page;
use super::page::class_name;
use super::showcase::PILOTS_IN_A_TEAM;
use crate::context::Context;
use crate::event::{ImportRequest, OtherData};
use crate::input::FlightAction;
use crate::plan::{Plan, RaceType};
use crate::save::Table;

pub type Rows<'a> = ArrayVec<Row<'a>, 16>;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub label: &'a str,
    pub action: Action,
    pub model: Option<Showcase>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Open(Page),
    Back,
    Request(Request),
    Locked,
    Rebind(FlightAction),
    ResetControls,
    Setting(Key),
    Preset,
    ResetSettings,
    Play(Music),
    Recentre,
    SwitchData,
    Quit,
}

/// What a page asks of the scene that it is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Race(Plan),
    Resume,
    Restart,
    /// Back to the main menu.
    Leave,
    /// On to whatever follows this report.
    Continue,
    WatchReplay,
    SaveReplay,
    Import(ImportRequest),
}

impl<'a> Row<'a> {
    fn new(label: &'a str, action: Action) -> Self {
        Self { label, action, model: None }
    }

    fn open(label: &'a str, page: Page) -> Self {
        Self::new(label, Action::Open(page))
    }

    fn request(label: &'a str, request: Request) -> Self {
        Self::new(label, Action::Request(request))
    }

    fn setting(key: Key) -> Self {
        Self::new(key.label(), Action::Setting(key))
    }

    fn showing(self, model: Showcase) -> Self {
        Self { model: Some(model), ..self }
    }
}

impl Page {
    /// `in_race` leaves out what would end the race unasked.
    pub(super) fn rows<'a>(&self, context: &'a Context, in_race: bool) -> Rows<'a> {
        let yes_or_no = |yes| list([Row::new("YES", yes), Row::new("NO", Action::Back)]);
        let restart_or_leave = |label| {
            list([Row::request(label, Request::Restart), Row::request("QUIT", Request::Leave)])
        };
        match *self {
            Self::Main => main_rows(context),
            Self::ConfirmQuit => yes_or_no(Action::Quit),
            Self::Class => list(Class::ALL.map(|class| class_row(class, context))),
            Self::RaceType(plan) => race_type_rows(plan),
            Self::Team(plan) => list((0..TEAMS).map(|team| {
                let next = Page::Pilot(Plan { pilot: team * PILOTS_IN_A_TEAM, ..plan });
                Row::open(&context.pack.teams[team], next).showing(Showcase::TeamLogo(team))
            })),
            Self::Pilot(plan) => list(
                (plan.pilot..plan.pilot + PILOTS_IN_A_TEAM)
                    .map(|pilot| pilot_row(Plan { pilot, ..plan }, context)),
            ),
            Self::Circuit(plan) => {
                let more = circuit_rows(plan, MAIN_CIRCUITS.., context).next();
                let more =
                    more.map(|_| Row::open("ADDITIONAL CIRCUITS", Page::AdditionalCircuits(plan)));
                list(circuit_rows(plan, ..MAIN_CIRCUITS, context).chain(more))
            }
            Self::AdditionalCircuits(plan) => list(circuit_rows(plan, MAIN_CIRCUITS.., context)),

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
                        let first = context.record_key(Class::Venom, 0, table);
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

            Self::Pause => pause_rows(context),
            Self::Music => {
                let tune = |&tune: &usize| {
                    Row::new(&context.pack.tunes[tune], Action::Play(Music::Repeat(tune)))
                };
                list(
                    context
                        .common
                        .tunes
                        .iter()
                        .map(tune)
                        .chain([Row::new("RANDOM", Action::Play(Music::Shuffle))]),
                )
            }
            Self::ConfirmRestart => yes_or_no(Action::Request(Request::Restart)),
            Self::ConfirmLeave => yes_or_no(Action::Request(Request::Leave)),
            Self::GameOver | Self::Ending(_) => list([Row::request("", Request::Leave)]),

            Self::Results(_) => list([
                Row::request("CONTINUE", Request::Continue),
                Row::request("WATCH REPLAY", Request::WatchReplay),
                Row::request("SAVE REPLAY", Request::SaveReplay),
            ]),
            Self::RacePoints(_) | Self::Standings { .. } => {
                list([Row::request("", Request::Continue)])
            }
            Self::RestartOrLeave => restart_or_leave("RESTART"),
            Self::QualifyOrLeave => restart_or_leave("QUALIFY"),

            Self::DiscOffer => list([
                Row::request("IMPORT", Request::Import(ImportRequest::Accept)),
                Row::request("NO THANKS", Request::Import(ImportRequest::Decline)),
            ]),
            Self::Importing => {
                list([Row::request("CANCEL", Request::Import(ImportRequest::Cancel))])
            }
            Self::Rebind { .. } | Self::RecordTable(_) | Self::HallOfFame(_) => Rows::new(),
        }
    }
}

fn list<'a>(rows: impl IntoIterator<Item = Row<'a>>) -> Rows<'a> {
    rows.into_iter().collect()
}

fn setting_rows(group: Group) -> Rows<'static> {
    list(group.keys().map(Row::setting))
}

fn main_rows(context: &Context) -> Rows<'_> {
    let mut rows = list([
        Row::open("START GAME", Page::Class).showing(Showcase::Ship(0)),
        Row::open("OPTIONS", Page::Options).showing(Showcase::Options),
    ]);
    rows.extend(context.in_headset().then(vr_settings_row));
    rows.push(Row::open("QUIT", Page::ConfirmQuit).showing(Showcase::Quit));
    rows
}

fn vr_settings_row() -> Row<'static> {
    Row::open("VR SETTINGS", Page::VrSettings).showing(Showcase::Options)
}

fn class_row(class: Class, context: &Context) -> Row<'_> {
    let open = class == Class::Venom || context.unlocks().rapier_class;
    let action = if open {
        Action::Open(Page::RaceType(Plan { class, ..Plan::default() }))
    } else {
        Action::Locked
    };
    Row::new(class_name(class), action).showing(Showcase::Class(class))
}

fn race_type_rows(plan: Plan) -> Rows<'static> {
    let row = |label, race_type, model| {
        Row::open(label, Page::Team(Plan { race_type, ..plan })).showing(model)
    };
    list([
        row("CHAMPIONSHIP RACE", RaceType::Championship, Showcase::Championship),
        row("SINGLE RACE", RaceType::Single, Showcase::SingleRace),
        row("TIME TRIAL", RaceType::TimeTrial, Showcase::Stopwatch),
    ])
}

fn pilot_row(plan: Plan, context: &Context) -> Row<'_> {
    let action = match plan.race_type {
        RaceType::Championship => Action::Request(Request::Race(plan)),
        RaceType::Single | RaceType::TimeTrial => Action::Open(Page::Circuit(plan)),
    };
    Row::new(&context.pack.pilots[plan.pilot], action).showing(Showcase::PilotLogo(plan.pilot))
}

fn circuit_rows(
    plan: Plan,
    range: impl std::ops::RangeBounds<usize>,
    context: &Context,
) -> impl Iterator<Item = Row<'_>> {
    let unlocked = context.unlocks().bonus_circuit;
    let circuits = context.installed_circuits().filter(move |circuit| range.contains(circuit));
    circuits.filter(move |&circuit| unlocked || !context.pack.circuits[circuit].bonus).map(
        move |circuit| {
            let race = Request::Race(Plan { circuit, ..plan });
            Row::request(&context.pack.circuits[circuit].name, race)
        },
    )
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
    rows.extend(context.other_data.filter(|_| !in_race).map(|other| {
        let label = match other {
            OtherData::Disc => "PLAY THE DISC",
            OtherData::BuiltInPack => "PLAY THE BUILT IN PACK",
        };
        Row::new(label, Action::SwitchData).showing(Showcase::Ship(0))
    }));
    rows
}

fn pause_rows(context: &Context) -> Rows<'_> {
    let mut rows = list([
        Row::request("CONTINUE", Request::Resume),
        Row::open("RESTART", Page::ConfirmRestart),
        Row::open("QUIT", Page::ConfirmLeave),
    ]);
    rows.extend((!context.common.tunes.is_empty()).then(|| Row::open("MUSIC", Page::Music)));
    rows.push(Row::open("OPTIONS", Page::Options));
    if context.in_headset() {
        rows.extend([vr_settings_row(), Row::new("RECENTRE", Action::Recentre)]);
    }
    rows
}
