//! The folder that holds the player's settings, save, dumps and imported data.

use std::path::PathBuf;

const NAME: &str = "WipEoutVR";

/// `$XDG_DATA_HOME/WipEoutVR`, which may not exist yet.
pub fn path() -> PathBuf {
    let data_home = xdg::BaseDirectories::new().get_data_home();
    data_home.unwrap_or_else(|| ".local/share".into()).join(NAME)
}

/// `$XDG_CACHE_HOME/WipEoutVR`, for what can be made again.
pub fn cache() -> PathBuf {
    let cache_home = xdg::BaseDirectories::new().get_cache_home();
    cache_home.unwrap_or_else(|| ".cache".into()).join(NAME)
}

/// A sentence with its paths taken from the user folder, so that it fits on a page.
pub fn shorten(sentence: &str) -> String {
    sentence.replace(&format!("{}/", path().display()), "")
}
