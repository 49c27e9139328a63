//! Generates the pack and lists its files for embedding.

#[path = "src/differences.rs"]
mod differences;

use differences::{Direction, rewrite};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use pack_generator::{Descriptions, generate};
use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let mut table = String::new();
    for (path, bytes) in generate(Descriptions::Builtin).map_err(|error| error.to_string())? {
        // Music hardly shrinks, and as it is it plays without being copied.
        let (fetch, stored) = if path.ends_with(".qoa") {
            ("Bytes::Borrowed", bytes)
        } else if path.ends_with(".prm") {
            ("unpacked_models", packed(&rewrite(&bytes, Direction::Take))?)
        } else {
            ("unpacked", packed(&bytes)?)
        };
        let name = path.replace('/', "-");
        fs::write(folder.join(&name), stored)?;
        table += &format!("({path:?}, || {fetch}(include_bytes!({name:?}))),\n");
    }
    Ok(fs::write(folder.join("files.rs"), format!("&[\n{table}]"))?)
}

fn packed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    // The formats' records are multiples of four bytes, which the position bits exploit.
    let options =
        LzmaOptions { dict_size: 1 << 21, lc: 2, lp: 2, pb: 2, ..LzmaOptions::with_preset(6) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    writer.finish()
}
