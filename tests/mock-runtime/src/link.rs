//! The test's end of the conversation.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::{Turn, World};

/// Names the folder that holds the socket and receives captured pixels.
pub(crate) const FOLDER_VARIABLE: &str = "MOCK_RUNTIME_FOLDER";
pub(crate) const SOCKET_NAME: &str = "socket";
/// A game that is silent for this long has hung, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(120);
const GLANCE: Duration = Duration::from_millis(20);

/// Serves one game process.
pub struct Link {
    folder: PathBuf,
    listener: UnixListener,
    stream: Option<BufReader<UnixStream>>,
    is_games_turn: bool,
}

impl Link {
    /// Writes the runtime's manifest into `folder`, and listens there.
    pub fn new(folder: &Path) -> Link {
        let listener = UnixListener::bind(folder.join(SOCKET_NAME)).unwrap();
        listener.set_nonblocking(true).unwrap();
        let link = Link { folder: folder.into(), listener, stream: None, is_games_turn: false };
        link.install("linux64");
        link
    }

    /// Makes the manifest name a library in a folder of this name, as SteamVR's does, and returns that folder.
    pub fn install(&self, platform: &str) -> PathBuf {
        let library = Path::new("bin").join(platform).join("runtime.so");
        let path = self.folder.join(&library);
        if !path.exists() {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::os::unix::fs::symlink(Link::library(), &path).unwrap();
        }
        let manifest = serde_json::json!({"file_format_version": "1.0.0", "runtime": {"library_path": library}});
        std::fs::write(self.folder.join("runtime.json"), manifest.to_string()).unwrap();
        path.parent().unwrap().into()
    }

    /// Leaves the game without any runtime, until the next [`install`](Link::install).
    pub fn uninstall(&self) {
        std::fs::remove_file(self.folder.join("runtime.json")).unwrap();
    }

    /// Cargo builds it beside the tests that depend on this crate.
    pub fn library() -> PathBuf {
        let library = std::env::current_exe().unwrap().with_file_name("libmock_runtime.so");
        assert!(library.exists(), "{} was not built", library.display());
        library
    }

    /// The environment that makes a game use this runtime.
    pub fn variables(&self) -> [(&'static str, OsString); 2] {
        [
            ("XR_RUNTIME_JSON", self.folder.join("runtime.json").into()),
            (FOLDER_VARIABLE, self.folder.clone().into()),
        ]
    }

    /// Lets the game run in `world` until its next turn. None if it ends, or falls silent and `may_come` turns false.
    pub fn turn(&mut self, world: &World, mut may_come: impl FnMut() -> bool) -> Option<Turn> {
        let start = Instant::now();
        let mut keep_waiting = || {
            assert!(start.elapsed() < PATIENCE, "the game has hung");
            may_come().then_some(())
        };
        while self.stream.is_none() {
            std::thread::sleep(GLANCE);
            match self.listener.accept() {
                Ok((stream, _)) => {
                    stream.set_read_timeout(Some(GLANCE)).unwrap();
                    self.stream = Some(BufReader::new(stream));
                }
                Err(_) => keep_waiting()?,
            }
        }
        let stream = self.stream.as_mut()?;
        if !self.is_games_turn {
            self.is_games_turn = true;
            stream
                .get_mut()
                .write_all((serde_json::to_string(world).unwrap() + "\n").as_bytes())
                .ok()?;
        }
        let mut line = Vec::new();
        while stream
            .read_until(b'\n', &mut line)
            .is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
        {
            keep_waiting()?;
        }
        self.is_games_turn = false;
        serde_json::from_slice(&line).ok()
    }
}
