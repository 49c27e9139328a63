//! Every setting of the game, whether `vr.toml` or the save holds it. `table.rs` declares them.

mod preset;
mod table;

pub use preset::Preset;
pub use table::*;
pub use vr_settings::{
    Kind, MAX_FILE_BYTES, Percent, Says, SettingsTable, Statement, Step, StoredIn, statements,
};

/// New values for some settings.
pub type Changes = vr_settings::Changes<Settings>;
/// The settings in effect, and which of them are overridden.
pub type InEffect = vr_settings::InEffect<Settings>;
/// Some of the keys.
pub type KeySet = vr_settings::KeySet<Settings>;
/// The text of `vr.toml`, read.
pub type SettingsFile = vr_settings::SettingsFile<Settings>;

/// The manual's tables of `vr.toml`'s keys, the presets and the save's keys, as Markdown.
pub fn reference() -> String {
    let mut text = vr_settings::reference::<Settings>(StoredIn::SettingsFile);
    text += "\n### Comfort presets\n\n| Preset | Differs from the defaults by |\n|---|---|\n";
    for preset in Preset::ALL {
        let changes = preset.changes().values.changes_since(&Settings::default());
        let changes =
            if changes.keys.is_empty() { "nothing".into() } else { format!("`{changes}`") };
        text += &format!("| {} | {changes} |\n", preset.label());
    }
    text += "\n## In the save\n\n\
        These are under `[options]` in [`save.toml`](playing.md#the-save). `vr.toml` and overrides do not reach them.\n";
    text + &vr_settings::reference::<Settings>(StoredIn::Save)
}
