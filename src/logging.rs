//! The log: plain lines on standard error, with repeats throttled.

use std::collections::HashMap;
use std::io::Write;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use log::{Level, Log, Metadata, Record};

/// The sound decoder's remarks mean nothing to a player, and its failures are logged with the file's name.
const DEFAULT_FILTER: &str = "info,symphonia=off";

/// Installs the logger, sends panics to it, and logs the version. `RUST_LOG` chooses the level.
pub fn start() {
    let output =
        env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(DEFAULT_FILTER))
            .format(|line, record| writeln!(line, "{}", record.args()))
            .build();
    log::set_max_level(output.filter());
    if log::set_boxed_logger(Box::new(Throttled { output, repeats: Mutex::default() })).is_err() {
        return;
    }
    std::panic::set_hook(Box::new(|panic| {
        let thread = std::thread::current();
        log::error!("thread '{}' {panic}", thread.name().unwrap_or("unnamed"));
        let backtrace = std::backtrace::Backtrace::capture();
        if backtrace.status() == std::backtrace::BacktraceStatus::Captured {
            log::error!("{backtrace}");
        }
    }));
    log::info!("wipeout-vr {} ({})", env!("CARGO_PKG_VERSION"), env!("WIPEOUT_VR_COMMIT"));
}

struct Throttled {
    output: env_logger::Logger,
    repeats: Mutex<Repeats>,
}

impl Log for Throttled {
    fn enabled(&self, metadata: &Metadata) -> bool {
        self.output.enabled(metadata)
    }

    fn log(&self, record: &Record) {
        if !self.output.matches(record) {
            return;
        }
        let message = record.args().to_string();
        // Errors always get through, and so does what was asked for: timing lines and the levels below info.
        if !matches!(record.level(), Level::Warn | Level::Info) || message.starts_with("[vr-perf]")
        {
            return self.output.log(record);
        }
        let verdict = self
            .repeats
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .judge(&message, Instant::now());
        match verdict {
            Verdict::Show => self.output.log(record),
            Verdict::ShowCounted(count) => self.output.log(
                &Record::builder()
                    .metadata(record.metadata().clone())
                    .args(format_args!("{message} ({count} times so far)"))
                    .build(),
            ),
            Verdict::Hold => {}
        }
    }

    fn flush(&self) {
        self.output.flush();
    }
}

/// How often one message shows before it is throttled.
const FREE_REPEATS: u64 = 5;
/// How long a throttled message is held at first. The time doubles whenever it shows.
const FIRST_HOLD: Duration = Duration::from_secs(10);
/// How many messages are remembered. Past that, the count of each starts again.
const MOST_MESSAGES: usize = 512;

#[derive(Default)]
struct Repeats(HashMap<String, Repeat>);

struct Repeat {
    count: u64,
    shown: Instant,
    hold: Duration,
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Show,
    ShowCounted(u64),
    Hold,
}

impl Repeats {
    fn judge(&mut self, message: &str, now: Instant) -> Verdict {
        let Some(repeat) = self.0.get_mut(message) else {
            if self.0.len() == MOST_MESSAGES {
                self.0.clear();
            }
            self.0.insert(message.into(), Repeat { count: 1, shown: now, hold: FIRST_HOLD });
            return Verdict::Show;
        };
        repeat.count += 1;
        if repeat.count <= FREE_REPEATS {
            repeat.shown = now;
            Verdict::Show
        } else if now - repeat.shown >= repeat.hold {
            repeat.shown = now;
            repeat.hold *= 2;
            Verdict::ShowCounted(repeat.count)
        } else {
            Verdict::Hold
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_in_every_frame_of_an_hour_takes_a_few_lines_and_hides_no_news() {
        let mut repeats = Repeats::default();
        let start = Instant::now();
        let at = |frame: u32| start + Duration::from_secs(1) * frame / 120;
        let verdicts =
            (0..120 * 3600).map(|frame| repeats.judge("image wait timed out", at(frame)));
        let shown: Vec<_> = verdicts.filter(|verdict| *verdict != Verdict::Hold).collect();
        assert_eq!(shown.len(), 13);
        assert_eq!(shown[5], Verdict::ShowCounted(1205));
        assert_eq!(repeats.judge("session lost", at(120 * 3600)), Verdict::Show);
    }

    #[test]
    fn memory_is_bounded() {
        let mut repeats = Repeats::default();
        for number in 0..10 * MOST_MESSAGES {
            assert_eq!(repeats.judge(&number.to_string(), Instant::now()), Verdict::Show);
        }
        assert!(repeats.0.len() <= MOST_MESSAGES);
    }
}
