//! Every page, with its title and layout.

use wipeout_settings::Group;

use super::layout::Layout;
use super::reports::ShownTable;
use super::{NameEntry, ReplayPanel, Scroll};
use crate::championship::Championship;
use crate::input::FlightAction;
use crate::plan::{Outcome, Plan};
use crate::save::Table;

/// A page holds whatever it shows that is not in the save or the settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Main,
    ConfirmQuit,
    Class,
    RaceType(Plan),
    /// The plan names a series that is under way.
    ContinueOrStart(Plan),
    Team(Plan),
    /// The plan names the first pilot of the chosen team.
    Pilot(Plan),
    Circuit(Plan),
    AdditionalCircuits(Plan),
    CircuitFiles(Plan),
    Packs,

    Options,
    Controls,
    Rebind {
        action: FlightAction,
        seconds_left: f32,
    },
    Video,
    Audio,
    Racing,
    BestTimes,
    RecordTable(ShownTable),
    VrSettings,
    VrGroup(Group),
    ConfirmReset,

    Pause,
    Music,
    ConfirmRestart,
    ConfirmLeave,
    GameOver,

    Results(Outcome),
    RacePoints(Outcome),
    Standings(Championship),
    HallOfFame(NameEntry),
    RestartOrLeave,
    QualifyOrLeave,
    Ending(Scroll),
    Replay(ReplayPanel),

    DiscOffer,
    Importing,
}

impl Page {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Main => "MAIN MENU",
            Self::Class => "SELECT RACING CLASS",
            Self::RaceType(_) => "SELECT RACE TYPE",
            Self::Team(_) => "SELECT YOUR TEAM",
            Self::Pilot(_) => "CHOOSE YOUR PILOT",
            Self::Circuit(_) => "SELECT RACING CIRCUIT",
            Self::AdditionalCircuits(_) => "ADDITIONAL CIRCUITS",
            Self::CircuitFiles(_) => "YOUR CIRCUITS",
            Self::ContinueOrStart(_) => "CHAMPIONSHIP",
            Self::Packs => "SELECT A PACK",
            Self::Options => "OPTIONS",
            Self::Controls => "CONTROLS",
            Self::Rebind { .. } => "AWAITING INPUT",
            Self::Video => "VIDEO OPTIONS",
            Self::Audio => "AUDIO OPTIONS",
            Self::Racing => "RACING OPTIONS",
            Self::BestTimes => "VIEW BEST TIMES",
            Self::RecordTable(ShownTable { table: Table::TimeTrial, .. }) => {
                "BEST TIME TRIAL TIMES"
            }
            Self::RecordTable(_) => "BEST RACE TIMES",
            Self::VrSettings => "VR SETTINGS",
            Self::VrGroup(group) => group.title(),
            Self::Pause => "PAUSED",
            Self::Music => "MUSIC",
            Self::GameOver => "GAME OVER",
            Self::Results(outcome) if outcome.qualified() => "CONGRATULATIONS",
            Self::Results(outcome) if outcome.place().is_some() => "FAILED TO QUALIFY",
            Self::RacePoints(_) => "RACE POINTS",
            Self::Standings(_) => "CHAMPIONSHIP TABLE",
            Self::HallOfFame(_) => "HALL OF FAME",
            Self::DiscOffer => "DISC FOUND",
            Self::Importing => "IMPORTING",
            Self::ConfirmQuit => "ARE YOU SURE YOU\nWANT TO QUIT",
            Self::ConfirmLeave => "ARE YOU SURE YOU\nWANT TO QUIT",
            Self::ConfirmRestart => "ARE YOU SURE YOU\nWANT TO RESTART",
            Self::ConfirmReset => "ARE YOU SURE YOU WANT\nTO RESET VR SETTINGS",
            Self::RestartOrLeave => "\nRESTART RACE",
            Self::QualifyOrLeave => "CONTINUE QUALIFYING OR QUIT",
            Self::Results(_) | Self::Ending(_) | Self::Replay(_) => "",
        }
    }

    pub(super) fn layout(&self) -> Layout {
        match self {
            Self::Main | Self::Class | Self::RaceType(_) | Self::Team(_) | Self::Pilot(_) => {
                Layout::SHOWCASE
            }
            Self::Options | Self::BestTimes | Self::ContinueOrStart(_) => Layout::SHOWCASE,
            Self::Circuit(_) => Layout::Showcase { first_row_y: -100 },
            Self::AdditionalCircuits(_) | Self::RecordTable(_) => Layout::Tall,
            Self::CircuitFiles(_) | Self::Packs => Layout::Catalogue,
            Self::Controls => Layout::Settings { first_row_y: -50 },
            Self::Video | Self::Racing => Layout::Settings { first_row_y: -60 },
            Self::Audio | Self::VrSettings | Self::VrGroup(_) => {
                Layout::Settings { first_row_y: -80 }
            }
            Self::Rebind { .. } | Self::Pause | Self::Music | Self::GameOver => Layout::List,
            Self::ConfirmQuit | Self::ConfirmLeave | Self::ConfirmRestart | Self::ConfirmReset => {
                Layout::Dialog
            }
            Self::RestartOrLeave | Self::QualifyOrLeave => Layout::Dialog,
            Self::Results(_) | Self::RacePoints(_) | Self::Standings(_) => Layout::Report,
            Self::HallOfFame(_) | Self::Ending(_) => Layout::Report,
            Self::DiscOffer | Self::Importing => Layout::Prompt,
            Self::Replay(_) => Layout::ReplayPanel,
        }
    }

    /// A dialog starts on the answer that undoes nothing.
    pub(super) fn first_cursor(&self) -> usize {
        usize::from(self.layout() == Layout::Dialog && *self != Self::QualifyOrLeave)
    }
}
