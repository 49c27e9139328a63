//! `msaa-limit.json`: the level above which frames were late. It holds for a day, and for one release.

use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::user_folder;

const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), " (", env!("WIPEOUT_VR_COMMIT"), ")");
const LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);

/// Without a path, it remembers only while the game runs.
#[derive(Default)]
pub struct LimitFile {
    limit: Option<Limit>,
    path: Option<PathBuf>,
    writer: Option<JoinHandle<()>>,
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
    pub fn open(path: PathBuf) -> Self {
        let limit = std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self { limit, path: Some(path), writer: None }
    }

    pub fn most_samples(&self, eye_width: u32, hertz: u32) -> Option<u32> {
        let limit = self.limit.as_ref()?;
        let is_fresh =
            limit.release == RELEASE && limit.found.elapsed().is_ok_and(|age| age < LIFETIME);
        (is_fresh && limit.eye_width == eye_width && limit.hertz == hertz).then_some(limit.samples)
    }

    pub fn remember(&mut self, eye_width: u32, hertz: u32, samples: u32) {
        let limit =
            Limit { eye_width, hertz, samples, release: RELEASE.into(), found: SystemTime::now() };
        self.limit = Some(limit.clone());
        let Some(path) = self.path.clone() else { return };
        let earlier = self.writer.take();
        self.writer = Some(std::thread::spawn(move || {
            wait_for(earlier);
            let bytes = serde_json::to_vec(&limit).map_err(Into::into);
            if let Err(error) = bytes.and_then(|bytes| user_folder::replace(&path, &bytes)) {
                log::warn!("[vr] cannot write {}: {error}", path.display());
            }
        }));
    }
}

impl Drop for LimitFile {
    fn drop(&mut self) {
        wait_for(self.writer.take());
    }
}

fn wait_for(writer: Option<JoinHandle<()>>) {
    // A panic there is already in the log.
    let _ = writer.map(JoinHandle::join);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_outlasts_a_launch_but_not_a_day_or_a_release() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("msaa-limit.json");
        LimitFile::open(path.clone()).remember(2160, 120, 2);
        let after = |change: fn(&mut Limit)| {
            let mut file = LimitFile::open(path.clone());
            change(file.limit.as_mut().unwrap());
            file.most_samples(2160, 120)
        };
        assert_eq!(after(|limit| limit.found -= Duration::from_secs(23 * 3600)), Some(2));
        assert_eq!(after(|limit| limit.found -= Duration::from_secs(25 * 3600)), None);
        assert_eq!(after(|limit| limit.found += Duration::from_secs(3600)), None);
        assert_eq!(after(|limit| limit.release = "0.0.9".into()), None);
        assert_eq!(after(|limit| limit.hertz = 90), None);

        std::fs::write(&path, r#"{"eye_width":2160,"hertz":120,"samples":0}"#).unwrap();
        assert_eq!(LimitFile::open(path).most_samples(2160, 120), None, "release 0.1.0 wrote that");
    }
}
