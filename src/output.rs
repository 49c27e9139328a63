//! Standard output, which may be cut short, as by `| head -1`.

use std::fmt::Arguments;
use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;

use anyhow::bail;

static FIRST_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// As `println!`, which panics when it cannot write. The command goes on, so its work and its exit status are the same.
macro_rules! say {
    ($($format:tt)*) => {
        $crate::output::write_line(format_args!($($format)*))
    };
}
pub(crate) use say;

pub fn write_line(line: Arguments) {
    if let Err(error) = writeln!(io::stdout(), "{line}") {
        FIRST_FAILURE.get_or_init(|| error);
    }
}

/// Fails if something that was said is lost, unless its reader had simply had enough.
pub fn check() -> anyhow::Result<()> {
    match FIRST_FAILURE.get() {
        Some(error) if error.kind() != ErrorKind::BrokenPipe => {
            bail!("the output cannot be written ({error}); send it somewhere with room")
        }
        _ => Ok(()),
    }
}
