//! Makes the test data as untidy as retail files may be, without changing the races on it.

use assets_layout::format::{archive, picture, prm};
use assets_layout::{Image, Object, Primitive};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Paths and contents.
pub type Files = BTreeMap<String, Vec<u8>>;

/// One way of being untidy.
pub type Quirk = (&'static str, fn(&mut Files));

const RUBBISH: u8 = 0xcd;
const SECTION: usize = 156;
const FACE: usize = 20;

/// Quirks after which everything loads exactly as before.
pub const INVISIBLE_QUIRKS: [Quirk; 8] = [
    ("unused files", |files| {
        for name in [
            "track01/library.tex",
            "track01/scene.tex",
            "track01/track.cmp",
            "track01/track.vew",
            "common/class.prm",
        ] {
            files.insert(format!("wipeout/{name}"), vec![RUBBISH; 999]);
        }
    }),
    ("rubbish in ignored fields", |files| {
        let spoil = |bytes: &mut Vec<u8>, size: usize, fields: &[(usize, usize)]| {
            for record in bytes.chunks_exact_mut(size) {
                fields.iter().for_each(|&(from, to)| record[from..to].fill(RUBBISH));
            }
        };
        each(files, ".trs", |bytes| spoil(bytes, SECTION, &[(26, 142), (146, 150), (154, 156)]));
        each(files, ".trv", |bytes| spoil(bytes, 16, &[(12, 16)]));
        each(files, ".trf", |bytes| spoil(bytes, FACE, &[(19, 20)]));
        each(files, ".ttf", |bytes| spoil(bytes, 42, &[(32, 42)]));
        each(files, ".prm", |bytes| {
            [18..24, 26..32, 34..84, 96..144, 150..152]
                .into_iter()
                .for_each(|field| bytes[field].fill(RUBBISH));
        });
    }),
    ("wrong first words and block lengths", |files| {
        each(files, ".tim", |bytes| {
            [0..4, 5..16].into_iter().for_each(|field| bytes[field].fill(RUBBISH))
        });
    }),
    ("bytes after the end", |files| {
        for (suffix, spare) in [
            (".tim", 77),
            (".cmp", 77),
            (".prm", 143),
            (".trv", 15),
            (".trf", 19),
            (".trs", 155),
            (".ttf", 41),
            (".vb", 15),
        ] {
            each(files, suffix, |bytes| bytes.extend(vec![RUBBISH; spare]));
        }
    }),
    ("a stream longer than its table", |files| {
        each(files, "wicons.cmp", |bytes| {
            let mut entries = entries(bytes);
            entries.push(vec![RUBBISH; 500]);
            *bytes = archive::write_entries(&entries);
            bytes[0] -= 1;
            bytes.drain(entries.len() * 4..entries.len() * 4 + 4);
        });
    }),
    ("a stream that ends within an unused image", |files| {
        each(files, "effects.cmp", |bytes| {
            let noise =
                Image::from_fn(64, 64, |x, y| [(x * y) as u8, (x * 8) as u8, (y * 8) as u8, 255]);
            *bytes =
                archive::write_entries(&[entries(bytes), vec![picture::write(&noise)]].concat());
            bytes.truncate(bytes.len() - 1000);
        });
    }),
    ("oversized library pieces", |files| {
        each(files, "library.cmp", |bytes| {
            let grown =
                |piece: Image| {
                    Image::from_fn(40, 35, |x, y| {
                        if x < 32 && y < 32 { piece.pixel(x, y) } else { [248; 4] }
                    })
                };
            *bytes = archive::write(
                &archive::read(bytes)
                    .unwrap()
                    .into_iter()
                    .map(|piece| grown(piece.unwrap()))
                    .collect::<Vec<_>>(),
            );
        });
    }),
    ("unreadable objects after those needed", |files| {
        each(files, "allsh.prm", |bytes| bytes.extend([RUBBISH; 400]))
    }),
];

/// Quirks that show in what is loaded.
pub const VISIBLE_QUIRKS: [Quirk; 6] = [
    ("odd names, empty objects and far texels", |files| {
        each_model(files, "scene.prm", |objects| {
            objects.push(Object { name: "Mixed\u{e9}CaseNoEnd!".to_owned(), ..Object::default() });
            for primitive in objects.iter_mut().flat_map(|object| &mut object.primitives) {
                if let Primitive::Polygon(polygon) = primitive {
                    polygon.flags |= 0xff00;
                    polygon.texture.iter_mut().for_each(|texture| texture.uvs[0] = [255; 2]);
                }
            }
        });
    }),
    ("a vertex that does not exist", |files| {
        each_model(files, "track02/sky.prm", |objects| {
            let Primitive::Polygon(polygon) = &mut objects[0].primitives[3] else {
                panic!("a sky is polygons")
            };
            polygon.vertices[1] = 60_000;
        });
    }),
    ("empty images and archives", |files| {
        each(files, "textures/track.cmp", |bytes| {
            let mut entries = entries(bytes);
            entries[2].clear();
            *bytes = archive::write_entries(&entries);
        });
        each(files, "alcol.cmp", |bytes| *bytes = archive::write(&[]));
    }),
    ("a short palette", |files| {
        let words: [u16; 19] =
            [0x10, 0, 8, 0, 0, 0, 0, 0, 2, 1, 0x001f, 0x8000, 0, 0, 0, 0, 1, 1, 0xf210];
        files
            .insert("wipeout/textures/speedo.tim".to_owned(), words.map(u16::to_le_bytes).concat());
    }),
    ("unknown flags, and a face in no section", |files| {
        each(files, ".trs", |bytes| {
            bytes.chunks_exact_mut(SECTION).for_each(|record| record[150] |= 0x7f)
        });
        each(files, ".trf", |bytes| drop(bytes.splice(bytes.len() / FACE * FACE.., [0xfe; FACE])));
    }),
    // The count of sections enters into progress, so this one stays off the first circuit, where races are compared.
    ("a section on no route", |files| {
        each(files, "track04/track.trs", |bytes| {
            drop(bytes.splice(bytes.len() / SECTION * SECTION.., [RUBBISH; SECTION]))
        });
    }),
];

/// Writes the test data with every quirk, under upper-case names and without the PC version's models.
pub fn write_rough_copy(data: &Path, destination: &Path) {
    let mut files = read_folder(data);
    // The invisible ones go last, and the first of them last of all, since rewriting a file tidies it.
    for (_, roughen) in VISIBLE_QUIRKS.iter().chain(INVISIBLE_QUIRKS.iter().rev()) {
        roughen(&mut files);
    }
    for (path, bytes) in
        files.iter().filter(|(path, _)| !path.contains("leeg") && !path.contains("msdos"))
    {
        let path = destination.join(path.to_uppercase());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

/// Every file under the `wipeout/` of a folder.
pub fn read_folder(root: &Path) -> Files {
    let mut files = Files::new();
    let mut pending = vec![root.join("wipeout")];
    while let Some(path) = pending.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => drop(files.insert(
                path.strip_prefix(root).unwrap().to_str().unwrap().to_owned(),
                fs::read(&path).unwrap(),
            )),
        }
    }
    files
}

/// Changes every file whose path ends like this, of which there must be some.
pub fn each(files: &mut Files, suffix: &str, change: impl Fn(&mut Vec<u8>)) {
    let matching = files.iter_mut().filter(|(path, _)| path.ends_with(suffix));
    assert_ne!(matching.map(|(_, bytes)| change(bytes)).count(), 0, "no file ends with {suffix}");
}

/// Changes the objects of such files.
pub fn each_model(files: &mut Files, suffix: &str, change: impl Fn(&mut Vec<Object>)) {
    each(files, suffix, |bytes| {
        let mut objects = prm::read(bytes, usize::MAX).unwrap();
        change(&mut objects);
        *bytes = prm::write(&objects);
    });
}

fn entries(bytes: &[u8]) -> Vec<Vec<u8>> {
    archive::read(bytes).unwrap().into_iter().map(|image| picture::write(&image.unwrap())).collect()
}
