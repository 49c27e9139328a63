//! Assembles `WipEoutVR/` and its tarball.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Context;

use crate::arch::Arch;
use crate::{build, inspect, licences, output, root, run};

const FOLDER: &str = "WipEoutVR";
/// Files of the checkout that go into the package, under their own names.
const COPIED_FILES: [&str; 6] = [
    "steam-frame/LAUNCH-STEAM-FRAME.sh",
    "steam-frame/deploy.sh",
    "steam-frame/device.sh",
    "steam-frame/first-wear.sh",
    "docs/install.md",
    "docs/disc.md",
];

/// Returns the tarball's path.
pub fn make(arch: Arch) -> anyhow::Result<PathBuf> {
    let packages = root().join("target/package");
    let work = packages.join(arch.name());
    let binary = build::binary(arch, &work.join("build"))?;
    inspect::require_portable(&binary)?;

    let folder = work.join(FOLDER);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    let mut names = vec!["THIRD-PARTY-LICENCES.txt".into()];
    fs::write(folder.join(&names[0]), licences::collect(arch)?)?;
    for file in COPIED_FILES.map(|file| root().join(file)).into_iter().chain([binary]) {
        let name = file.file_name().context("a file has no name")?;
        fs::copy(&file, folder.join(name))
            .with_context(|| format!("{} cannot be copied", file.display()))?;
        names.push(name.to_owned());
    }
    fs::write(
        folder.join("SHA256SUMS"),
        output(Command::new("sha256sum").current_dir(&folder).args(names))?,
    )?;

    let name = format!("wipeout-vr-{}.tar.gz", arch.name());
    let tarball = packages.join(&name);
    let anonymous = ["--sort=name", "--owner=0", "--group=0", "--numeric-owner"];
    run(Command::new("tar")
        .current_dir(&work)
        .args(anonymous)
        .arg("-czf")
        .arg(&tarball)
        .arg(FOLDER))?;
    let checksum = output(Command::new("sha256sum").current_dir(&packages).arg(&name))?;
    fs::write(packages.join(name + ".sha256"), checksum)?;
    Ok(tarball)
}
