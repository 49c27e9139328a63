//! The manual's reference.

use crate::load::listed;
use crate::{Group, Preset, Settings};

/// The tables of every key and preset, as Markdown.
pub fn reference() -> String {
    let defaults = Settings::default();
    let mut text = String::new();
    for group in Group::ALL {
        text += &format!(
            "### {}\n\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n",
            group.title()
        );
        for key in group.keys() {
            let default = key.kind().write(defaults.get(key));
            text += &format!(
                "| `{}` | `{default}` | {} | {} |\n",
                key.name(),
                key.kind().range(),
                key.help()
            );
        }
        text += "\n";
    }
    text += "### Comfort presets\n\n| Preset | Differs from the defaults by |\n|---|---|\n";
    for preset in Preset::ALL {
        let keys = preset.values().differences(&defaults);
        let changes = if keys.is_empty() {
            "nothing".into()
        } else {
            format!("`{}`", listed(keys, &preset.values()))
        };
        text += &format!("| {} | {changes} |\n", preset.label());
    }
    text
}
