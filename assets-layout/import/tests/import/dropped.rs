//! What is taken for a disc in the user folder.

use std::fs;

use test_support::making::*;

use crate::{folder_of, marked};

#[test]
fn whatever_looks_like_a_disc_is_found_once_and_nothing_of_the_games_own() {
    let folder = folder_of(&marked(&[
        "b.zip",
        "c.CHD",
        "cache.bin",
        "copy/WIPEOUT/COMMON/ALLSH.PRM",
        "half.iso",
        "mine/wipeout/common/allsh.prm",
        "mine/wipeout/pack.toml",
        "music/album/album.cue",
        "notes/todo.txt",
        "packs/a/wipeout/common/allsh.prm",
        "save.dat",
        "wipeout/common/allsh.prm",
        "WIPEOUT2/TRACK01/TRACK.TRS",
    ]));
    let at = |name: &str| folder.path().join(name);
    let raw = Disc::ntsc().raw();
    multi_file(folder.path(), "a", &raw, &Tune::three());
    single_file(&at("wipEout (USA)"), "a", &raw, &[]);
    clone_cd(folder.path(), "e", &raw, &[]);
    write_files(
        folder.path(),
        &Files::from([
            ("album.cue".into(), b"FILE a.flac WAVE\nTRACK 1 AUDIO\nINDEX 1 0:0:0".into()),
            ("d.img".into(), raw.clone()),
            ("e.cue".into(), b"FILE e.img BINARY\nTRACK 1 MODE2/2352\nINDEX 1 0:0:0".into()),
            ("EBOOT.PBP".into(), b"\0PBP".into()),
            ("f.7z".into(), b"7z\xbc\xaf\x27\x1c".into()),
            ("g.bin.ecm".into(), ecm(&raw)),
            ("h.rar".into(), b"Rar!".into()),
        ]),
    );
    fs::write(at("long.log"), vec![b'x'; 2 << 20]).unwrap();

    let found: Vec<_> = disc_import::dropped_in(folder.path())
        .iter()
        .map(|disc| {
            let sentence =
                disc.refusal.as_ref().map_or(disc.path.display().to_string(), ToString::to_string);
            let clause = sentence.split([',', ';']).next().unwrap();
            clause.replace(&format!("{}/", folder.path().display()), "")
        })
        .collect();
    let expected = [
        "e.ccd",
        "a.cue",
        "c.CHD",
        "half.iso is not a disc image that can be read",
        "d.img",
        "g.bin.ecm",
        "EBOOT.PBP is a PBP file",
        "b.zip",
        "f.7z",
        "h.rar is a RAR archive",
        "copy",
        "wipEout (USA)",
    ];
    assert_eq!(found, expected);
}
