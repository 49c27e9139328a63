//! The scenery's pictures: hoardings, crowds, windows.

use super::light::open_light;
use crate::art::lettering::{emblem, headline};
use crate::art::{Canvas, Dither, chevron, slanted};
use crate::colour::{AMBER, CYAN, Colour, INK, PINK, WHITE, rgb};
use crate::description::league::{League, Team};
use crate::description::theme::{Theme, TimeOfDay};
use crate::maths::{Random, hash, smoothstep};
use assets_layout::Image;
use glam::vec2;
use std::ops::Range;

/// The number of the first of the scenery's pictures. The others follow.
pub const PLAIN: u16 = 0;
pub const CROWD: u16 = 1;
/// Points left.
pub const ARROW: u16 = 2;
pub const SOLAR_CELLS: u16 = 3;
/// The walls of buildings.
pub const FACADES: Range<u16> = 4..7;
/// Four times as wide as high: the teams, then the slogans.
pub const HOARDINGS: Range<u16> = 7..15;
/// Four times as high as wide, one for each team.
pub const BANNERS: Range<u16> = 15..19;

/// The pictures, in the order of the numbers above.
pub fn paint(league: &League, theme: &Theme, time_of_day: &TimeOfDay) -> Vec<Image> {
    let neon = theme.palette.neon.map(|neon| neon.0);
    let mut all = vec![
        Canvas::filled(4, 4, WHITE),
        crowd(league),
        arrow(theme.palette.accent.0),
        solar_cells(),
    ];
    all.extend((0..FACADES.len()).map(|style| facade(style, theme, time_of_day)));
    all.extend(league.teams.iter().map(team_hoarding));
    let colours = [(INK, neon[0]), (AMBER, INK), (INK, neon[1]), (PINK, WHITE)];
    all.extend(
        league
            .slogans
            .iter()
            .zip(colours)
            .map(|(text, (ground, ink))| slogan(&text.0, ground, ink)),
    );
    all.extend(league.teams.iter().map(banner));
    all.iter().map(|canvas| canvas.image(Dither::Off)).collect()
}

fn team_hoarding(team: &Team) -> Canvas {
    let livery = team.pilots[0].livery;
    let mut canvas = Canvas::filled(128, 32, livery.body.0);
    canvas.fill(&slanted(-8.0, 0.0, 38.0, 32.0, 7.0), livery.trim.0);
    canvas.fill_all(&emblem(&team.emblem.0, vec2(17.0, 16.0), 22.0), livery.body.0);
    canvas.fill_all(&headline(&team.name.0, vec2(82.0, 16.0), 17.0, 84.0), livery.stripe.0);
    canvas
}

fn slogan(text: &str, ground: Colour, ink: Colour) -> Canvas {
    let mut canvas = Canvas::filled(128, 32, ground);
    canvas.fill_all(&headline(text, vec2(64.0, 14.0), 17.0, 120.0), ink);
    for dash in 0..6 {
        canvas.fill(&slanted(4.0 + dash as f32 * 8.0, 26.0, 5.0, 3.0, 1.0), ink);
    }
    canvas.rectangle(54.0, 27.0, 68.0, 1.0, ink);
    canvas
}

fn banner(team: &Team) -> Canvas {
    let livery = team.pilots[0].livery;
    let mut canvas = Canvas::filled(32, 128, livery.body.0);
    canvas.fill_all(&emblem(&team.emblem.0, vec2(16.0, 17.0), 24.0), livery.stripe.0);
    let mut name = headline(&team.name.0, vec2(80.0, 0.0), 17.0, 86.0);
    for point in name.iter_mut().flatten() {
        *point = vec2(16.0 - point.y, point.x);
    }
    canvas.fill_all(&name, livery.stripe.0);
    canvas
}

fn arrow(accent: Colour) -> Canvas {
    let mut canvas = Canvas::filled(64, 32, accent);
    for tip in [6.0, 32.0] {
        canvas.fill_all(&chevron(vec2(tip, 16.0), vec2(13.0, 0.0), vec2(0.0, 13.0), 12.0), WHITE);
    }
    canvas
}

fn crowd(league: &League) -> Canvas {
    let mut canvas = Canvas::filled(128, 64, rgb(0x2a2f45));
    let mut random = Random::new(8);
    let shirts: Vec<Colour> =
        league.pilots().map(|(_, pilot)| pilot.livery.body.0).chain([WHITE, WHITE]).collect();
    for (seat, row) in (0..8).flat_map(|row| (0..32).map(move |seat| (seat, row))) {
        let left = seat as f32 * 4.0;
        let top = row as f32 * 8.0 + random.below(2) as f32;
        if seat % 16 == 0 {
            canvas.rectangle(left, row as f32 * 8.0, 4.0, 7.0, rgb(0x8a90a8));
        } else if random.chance(0.9) {
            canvas.rectangle(left, top + 3.0, 3.0, 4.0, random.pick(&shirts));
            canvas.rectangle(
                left + 0.5,
                top + 1.0,
                2.0,
                2.0,
                random.pick(&[rgb(0xf0c8a0), rgb(0xb07848), rgb(0x6a4428)]),
            );
        }
    }
    canvas
}

fn solar_cells() -> Canvas {
    let mut canvas = Canvas::filled(64, 32, rgb(0xc8d4f0));
    for (column, row) in (0..8).flat_map(|column| (0..4).map(move |row| (column, row))) {
        let colour = rgb(0x16309a).lerp(CYAN, 0.25 * hash(column, row, 2));
        canvas.rectangle(column as f32 * 8.0 + 1.0, row as f32 * 8.0 + 1.0, 7.0, 7.0, colour);
    }
    canvas
}

/// Sixteen floors: of single windows, of ribbons of glass, or of tall slits.
fn facade(style: usize, theme: &Theme, time_of_day: &TimeOfDay) -> Canvas {
    let palette = &theme.palette;
    let light = open_light(time_of_day).min(WHITE);
    let wall = palette.structure.0.lerp(palette.shadow.0, [0.25, 0.55, 0.8][style]) * light;
    let glass = time_of_day.sky[1].0.lerp(palette.shadow.0, 0.65);
    let lamp =
        [rgb(0xffd98a), palette.neon[0].0.lerp(WHITE, 0.4), palette.neon[1].0.lerp(WHITE, 0.3)]
            [style];
    let (width, height, run) = [(5.0, 4.0, 1), (8.0, 3.0, 3), (3.0, 7.0, 2)][style];
    let mut canvas = Canvas::filled(64, 128, wall);
    for (column, floor) in (0..8).flat_map(|column| (0..16).map(move |floor| (column, floor))) {
        let lit =
            smoothstep(hash(column / run, floor, style as u32), 0.45, 0.9) * time_of_day.lamps.0;
        canvas.rectangle(
            column as f32 * 8.0 + ((8.0 - width) / 2.0_f32).floor(),
            floor as f32 * 8.0 + 1.0,
            width,
            height,
            glass.lerp(lamp, lit),
        );
    }
    canvas
}
