//! `wipeout-vr check CIRCUIT.toml`

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use assets_layout::ClassInfo;
use image::{ImageFormat, RgbaImage};
use pack_generator::{SingleCircuit, TrackReport};

use crate::output::say;

/// Reports on a circuit file, and draws its map in the class with this id, or else the first.
pub fn run(file: &Path, map: Option<&Path>, class: Option<&str>) -> Result<()> {
    let circuit = SingleCircuit::open(file)?;
    if let Some(league) = SingleCircuit::league_around(file) {
        say!("It is checked with the themes and classes of {}.", league.display());
    }
    // A faulty road is drawn too, since that is when its author most needs to see it.
    if let Some(path) = map {
        write_map(&circuit, find_class(circuit.classes(), class)?, path)?;
        say!("The map is in {}.", path.display());
    }
    let report = circuit.report()?;
    say!("Circuit: {}, with {} corners", report.name, report.corners);
    for track in &report.tracks {
        report_track(track);
    }
    for warning in circuit.warnings()? {
        say!("  warning: {warning}");
    }
    say!("The circuit can be raced.");
    Ok(())
}

fn report_track(track: &TrackReport) {
    let TrackReport { class, lap_metres, tightest_radius, boost_pads, pickup_pads, .. } = track;
    let [lowest, highest] = track.heights;
    say!("  {class} class: a lap of {lap_metres:.0} m, in about {} s", track.tuning.times.lap);
    say!("    {lowest:.0} to {highest:.0} m high; the tightest radius is {tightest_radius:.0} m");
    say!("    boost pads: {boost_pads}; pickup pads: {pickup_pads}");
    if let Some(road) = track.tuning.road {
        say!("    its records are kept under the road {road}");
    }
}

fn find_class<'a>(classes: &'a [ClassInfo], id: Option<&str>) -> Result<&'a ClassInfo> {
    let found = classes.iter().find(|class| id.is_none_or(|id| class.id.eq_ignore_ascii_case(id)));
    found.ok_or_else(|| {
        let ids = Vec::from_iter(classes.iter().map(|class| class.id.as_str())).join(", ");
        anyhow!("there is no class {:?}; give --class one of {ids}", id.unwrap_or_default())
    })
}

fn write_map(circuit: &SingleCircuit, class: &ClassInfo, path: &Path) -> Result<()> {
    // A slip such as `--map other.toml` must not cost that file.
    ensure!(
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")),
        "{} is not the name of a PNG file; give --map one that ends in .png",
        path.display()
    );
    let map = circuit.map(class);
    let picture = RgbaImage::from_raw(map.width, map.height, map.pixels.concat());
    let mut png = Cursor::new(Vec::new());
    picture.context("the map has the wrong size")?.write_to(&mut png, ImageFormat::Png)?;
    std::fs::write(path, png.into_inner()).map_err(|cause| {
        anyhow!("{} cannot be written ({cause}); give --map another place", path.display())
    })
}
