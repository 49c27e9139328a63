//! A stand-in headset: a real sshd on loopback, with a home of its own and stand-ins for Valve's tools.

use std::fs;
use std::io::{self, Read};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;

use tempfile::TempDir;
use test_support::checkout;
use test_support::making::{Files, read_files, tool, write_files};
use test_support::wait_until;

/// Whatever a shell might take for more than text.
pub const AWKWARD: &str = "it's \"a\" $(name) `x`; *";
pub const GAME: &str = "devkit-game/WipEoutVR";
pub const USER: &str = ".local/share/WipEoutVR";
const VALVE_TOOLS: [&str; 4] = [
    "steamos-prepare-upload",
    "steam-client-create-shortcut",
    "steam-devkit-rpc",
    "steamos-delete",
];

pub struct Headset {
    pub home: PathBuf,
    /// A folder on the player's computer, in which deploy runs.
    pub desk: PathBuf,
    _folder: TempDir,
    port: u16,
}

impl Headset {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        let home = at(&format!("home {AWKWARD}"));
        let desk = at(&format!("desk {AWKWARD}"));
        let stand_in = include_bytes!("stand-ins/devkit-tool").to_vec();
        write_files(
            &home.join("devkit-utils"),
            &VALVE_TOOLS.map(|name| (name.into(), stand_in.clone())).into(),
        );
        symlink(test_support::program(), home.join("real-game")).unwrap();
        symlink(&home, at("home")).unwrap();
        fs::create_dir(&desk).unwrap();
        for key in ["host-key", "user-key"] {
            tool(
                Command::new("ssh-keygen")
                    .args(["-q", "-t", "ed25519", "-N", "", "-f"])
                    .arg(at(key)),
            );
        }
        let here = folder.path().display();
        // The forced command keeps every session inside the stand-in's home.
        let server = format!(
            "HostKey {here}/host-key\nAuthorizedKeysFile {here}/user-key.pub\nStrictModes no\nPasswordAuthentication no\nUsePAM no\n\
             ForceCommand cd -P {here}/home && HOME=$PWD PATH=/usr/bin:/usr/sbin:/bin exec bash -c \"$SSH_ORIGINAL_COMMAND\"\n"
        );
        let client = format!(
            "HostName 127.0.0.1\nIdentityFile {here}/user-key\nIdentitiesOnly yes\nIdentityAgent none\nBatchMode yes\nKexAlgorithms curve25519-sha256\n\
             UserKnownHostsFile {here}/known-hosts\nStrictHostKeyChecking accept-new\nLogLevel ERROR\n"
        );
        fs::write(at("sshd_config"), server).unwrap();
        fs::write(desk.join("ssh config"), client).unwrap();
        // Only root's sshd needs this folder, and only root can make it.
        drop(fs::create_dir_all("/run/sshd"));
        let port = listen(serve(at("sshd_config")));
        Self { home, desk, _folder: folder, port }
    }

    /// A port that reaches the headset, and drops each connection after this many bytes from the computer.
    pub fn failing_port(&self, bytes: u64) -> String {
        let port = self.port;
        let relay = move |near: TcpStream| {
            let far = TcpStream::connect(("127.0.0.1", port)).unwrap();
            thread::scope(|scope| {
                scope.spawn(|| io::copy(&mut &far, &mut &near));
                drop(io::copy(&mut (&near).take(bytes), &mut &far));
                drop([&near, &far].map(|stream| stream.shutdown(Shutdown::Both)));
            });
        };
        listen(relay).to_string()
    }

    /// Runs a deploy script, and returns all that it printed as a success or a failure.
    pub fn run(&self, script: &Path, options: &[&str]) -> Result<String, String> {
        let user = String::from_utf8(tool(Command::new("id").arg("-un"))).unwrap();
        let mut deploy = Command::new("dash");
        deploy
            .current_dir(&self.desk)
            .env("FRAME_HOST", format!("{}@127.0.0.1", user.trim()))
            .arg(script);
        let output = deploy
            .args(["--ssh-config", "ssh config", "--port", &self.port.to_string()])
            .args(options)
            .output()
            .unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(!text.contains("SECRET-TOKEN"), "{text}");
        if output.status.success() { Ok(text) } else { Err(text) }
    }

    #[track_caller]
    pub fn deploy(&self, options: &[&str]) -> String {
        self.run(&checkout().join("steam-frame/deploy.sh"), options).unwrap()
    }

    /// Checks that deploy fails, naming `cause`, and changes no file.
    #[track_caller]
    pub fn refuses(&self, options: &[&str], cause: &str) {
        let before = self.files("");
        let error = self.run(&checkout().join("steam-frame/deploy.sh"), options).unwrap_err();
        assert!(error.contains(cause), "{error}");
        wait_until(|| self.files("") == before);
    }

    /// Makes a package of the real scripts and a stand-in game, as a folder and as `NAME.tar.gz`.
    pub fn package(&self, name: &str, game: &str) -> Files {
        let folder = self.desk.join(name).join("WipEoutVR");
        let mut random = fastrand::Rng::with_seed(1);
        let mut files = read_files(&checkout().join("steam-frame"));
        files.insert("wipeout-vr".into(), format!("{game}\n# {name}\n").into());
        files.insert("bulk".into(), (0..300_000).map(|_| random.u8(..)).collect());
        write_files(&folder, &files);
        fs::set_permissions(folder.join("wipeout-vr"), fs::Permissions::from_mode(0o755)).unwrap();
        let checksums = tool(Command::new("sha256sum").current_dir(&folder).args(files.keys()));
        fs::write(folder.join("SHA256SUMS"), checksums).unwrap();
        tool(Command::new("tar").current_dir(self.desk.join(name)).args([
            "-czf",
            &format!("../{name}.tar.gz"),
            "WipEoutVR",
        ]));
        read_files(&folder)
    }

    /// The files under a folder of the home, but for the stand-ins' own.
    pub fn files(&self, folder: &str) -> Files {
        let mut files = Files::new();
        for part in ["devkit-game", ".local"] {
            files.extend(test_support::making::under(part, read_files(&self.home.join(part))));
        }
        let inside = |(path, bytes): (String, _)| {
            Some((path.strip_prefix(folder)?.trim_start_matches('/').to_owned(), bytes))
        };
        files.into_iter().filter_map(inside).collect()
    }

    pub fn text(&self, path: &str) -> String {
        fs::read_to_string(self.home.join(path)).unwrap_or_default()
    }

    pub fn registrations(&self) -> usize {
        self.text("steam-calls").matches("create-shortcut").count()
    }
}

/// Starts sshd on a connection, as inetd would, so that no server outlives a test.
fn serve(config: PathBuf) -> impl Fn(TcpStream) + Send + 'static {
    move |stream| {
        let socket = || Stdio::from(OwnedFd::from(stream.try_clone().unwrap()));
        let mut sshd = Command::new("/usr/sbin/sshd");
        sshd.args(["-i", "-q", "-f"])
            .arg(&config)
            .stdin(socket())
            .stdout(socket())
            .status()
            .expect("install openssh-server");
    }
}

fn listen(handle: impl Fn(TcpStream) + Send + 'static) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || listener.incoming().flatten().for_each(handle));
    port
}
