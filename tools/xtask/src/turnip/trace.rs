//! Reads what Turnip says of its passes and shaders.

use anyhow::{Context, Result};

/// A render pass.
#[derive(Debug, PartialEq)]
pub struct Pass {
    pub width: u32,
    pub height: u32,
    /// The bytes a pixel that it loads, before compression.
    pub loaded: u32,
    /// Likewise, those that it stores.
    pub stored: u32,
    /// A load that `loaded` leaves out: of a picture into its samples.
    pub unresolves: bool,
    pub draws: u32,
    pub has_early_depth: bool,
}

/// Every pass of a trace, in order.
pub fn passes(trace: &str) -> Result<Vec<Pass>> {
    let mut passes = Vec::new();
    let mut start = "";
    let mut unresolves = false;
    for line in trace.lines() {
        if line.contains("start_render_pass") {
            start = line;
            unresolves = false;
        } else if line.contains("start_gmem_load") {
            unresolves |= field(line, "force_load")? == "1";
        } else if line.contains("end_render_pass") {
            passes.push(Pass {
                width: field(start, "width")?.parse()?,
                height: field(start, "height")?.parse()?,
                loaded: field(start, "loadCPP")?.parse()?,
                stored: field(start, "storeCPP")?.parse()?,
                unresolves,
                draws: field(line, "drawCount")?.parse()?,
                has_early_depth: field(line, "lrz")?.parse()?,
            });
        }
    }
    Ok(passes)
}

/// Resolves that are not part of a pass, and so read the samples back from memory.
pub fn separate_resolves(trace: &str) -> usize {
    trace.matches("start_resolve_image").count()
}

/// The most instructions of any fragment shader that writes an output of this name.
pub fn instructions(log: &str, output: &str) -> Result<u32> {
    let mut most = None;
    let mut writes_output = false;
    for line in log.lines() {
        writes_output |= line.contains("@store_output") && line.ends_with(output);
        if let Some((before, _)) = line.split_once(" instr,").filter(|_| line.contains("FRAG prog"))
        {
            let count: u32 = before.rsplit(' ').next().unwrap_or_default().parse()?;
            if writes_output {
                most = most.max(Some(count));
            }
            writes_output = false;
        }
    }
    most.with_context(|| format!("no shader in Turnip's log writes {output}"))
}

fn field<'a>(line: &'a str, name: &str) -> Result<&'a str> {
    let value = line.split_once(&format!(" {name}=")).and_then(|(_, rest)| rest.split(',').next());
    value.with_context(|| format!("Turnip's trace has no {name} in: {line}"))
}
