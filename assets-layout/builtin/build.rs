//! Generates the pack and lists its files for embedding.

#[path = "src/differences.rs"]
mod differences;

use differences::{Direction, rewrite};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use pack_generator::{Descriptions, generate};
use rayon::prelude::*;
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let files = generate(Descriptions::Builtin).map_err(|error| error.to_string())?;
    let rows: String = Vec::from_iter(files)
        .par_iter()
        .map(|(path, bytes)| store(&folder, path, bytes))
        .collect::<io::Result<_>>()?;
    Ok(fs::write(folder.join("files.rs"), format!("&[\n{rows}]"))?)
}

/// Puts one file into `folder` as it will be embedded, and returns its row of `FILES`.
fn store(folder: &Path, path: &str, bytes: &[u8]) -> io::Result<String> {
    let name = path.replace('/', "-");
    let target = folder.join(&name);
    let fetch = if path.ends_with(".qoa") {
        // Music hardly shrinks, and as it is it plays without being copied.
        fs::write(target, bytes)?;
        "Bytes::Borrowed"
    } else if path.ends_with(".prm") {
        compress_if_changed(&target, &rewrite(bytes, Direction::Encode))?;
        "unpacked_models"
    } else {
        compress_if_changed(&target, bytes)?;
        "unpacked"
    };
    Ok(format!("({path:?}, || {fetch}(include_bytes!({name:?}))),\n"))
}

/// Compressing takes longer than generating, and most edits that run this script again change no file.
fn compress_if_changed(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    // The options are in this script.
    include_str!("build.rs").hash(&mut hasher);
    let hash = hasher.finish().to_le_bytes();
    let hash_file = target.with_added_extension("hash");
    if target.exists() && fs::read(&hash_file).is_ok_and(|old| old == hash) {
        return Ok(());
    }
    // An interrupted build must not leave the old hash beside new bytes.
    fs::write(&hash_file, [])?;
    fs::write(target, compress(bytes)?)?;
    fs::write(hash_file, hash)
}

fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    // The formats' records are multiples of four bytes, which the position bits exploit.
    let options =
        LzmaOptions { dict_size: 1 << 21, lc: 2, lp: 2, pb: 2, ..LzmaOptions::with_preset(6) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    writer.finish()
}
