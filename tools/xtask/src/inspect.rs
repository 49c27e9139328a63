//! Checks that a binary will start on a device that has only glibc 2.35, libstdc++, GL and X11.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};

use crate::{build, output};

const MAX_BYTES: usize = 30_000_000;
/// The newest symbol versions that may be needed: those of a system with glibc 2.35.
const NEWEST_VERSIONS: [(&str, &[u32]); 2] = [("GLIBC_", &[2, 35]), ("GLIBCXX_", &[3, 4, 30])];
const PRESENT_LIBRARIES: [&str; 11] = [
    "ld-linux-aarch64.so.1",
    "ld-linux-x86-64.so.2",
    "libc.so.6",
    "libdl.so.2",
    "libgcc_s.so.1",
    "libGL.so.1",
    "libm.so.6",
    "libpthread.so.0",
    "librt.so.1",
    "libstdc++.so.6",
    "libX11.so.6",
];
/// SDL silently drops a driver whose headers it cannot find. Each leaves a function's name in the binary.
const SDL_DRIVERS: [(&str, &str); 4] = [
    ("X11", "XOpenDisplay"),
    ("GLX", "glXCreateContext"),
    ("PulseAudio", "pa_stream_new"),
    ("ALSA", "snd_pcm_open"),
];

/// Fails with every reason why the binary cannot be shipped.
pub fn require_portable(binary: &Path) -> anyhow::Result<()> {
    let bytes = fs::read(binary).with_context(|| format!("{} cannot be read", binary.display()))?;
    let headers = output(
        Command::new("readelf").env("LC_ALL", "C").args(["-W", "--dynamic", "-V"]).arg(binary),
    )?;
    let folders: Vec<_> =
        build::builder_paths().iter().map(|(path, _)| format!("{}/", path.display())).collect();
    let mut faults = faults(&headers, &String::from_utf8_lossy(&bytes), &folders);
    if bytes.len() >= MAX_BYTES {
        faults.push(format!("it has {} bytes, and must stay under {MAX_BYTES}", bytes.len()));
    }
    ensure!(faults.is_empty(), "{} cannot be shipped: {}", binary.display(), faults.join("; "));
    Ok(())
}

/// `headers` is what `readelf` prints, and `contents` the binary itself.
fn faults(headers: &str, contents: &str, builder_folders: &[String]) -> Vec<String> {
    let mut faults = Vec::new();
    for line in headers.lines() {
        if line.contains("(NEEDED)")
            && let Some(library) = line.split(['[', ']']).nth(1)
            && !PRESENT_LIBRARIES.contains(&library)
        {
            faults.push(format!("it needs {library}, which the device may lack"));
        }
        if let Some(version) =
            line.split_once("Name: ").and_then(|(_, rest)| rest.split(' ').next())
            && is_too_new(version)
        {
            faults.push(format!("it needs {version}, so build it on an older system"));
        }
    }
    for (driver, _) in SDL_DRIVERS.iter().filter(|(_, function)| !contents.contains(function)) {
        faults.push(format!("its SDL has no {driver} driver"));
    }
    for folder in builder_folders.iter().filter(|folder| contents.contains(*folder)) {
        faults.push(format!("it holds the builder's path {folder}"));
    }
    faults
}

fn is_too_new(version: &str) -> bool {
    NEWEST_VERSIONS.iter().any(|(prefix, newest)| {
        // A name such as GLIBC_ABI_DT_RELR is newer than any that is allowed.
        let numbers = |rest: &str| {
            rest.split('.').map(|part| part.parse().unwrap_or(u32::MAX)).collect::<Vec<_>>()
        };
        version.strip_prefix(prefix).is_some_and(|rest| numbers(rest).as_slice() > *newest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADERS: &str = " 0x01 (NEEDED)  Shared library: [libc.so.6]\n  0x0010:   Name: GLIBC_2.35  Flags: none  Version: 2\n  \
                           0x0020:   Name: GLIBC_2.4  Flags: none  Version: 3\n";
    const CONTENTS: &str =
        "XOpenDisplay\0glXCreateContext\0pa_stream_new\0snd_pcm_open\0cargo/registry";

    #[test]
    fn each_fault_is_named_and_a_good_binary_has_none() {
        let check = |from: &str, to: &str| {
            faults(&HEADERS.replace(from, to), &CONTENTS.replace(from, to), &["/home/me/".into()])
                .join("; ")
        };
        assert_eq!(check("libc.so.6", "libm.so.6"), "");
        assert_eq!(
            check("libc.so.6", "libSDL2-2.0.so.0"),
            "it needs libSDL2-2.0.so.0, which the device may lack"
        );
        assert_eq!(check("2.35", "2.36"), "it needs GLIBC_2.36, so build it on an older system");
        assert!(check("_2.35", "XX_3.4.32").contains("GLIBCXX_3.4.32"));
        assert!(check("2.35", "ABI_DT_RELR").contains("GLIBC_ABI_DT_RELR"));
        assert_eq!(check("XOpenDisplay", ""), "its SDL has no X11 driver");
        assert_eq!(check("pa_stream_new", ""), "its SDL has no PulseAudio driver");
        assert_eq!(check("cargo/", "/home/me/.cargo/"), "it holds the builder's path /home/me/");
    }

    #[test]
    fn an_ordinary_program_is_refused() {
        let error = require_portable(Path::new("/bin/bash")).unwrap_err().to_string();
        assert!(error.contains("needs libtinfo") && error.contains("no ALSA driver"), "{error}");
    }
}
