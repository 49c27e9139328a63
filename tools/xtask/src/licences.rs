//! The licences of the code that is linked into the binary.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Context;
use serde_json::Value;
use walkdir::WalkDir;

use crate::arch::Arch;
use crate::{output, root};

const FILE_PREFIXES: [&str; 6] =
    ["licen", "copying", "copyright", "notice", "unlicense", "mit.txt"];

/// A list of the libraries, then each licence text once, with those that it covers.
pub fn collect(arch: Arch) -> anyhow::Result<String> {
    let cargo = |arguments: &[&str]| {
        output(
            Command::new("cargo")
                .current_dir(root())
                .args(arguments)
                .args(["--locked", "--features=self-contained"]),
        )
    };
    let linked = cargo(&[
        "tree",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        "--target",
        arch.triple(),
    ])?;
    let linked: BTreeSet<_> = linked.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata: Value = serde_json::from_str(&cargo(&[
        "metadata",
        "--format-version=1",
        "--filter-platform",
        arch.triple(),
    ])?)?;

    let mut list = String::from(
        "wipeout-vr contains these libraries.\n\nThe Rust standard library: MIT OR Apache-2.0\n",
    );
    let mut texts = BTreeMap::<String, BTreeSet<String>>::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if package["source"].is_null() || !linked.contains(name.as_str()) {
            continue;
        }
        list += format!("{name}: {} {}", field("license"), field("repository")).trim_end();
        list += "\n";
        // The whole folder, since SDL and the OpenXR loader are inside their crates.
        let folder =
            Path::new(field("manifest_path")).parent().context("a manifest has no folder")?;
        for entry in WalkDir::new(folder) {
            let entry = entry?;
            let file_name = entry.file_name().to_string_lossy().to_lowercase();
            if entry.file_type().is_file()
                && FILE_PREFIXES.iter().any(|prefix| file_name.starts_with(prefix))
            {
                let text = String::from_utf8_lossy(&fs::read(entry.path())?).trim().to_owned();
                let owner = format!("{name} ({})", entry.path().strip_prefix(folder)?.display());
                texts.entry(text).or_default().insert(owner);
            }
        }
    }
    for (text, owners) in texts {
        list += &format!("\n{:=<80}\n{}\n\n{text}\n", "", Vec::from_iter(owners).join("\n"));
    }
    Ok(list)
}
