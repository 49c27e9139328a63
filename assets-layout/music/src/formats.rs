//! Which files are music, by their names. How to decode one is told from its contents.

use std::path::Path;

use assets_layout::has_extension;

const PLAYABLE: [&str; 7] = ["flac", "mp2", "mp3", "oga", "ogg", "qoa", "wav"];
/// These are named as unplayable, where a cover or a playlist is passed over.
const UNPLAYABLE: [&str; 14] = [
    "aac", "ac3", "aif", "aiff", "ape", "m4a", "mid", "mka", "mod", "mpc", "opus", "wma", "wv",
    "xm",
];

/// Whether the name is that of a format which a [`Stream`](crate::Stream) decodes.
pub fn is_playable(path: &Path) -> bool {
    has_extension(path, &PLAYABLE)
}

/// Whether the name is that of any common format of music.
pub fn is_audio(path: &Path) -> bool {
    is_playable(path) || has_extension(path, &UNPLAYABLE)
}
