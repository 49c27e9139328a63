//! The names and places of things in a data folder.

/// The folder that holds the first game's files.
pub const GAME_FOLDER: &str = "wipeout";
/// The pack description, which retail data lacks.
pub const PACK_FILE: &str = "wipeout/pack.toml";
/// The sound bank.
pub const SOUND_BANK: &str = "wipeout/sound/wipeout.vb";
/// The folder of the data's own tunes, which may be absent.
pub const MUSIC_FOLDER: &str = "wipeout/music";
/// The opening film, which may be absent.
pub const INTRO_FILM: &str = "wipeout/intro.mpeg";

/// Pilots, and ships in a race. Pilot `n` flies for team `n / 2`.
pub const PILOTS: usize = 8;
/// Teams, of two pilots each.
pub const TEAMS: usize = 4;
/// Sounds in the bank.
pub const SOUNDS: usize = 30;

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
    format!("{MUSIC_FOLDER}/track{:02}.qoa", tune + 1)
}

/// The most bytes that a file of this kind may have.
pub fn size_limit(path: &str) -> u64 {
    let mebibytes = match path.rsplit('.').next() {
        Some("toml") => 4,
        Some("prm" | "cmp" | "tim" | "trv" | "trf" | "trs" | "ttf" | "tex" | "vb") => 16,
        _ => 256,
    };
    mebibytes << 20
}
