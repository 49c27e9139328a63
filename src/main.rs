use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    match wipeout_vr::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // If even this cannot be written, the exit status still tells.
            let _ = writeln!(io::stderr(), "wipeout-vr: {error:#}");
            ExitCode::FAILURE
        }
    }
}
