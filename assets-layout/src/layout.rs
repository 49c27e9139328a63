//! The names and places of things in a data folder.

use crate::Class;

/// The folder that holds the first game's files.
pub const GAME_FOLDER: &str = "wipeout";
/// The pack description, which retail data lacks.
pub const PACK_FILE: &str = "wipeout/pack.toml";
/// The sound bank.
pub const SOUND_BANK: &str = "wipeout/sound/wipeout.vb";
/// The opening film, which may be absent.
pub const INTRO_FILM: &str = "wipeout/intro.mpeg";

/// Pilots, and ships in a race. Pilot `n` flies for team `n / 2`.
pub const PILOTS: usize = 8;
/// Teams, of two pilots each.
pub const TEAMS: usize = 4;
/// Circuits of the first game; the sequels' circuits are numbered after them.
pub const MAIN_CIRCUITS: usize = 7;
/// Circuits of all three games.
pub const CIRCUITS: usize = MAIN_CIRCUITS + SEQUEL_CIRCUITS.len();
/// Sounds in the bank.
pub const SOUNDS: usize = 30;
/// The most tunes that a data folder can have.
pub const TUNES: usize = 11;

/// Each pilot's object in `allsh.prm` and `alcol.prm`.
pub const SHIP_OBJECTS: [usize; PILOTS] = [7, 3, 5, 6, 1, 4, 0, 2];
/// Each pilot's object in `pilot.prm`.
pub const PILOT_LOGO_OBJECTS: [usize; PILOTS] = [0, 4, 6, 7, 2, 5, 1, 3];
/// Each team's object in `teams.prm`.
pub const TEAM_LOGO_OBJECTS: [usize; TEAMS] = [3, 0, 1, 2];
/// Each pilot's archive in `textures/`.
pub const PORTRAIT_FILES: [&str; PILOTS] = [
    "dekka.cmp",
    "chang.cmp",
    "arial.cmp",
    "anast.cmp",
    "solar.cmp",
    "arian.cmp",
    "sophi.cmp",
    "paul.cmp",
];

/// Each main circuit's folder numbers, by class.
const TRACK_NUMBERS: [[u8; 2]; MAIN_CIRCUITS] =
    [[2, 3], [4, 5], [1, 6], [12, 7], [8, 11], [9, 13], [10, 14]];

/// The names and folders of the circuits of 2097 and 64.
pub(crate) const SEQUEL_CIRCUITS: [(&str, &str); 16] = [
    ("TALONS REACH", "wipeout2/track01"),
    ("SAGARMATHA", "wipeout2/track08"),
    ("VALPARAISO", "wipeout2/track13"),
    ("PHENITIA PARK", "wipeout2/track20"),
    ("GARE DEUROPA", "wipeout2/track02"),
    ("ODESSA KEYS", "wipeout2/track17"),
    ("VOSTOK ISLAND", "wipeout2/track06"),
    ("SPILSKINANKE", "wipeout2/track07"),
    ("UNFINISHED TRACK", "wipeout2/track04"),
    ("KLIES BRIDGE", "wipeout64/track01"),
    ("QORON IV", "wipeout64/track02"),
    ("SOKANA", "wipeout64/track03"),
    ("DYRONESS", "wipeout64/track04"),
    ("MACHAON II", "wipeout64/track05"),
    ("TERAFUMOS", "wipeout64/track06"),
    ("VELOCITAR", "wipeout64/track07"),
];

/// The circuits that have to be unlocked.
pub(crate) const BONUS_CIRCUITS: [usize; 2] = [6, 15];

/// The path of a file in `common/`.
pub fn common_file(name: &str) -> String {
    format!("{GAME_FOLDER}/common/{name}")
}

/// The path of a file in `textures/`.
pub fn texture_file(name: &str) -> String {
    format!("{GAME_FOLDER}/textures/{name}")
}

/// The path of a tune, counting from 0.
pub fn tune_file(tune: usize) -> String {
    format!("{GAME_FOLDER}/music/track{:02}.qoa", tune + 1)
}

/// The folder of a circuit, counting from 0, if there is such a circuit.
pub fn track_folder(circuit: usize, class: Class) -> Option<String> {
    match TRACK_NUMBERS.get(circuit) {
        Some(numbers) => Some(format!("{GAME_FOLDER}/track{:02}", numbers[class as usize])),
        None => {
            SEQUEL_CIRCUITS.get(circuit - MAIN_CIRCUITS).map(|(_, folder)| (*folder).to_owned())
        }
    }
}

/// The most bytes that a file of this kind may have.
pub fn size_limit(path: &str) -> u64 {
    let mebibytes = match path.rsplit('.').next() {
        Some("toml") => 1,
        Some("prm" | "cmp" | "tim" | "trv" | "trf" | "trs" | "ttf" | "tex" | "vb") => 16,
        _ => 256,
    };
    mebibytes << 20
}
