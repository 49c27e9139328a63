//! Writing files whole, and away from the frame's thread.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::thread::JoinHandle;

use atomic_write_file::AtomicWriteFile;

/// Writes a file, and any folder that it lacks, so that a crash or a power cut leaves the old contents or the new.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Runs jobs on another thread, in order. Dropping it waits for them.
#[derive(Default)]
pub struct Writer {
    last_job: Option<JoinHandle<()>>,
}

impl Writer {
    /// Returns at once.
    pub fn start(&mut self, job: impl FnOnce() + Send + 'static) {
        let earlier = Self { last_job: self.last_job.take() };
        self.last_job = Some(std::thread::spawn(move || {
            drop(earlier);
            job();
        }));
    }

    /// Whether any job has yet to end.
    pub fn is_busy(&self) -> bool {
        self.last_job.as_ref().is_some_and(|job| !job.is_finished())
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some(job) = self.last_job.take() {
            // A panic there is already in the log.
            let _ = job.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn jobs_run_in_order_and_are_waited_for() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/file");
        let write = |text: &'static str| {
            let path = path.clone();
            move || replace_file(&path, text.as_bytes()).unwrap()
        };
        let (release, released) = mpsc::channel();
        let mut writer = Writer::default();
        writer.start(move || released.recv().unwrap());
        writer.start(write("first"));
        writer.start(write("second"));
        assert!(writer.is_busy() && !path.exists());
        release.send(()).unwrap();
        drop(writer);
        assert_eq!(fs::read_to_string(&path).unwrap(), "second");
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    }
}
