//! The test data with its first circuit ten times over, to show how a frame's cost grows with a circuit's size.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use assets_layout::format::{prm, track};
use assets_layout::{Class, Face, GameData, Section, Source, Track};

pub const COPIES: usize = 10;
/// Between copies: more than a circuit's width and the distance that can be seen.
const SPACING: i32 = 400_000;
const FOLDER: &str = "wipeout/track02";

/// The copies are linked into one lap. The measured frames never leave the first, so they show what they always do.
pub fn write(data: &Path, into: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(data) {
        let entry = entry?;
        let copy = into.join(entry.path().strip_prefix(data)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    let one = GameData::open(Source::folder(data)?)?.track(0, Class::VENOM)?;
    let scenery = prm::read(&fs::read(data.join(FOLDER).join("scene.prm"))?, usize::MAX)
        .map_err(|fault| anyhow!("{fault}"))?;
    let mut all = Track { vertices: vec![], faces: vec![], sections: vec![], ..one.clone() };
    let mut objects = Vec::new();
    let total = COPIES * one.sections.len();
    for copy in 0..COPIES {
        let shift = copy as i32 * SPACING;
        let first_vertex = all.vertices.len() as u16;
        let first_face = all.faces.len();
        all.vertices.extend(one.vertices.iter().map(|vertex| vertex.with_x(vertex.x + shift)));
        all.faces.extend(one.faces.iter().map(|face| Face {
            vertices: face.vertices.map(|index| index + first_vertex),
            ..*face
        }));
        for section in &one.sections {
            let index = all.sections.len();
            all.sections.push(Section {
                centre: section.centre.with_x(section.centre.x + shift),
                previous: (index + total - 1) % total,
                next: (index + 1) % total,
                faces: section.faces.start + first_face..section.faces.end + first_face,
                ..section.clone()
            });
        }
        objects.extend(scenery.iter().cloned().map(|mut object| {
            object.origin.x += shift;
            object
        }));
    }
    for (name, bytes) in track::FILES
        .into_iter()
        .zip(track::write(&all))
        .chain([("scene.prm", prm::write(&objects))])
    {
        fs::write(into.join(FOLDER).join(name), bytes)?;
    }
    Ok(())
}
