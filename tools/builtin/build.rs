//! Lists the test data's files for embedding.

use std::path::Path;
use std::{env, fs};

fn list(root: &Path, folder: &Path, table: &mut String) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            list(root, &path, table);
        } else {
            *table += &format!("({:?}, include_bytes!({path:?})),\n", path.strip_prefix(root).unwrap());
        }
    }
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data");
    let mut table = String::new();
    list(&root, &root.join("wipeout"), &mut table);
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("files.rs"), format!("&[{table}]")).unwrap();
}
