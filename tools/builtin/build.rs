//! Generates the pack and lists its files for embedding.

use pack_generator::{Descriptions, generate};
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const DEFLATE_LEVEL: u8 = 6;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let mut table = String::new();
    for (path, bytes) in generate(Descriptions::Builtin).map_err(|error| error.to_string())? {
        // Music hardly shrinks, and as it is it plays without being copied.
        let (fetch, stored) = if path.ends_with(".qoa") {
            ("Bytes::Borrowed", bytes)
        } else {
            ("inflated", miniz_oxide::deflate::compress_to_vec(&bytes, DEFLATE_LEVEL))
        };
        let name = path.replace('/', "-");
        fs::write(folder.join(&name), stored)?;
        table += &format!("({path:?}, || {fetch}(include_bytes!({name:?}))),\n");
    }
    Ok(fs::write(folder.join("files.rs"), format!("&[\n{table}]"))?)
}
