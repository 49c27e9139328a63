//! `wipeout-vr simulate`: runs a scenario and prints its trace.

use crate::data;
use anyhow::{Context, Result, anyhow};
use assets_layout::read_at_most;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use wipeout_race::{Course, Scenario, ScenarioError};

#[derive(clap::Args)]
pub struct SimulateArgs {
    /// A scenario, as docs/scenarios.md describes
    #[arg(value_name = "SCENARIO.toml")]
    scenario: PathBuf,
}

pub fn run(args: &SimulateArgs, data: Option<&Path>) -> Result<()> {
    let path = args.scenario.display();
    let bytes = read_at_most(&args.scenario, Scenario::MAX_BYTES as u64)
        .map_err(|cause| anyhow!("{path} cannot be read ({cause}); name a scenario file"))?;
    let text = String::from_utf8(bytes)
        .map_err(|_| anyhow!("{path} is not UTF-8 text; save it as UTF-8"))?;
    let invalid = |cause| anyhow!("{path} cannot be run: {cause}");

    let scenario = Scenario::parse(&text).map_err(invalid)?;
    let (circuit, class) = scenario.course();
    let course = data::open(data)?.road(circuit, class).map(Course::without_scenery)?;
    let mut out = BufWriter::new(io::stdout().lock());
    match scenario.run(course, &mut out).and_then(|()| Ok(out.flush()?)) {
        Err(ScenarioError::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(ScenarioError::Output(error)) => Err(error).context("the trace cannot be written"),
        result => result.map_err(invalid),
    }
}
