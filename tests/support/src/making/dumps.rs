//! Dumps in formats other than a cue sheet's. Debian has no tool that makes CloneCD or ECM files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{SECTOR_BYTES, Tune, tool};

/// Writes `NAME.ccd`, `NAME.img` and `NAME.sub`, and returns the first.
pub fn clone_cd(folder: &Path, name: &str, data: &[u8], tunes: &[Tune]) -> PathBuf {
    let entry = |number: usize, point: usize, control: u8, start: i64| {
        format!(
            "[Entry {number}]\nSession=1\nPoint={point:#04x}\nADR=0x01\nControl={control:#04x}\nALBA=-150\nPLBA={start}\n"
        )
    };
    let mut image = data.to_vec();
    let mut entries = entry(0, 0xa0, 4, 6750) + &entry(1, 0xa1, 0, 17_850) + &entry(3, 1, 4, 0);
    let mut tracks = String::from("[TRACK 1]\nMODE=2\nINDEX 1=0\n");
    for (track, tune) in (2..).zip(tunes) {
        let gap = image.len() / SECTOR_BYTES;
        let start = gap + tune.gap_sectors;
        entries += &entry(track + 2, track, 0, start as i64);
        tracks += &format!("[TRACK {track}]\nMODE=0\nINDEX 0={gap}\nINDEX 1={start}\n");
        image.extend(tune.with_gap());
    }
    entries += &entry(2, 0xa2, 0, (image.len() / SECTOR_BYTES) as i64);
    let text = format!(
        "[CloneCD]\nVersion=3\n[Disc]\nSessions=1\nDataTracksScrambled=0\n{entries}{tracks}"
    );
    let at = |extension: &str| folder.join(format!("{name}.{extension}"));
    fs::write(at("sub"), vec![0; image.len() / SECTOR_BYTES * 96]).unwrap();
    fs::write(at("img"), image).unwrap();
    fs::write(at("ccd"), text.replace('\n', "\r\n")).unwrap();
    at("ccd")
}

/// A raw image as an ECM file, with zeros for its checksum.
pub fn ecm(image: &[u8]) -> Vec<u8> {
    // Each is a kind, a count and what is stored.
    let mut runs: Vec<(u64, u64, Vec<u8>)> = Vec::new();
    let mut add = |kind: u64, count: u64, stored: &[u8]| match runs.last_mut() {
        Some(run) if run.0 == kind => {
            run.1 += count;
            run.2.extend(stored);
        }
        _ => runs.push((kind, count, stored.into())),
    };
    for sector in image.chunks(SECTOR_BYTES) {
        if !sector.starts_with(&[0, 255, 255, 255]) {
            add(0, sector.len() as u64, sector);
        } else if sector[15] == 1 {
            add(1, 1, &[&sector[12..15], &sector[16..2064]].concat());
        } else {
            add(0, 16, &sector[..16]);
            match sector[18] & 0x20 {
                0 => add(2, 1, &sector[20..2072]),
                _ => add(3, 1, &sector[20..2348]),
            }
        }
    }
    let mut file = b"ECM\0".to_vec();
    for (kind, count, stored) in runs.into_iter().chain([(0, 1 << 32, vec![0; 4])]) {
        let mut rest = (count - 1) >> 5;
        file.push(u8::from(rest > 0) << 7 | ((count - 1) as u8 & 31) << 2 | kind as u8);
        while rest > 0 {
            file.push(u8::from(rest > 127) << 7 | rest as u8 & 127);
            rest >>= 7;
        }
        file.extend(stored);
    }
    file
}

/// Packs what a folder holds, with 7-Zip.
pub fn seven_zip(folder: &Path, archive: &Path) {
    // Debian 12 calls the program 7zz, and later releases 7z.
    let is_installed = |program: &&str| Command::new(program).output().is_ok();
    let program = ["7zz", "7z"].into_iter().find(is_installed).expect("install 7zip");
    tool(Command::new(program).current_dir(folder).args(["a", "-mx1"]).arg(archive).arg("."));
}
