//! What SteamVR does only for its own tool: closing the dashboard over a title that is not from the store, and
//! setting a title's refresh rate.

mod vrcmd;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::Session;

/// Every session is visible for a moment on its way to the focus.
const FIRST_TRY_AFTER: Duration = Duration::from_millis(500);
const BETWEEN_TRIES: Duration = Duration::from_secs(2);
const DASHBOARD_TRIES: u32 = 3;

/// One for a whole launch, however many sessions that has. The tool runs on a thread, once at a time.
pub struct SteamVr {
    /// Names the title and the rate that were last set, so that a later choice in SteamVR itself stands.
    rate_file: PathBuf,
    /// The rate that this launch has seen to.
    rate: Option<u32>,
    dashboard_tries_left: u32,
    next_dashboard_try: Option<Instant>,
    job: Option<JoinHandle<io::Result<()>>>,
    stop: Arc<AtomicBool>,
}

impl SteamVr {
    pub fn new(rate_file: PathBuf) -> SteamVr {
        SteamVr {
            rate_file,
            rate: None,
            dashboard_tries_left: DASHBOARD_TRIES,
            next_dashboard_try: None,
            job: None,
            stop: Arc::default(),
        }
    }

    /// Whether the active runtime is the Steam Frame's own. This is known before it is asked, and while it is down.
    pub fn is_on_frame() -> bool {
        vrcmd::runtime_folder().is_some_and(|folder| folder.ends_with("linuxarm64"))
    }

    /// SteamVR reads a title's rate when the title connects, so this comes before that, and waits for the tool.
    pub fn set_rate_before_connecting(&mut self, rate: u32) {
        self.rate = set_rate(&self.rate_file, rate, &self.stop).is_ok().then_some(rate);
    }

    /// For every turn of the frame loop. It never waits.
    pub fn follow(&mut self, session: &Session, rate: u32) {
        let outcome = self.job.take_if(|job| job.is_finished()).map(JoinHandle::join);
        let has_no_tool =
            matches!(outcome, Some(Ok(Err(error))) if error.kind() == io::ErrorKind::NotFound);
        // Once the title has had the focus, a dashboard is the player's.
        if session.has_focus() || has_no_tool {
            self.dashboard_tries_left = 0;
        }
        if self.job.is_some() {
            return;
        }
        if self.is_time_to_hide_dashboard(session) {
            self.dashboard_tries_left -= 1;
            self.next_dashboard_try = Some(Instant::now() + BETWEEN_TRIES);
            self.start(|stop| vrcmd::run(&["--hidedashboard"], stop));
        } else if self.rate != Some(rate) && session.is_steam_frame() {
            self.rate = Some(rate);
            let file = self.rate_file.clone();
            self.start(move |stop| set_rate(&file, rate, stop));
        }
    }

    fn is_time_to_hide_dashboard(&mut self, session: &Session) -> bool {
        if self.dashboard_tries_left == 0 || !session.is_only_visible() {
            return false;
        }
        let now = Instant::now();
        now >= *self.next_dashboard_try.get_or_insert(now + FIRST_TRY_AFTER)
    }

    fn start(&mut self, job: impl FnOnce(&AtomicBool) -> io::Result<()> + Send + 'static) {
        let stop = self.stop.clone();
        self.job = Some(std::thread::spawn(move || job(&stop)));
    }
}

impl Drop for SteamVr {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // A panic there is already in the log.
        let _ = self.job.take().map(JoinHandle::join);
    }
}

/// Does nothing if this rate is the one that was last set for this title.
fn set_rate(file: &Path, rate: u32, stop: &AtomicBool) -> io::Result<()> {
    let Some(title) = std::env::var("SteamAppId").ok().and_then(|id| id.parse::<u64>().ok()) else {
        log::info!(
            "[vr] refresh rate: Steam did not start the game, so SteamVR has no rate for it"
        );
        return Ok(());
    };
    let key = format!("steam.app.{title}.preferredRefreshRate");
    let rate = rate.to_string();
    let line = format!("{key} {rate}\n");
    if std::fs::read_to_string(file).is_ok_and(|last| last == line) {
        return Ok(());
    }
    vrcmd::run(&["--set-settings-float", &key, &rate], stop)?;
    // If this is lost or cut short, the worst is that the rate is set again.
    let folder = file.parent().unwrap_or(file);
    if let Err(error) = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(file, line)) {
        log::warn!("[vr] cannot write {}: {error}", file.display());
    }
    Ok(())
}
