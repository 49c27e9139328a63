//! The test's end of the conversation.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::{Turn, World};

/// Names the folder that holds the socket and receives captured pixels.
pub(crate) const FOLDER_VARIABLE: &str = "MOCK_RUNTIME_FOLDER";
pub(crate) const SOCKET_NAME: &str = "socket";
/// A game that is silent for this long has hung, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(120);

/// Serves one game process.
pub struct Link {
    folder: PathBuf,
    listener: UnixListener,
    stream: Option<BufReader<UnixStream>>,
}

impl Link {
    /// Writes the runtime's manifest into `folder`, and listens there.
    pub fn new(folder: &Path) -> Link {
        // Cargo builds the library beside the tests that depend on this crate.
        let library = std::env::current_exe().unwrap().with_file_name("libmock_runtime.so");
        assert!(library.exists(), "{} was not built", library.display());
        let manifest = serde_json::json!({"file_format_version": "1.0.0", "runtime": {"library_path": library}});
        std::fs::write(folder.join("runtime.json"), manifest.to_string()).unwrap();
        let listener = UnixListener::bind(folder.join(SOCKET_NAME)).unwrap();
        listener.set_nonblocking(true).unwrap();
        Link { folder: folder.into(), listener, stream: None }
    }

    /// The environment that makes a game use this runtime.
    pub fn variables(&self) -> [(&'static str, OsString); 2] {
        [
            ("XR_RUNTIME_JSON", self.folder.join("runtime.json").into()),
            (FOLDER_VARIABLE, self.folder.clone().into()),
        ]
    }

    /// Lets the game run in `world` until its next turn. None once it has ended; `is_alive` tells that before it connects.
    pub fn turn(&mut self, world: &World, is_alive: impl FnMut() -> bool) -> Option<Turn> {
        if self.stream.is_none() {
            self.stream = Some(BufReader::new(self.accept(is_alive)?));
        }
        let stream = self.stream.as_mut()?;
        let mut line = serde_json::to_string(world).unwrap() + "\n";
        stream.get_mut().write_all(line.as_bytes()).ok()?;
        line.clear();
        match stream.read_line(&mut line) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => panic!("the game has hung"),
            _ => serde_json::from_str(&line).ok(),
        }
    }

    fn accept(&self, mut is_alive: impl FnMut() -> bool) -> Option<UnixStream> {
        let start = std::time::Instant::now();
        while is_alive() {
            if let Ok((stream, _)) = self.listener.accept() {
                stream.set_read_timeout(Some(PATIENCE)).unwrap();
                return Some(stream);
            }
            assert!(start.elapsed() < PATIENCE, "the game never opened the runtime");
            std::thread::sleep(Duration::from_millis(5));
        }
        None
    }
}
