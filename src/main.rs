use std::process::ExitCode;

fn main() -> ExitCode {
    match wipeout_vr::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("wipeout-vr: {error:#}");
            ExitCode::FAILURE
        }
    }
}
