//! The entries of each page, and what choosing them does.

use arrayvec::ArrayVec;
use assets_layout::Class;
use assets_layout::layout::TEAMS;
use wipeout_draw::Showcase;
use wipeout_settings::{Group, Key};
use wipeout_sound::Music;

use super::Dial;
use super::Page;
use super::page::class_name;
use super::showcase::PILOTS_IN_A_TEAM;
use crate::context::{Assets, Context, Devices, Profile};
use crate::input::FlightAction;
use crate::plan::{Plan, RaceType};
use crate::request::{ImportRequest, OtherData};
use crate::save::Table;

pub type Rows<'a> = ArrayVec<Row<'a>, 16>;

/// One line of a page that the cursor can rest on.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub label: &'a str,
    pub action: Action,
    pub model: Option<Showcase>,
}

/// What choosing a row does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Open(Page),
    Back,
    Decision(Decision),
    Locked,
    Rebind(FlightAction),
    ResetControls,
    Setting(Key),
    Preset,
    Dial(Dial),
    ResetSettings,
    Play(Music),
    Recentre,
    SwitchData,
    Quit,
}

/// What a page asks of the scene that it is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Race(Plan),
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
    fn new(label: &'a str, action: Action) -> Self {
        Self { label, action, model: None }
    }

    fn open(label: &'a str, page: Page) -> Self {
        Self::new(label, Action::Open(page))
    }

    fn deciding(label: &'a str, decision: Decision) -> Self {
        Self::new(label, Action::Decision(decision))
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
            list([Row::deciding(label, Decision::Restart), Row::deciding("QUIT", Decision::Leave)])
        };
        match *self {
            Self::Main => main_rows(&context.devices),
            Self::ConfirmQuit => yes_or_no(Action::Quit),
            Self::Class => list(
                context.assets.pack.all_classes().map(|class| class_row(class, &context.profile)),
            ),
            Self::RaceType(plan) => race_type_rows(plan),
            Self::Team(plan) => list((0..TEAMS).map(|team| {
                let next = Page::Pilot(Plan { pilot: team * PILOTS_IN_A_TEAM, ..plan });
                Row::open(&context.assets.pack.teams[team], next).showing(Showcase::TeamLogo(team))
            })),
            Self::Pilot(plan) => list(
                (plan.pilot..plan.pilot + PILOTS_IN_A_TEAM)
                    .map(|pilot| pilot_row(Plan { pilot, ..plan }, &context.assets)),
            ),
            Self::Circuit(plan) => {
                let more = circuit_rows(
                    plan,
                    context.assets.pack.own_circuits()..,
                    &context.assets,
                    &context.profile,
                )
                .next();
                let more =
                    more.map(|_| Row::open("ADDITIONAL CIRCUITS", Page::AdditionalCircuits(plan)));
                list(
                    circuit_rows(
                        plan,
                        ..context.assets.pack.own_circuits(),
                        &context.assets,
                        &context.profile,
                    )
                    .chain(more),
                )
            }
            Self::AdditionalCircuits(plan) => list(circuit_rows(
                plan,
                context.assets.pack.own_circuits()..,
                &context.assets,
                &context.profile,
            )),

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
                        let first = context.profile.record_key(Class::VENOM, 0, table);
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

            Self::Pause => pause_rows(&context.assets, &context.devices),
            Self::Music => {
                let tune = |&tune: &usize| {
                    Row::new(
                        &context.assets.pack.tunes[tune].title,
                        Action::Play(Music::Repeat(tune)),
                    )
                };
                list(
                    context
                        .assets
                        .common
                        .tunes
                        .iter()
                        .map(tune)
                        .chain([Row::new("RANDOM", Action::Play(Music::Shuffle))]),
                )
            }
            Self::ConfirmRestart => yes_or_no(Action::Decision(Decision::Restart)),
            Self::ConfirmLeave => yes_or_no(Action::Decision(Decision::Leave)),
            Self::GameOver | Self::Ending(_) => list([Row::deciding("", Decision::Leave)]),

            Self::Results(_) => list([
                Row::deciding("CONTINUE", Decision::ContinueFrom(Report::Results)),
                Row::deciding("WATCH REPLAY", Decision::WatchReplay),
                Row::deciding("SAVE REPLAY", Decision::SaveReplay),
            ]),
            Self::RacePoints(_) => continue_from(Report::RacePoints),
            Self::Standings { .. } => continue_from(Report::Standings),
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

fn setting_rows(group: Group) -> Rows<'static> {
    list(group.keys().map(Row::setting))
}

/// A page on which any press goes on.
fn continue_from(report: Report) -> Rows<'static> {
    list([Row::deciding("", Decision::ContinueFrom(report))])
}

fn main_rows(devices: &Devices) -> Rows<'static> {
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

fn class_row(class: Class, profile: &Profile) -> Row<'static> {
    let open = class == Class::VENOM || profile.unlocks().rapier_class;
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

fn pilot_row(plan: Plan, assets: &Assets) -> Row<'_> {
    let action = match plan.race_type {
        RaceType::Championship => Action::Decision(Decision::Race(plan)),
        RaceType::Single | RaceType::TimeTrial => Action::Open(Page::Circuit(plan)),
    };
    Row::new(&assets.pack.pilots[plan.pilot], action).showing(Showcase::PilotLogo(plan.pilot))
}

fn circuit_rows<'a>(
    plan: Plan,
    range: impl std::ops::RangeBounds<usize>,
    assets: &'a Assets,
    profile: &Profile,
) -> impl Iterator<Item = Row<'a>> {
    let unlocked = profile.unlocks().bonus_circuit;
    let circuits = assets.installed_circuits().filter(move |circuit| range.contains(circuit));
    circuits.filter(move |&circuit| unlocked || assets.pack.circuits[circuit].needs.is_none()).map(
        move |circuit| {
            let race = Decision::Race(Plan { circuit, ..plan });
            Row::deciding(&assets.pack.circuits[circuit].name, race)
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

fn pause_rows<'a>(assets: &'a Assets, devices: &Devices) -> Rows<'a> {
    let mut rows = list([
        Row::deciding("CONTINUE", Decision::Resume),
        Row::open("RESTART", Page::ConfirmRestart),
        Row::open("QUIT", Page::ConfirmLeave),
    ]);
    rows.extend((!assets.common.tunes.is_empty()).then(|| Row::open("MUSIC", Page::Music)));
    rows.push(Row::open("OPTIONS", Page::Options));
    if devices.in_headset() {
        rows.extend([vr_settings_row(), Row::new("RECENTRE", Action::Recentre)]);
    }
    rows
}
