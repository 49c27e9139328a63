//! The manual's reference.

use crate::{SettingsTable, StoredIn, keys};

/// A Markdown table for each group of the settings that this file holds.
pub fn reference<T: SettingsTable>(file: StoredIn) -> String {
    let defaults = T::default();
    let mut text = String::new();
    let mut section = "";
    for key in T::keys_in(file).iter() {
        let setting = T::declaration(key);
        if section != setting.section {
            section = setting.section;
            text += &format!(
                "\n### {section}\n\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n"
            );
        }
        let default = keys::toml(&defaults, key);
        let range = setting.kind.range();
        text += &format!("| `{}` | `{default}` | {range} | {} |\n", setting.name, setting.help);
    }
    text
}
