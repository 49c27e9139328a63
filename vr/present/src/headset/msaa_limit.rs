//! The file that remembers the level of MSAA above which frames were late. It holds for a day, and for one release.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::{Writer, replace_file};

const LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);

/// Without a path, it remembers only while the program runs.
#[derive(Default)]
pub struct LimitFile {
    limit: Option<Limit>,
    path: Option<PathBuf>,
    release: &'static str,
    writer: Writer,
}

/// With this eye and rate, more samples than these made frames late.
#[derive(Clone, Serialize, Deserialize)]
struct Limit {
    eye_width: u32,
    hertz: u32,
    samples: u32,
    release: String,
    found: SystemTime,
}

impl LimitFile {
    pub fn open(path: PathBuf, release: &'static str) -> Self {
        let limit = std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self { limit, path: Some(path), release, writer: Writer::default() }
    }

    /// The limit that this release found lately, for this size and rate.
    pub fn most_samples(&self, eye_width: u32, hertz: u32) -> Option<u32> {
        let limit = self.limit.as_ref()?;
        let is_fresh =
            limit.release == self.release && limit.found.elapsed().is_ok_and(|age| age < LIFETIME);
        (is_fresh && limit.eye_width == eye_width && limit.hertz == hertz).then_some(limit.samples)
    }

    /// Stores a limit for later launches.
    pub fn remember(&mut self, eye_width: u32, hertz: u32, samples: u32) {
        let limit = Limit {
            eye_width,
            hertz,
            samples,
            release: self.release.into(),
            found: SystemTime::now(),
        };
        self.limit = Some(limit.clone());
        let Some(path) = self.path.clone() else { return };
        self.writer.start(move || {
            let bytes = serde_json::to_vec(&limit).map_err(Into::into);
            if let Err(error) = bytes.and_then(|bytes| replace_file(&path, &bytes)) {
                log::warn!("[vr] cannot write {}: {error}", path.display());
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_outlasts_a_launch_but_not_a_day_or_a_release() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("msaa-limit.json");
        LimitFile::open(path.clone(), "0.2.0").remember(2160, 120, 2);
        let after = |change: fn(&mut Limit)| {
            let mut file = LimitFile::open(path.clone(), "0.2.0");
            change(file.limit.as_mut().unwrap());
            file.most_samples(2160, 120)
        };
        assert_eq!(after(|limit| limit.found -= Duration::from_secs(23 * 3600)), Some(2));
        assert_eq!(after(|limit| limit.found -= Duration::from_secs(25 * 3600)), None);
        assert_eq!(after(|limit| limit.found += Duration::from_secs(3600)), None);
        assert_eq!(after(|limit| limit.release = "0.0.9".into()), None);
        assert_eq!(after(|limit| limit.hertz = 90), None);

        std::fs::write(&path, r#"{"eye_width":2160,"hertz":120,"samples":0}"#).unwrap();
        assert_eq!(
            LimitFile::open(path, "0.2.0").most_samples(2160, 120),
            None,
            "release 0.1.0 wrote that"
        );
    }
}
