//! Fonts, icons, the speed gauge and particles.

use super::lettering::{emblem, glyph, headline};
use super::{Canvas, Dither, chevron, slanted};
use crate::colour::{AMBER, CYAN, Colour, INK, LIME, PINK, RED, WHITE, rgb};
use crate::maths::{circle, noise, polygon, smoothstep};
use assets_layout::Image;
use assets_layout::font::{FontSize, GLYPHS};
use glam::{Vec2, vec2};

/// The three fonts and the seven symbols that share their archive.
pub fn fonts_and_symbols() -> Vec<Image> {
    let word = |text: &str| {
        let mut canvas = Canvas::new(32, 16, 4);
        canvas.rectangle(0.0, 0.0, 32.0, 15.0, WHITE);
        canvas.fill_all(&headline(text, vec2(16.0, 7.5), 9.0, 29.0), INK);
        canvas
    };
    let symbol = |side: usize, outlines: Vec<Vec<Vec2>>, colour| {
        let mut canvas = Canvas::new(side, side, 4);
        canvas.fill_all(&outlines, colour);
        canvas
    };
    let drawn = |drawing| symbol(16, emblem(drawing, Vec2::splat(8.0), 14.0), WHITE);
    let ray = |ray: i32| {
        [(0.0, 0.0), (-0.1, 2.8), (0.0, 6.4), (0.1, 2.8)]
            .map(|(turn, out)| vec2(6.0, 6.5) + circle(ray as f32 / 5.0 + turn - 0.25) * out)
            .into()
    };
    let star = symbol(12, (0..5).map(ray).collect(), AMBER);
    let symbols = [
        drawn("10 84 18"),
        drawn("40 84 48 04"),
        drawn("04 13 35 37|35 71 82 37"),
        drawn("01 10 87 78|70 81 18 07"),
        word("END"),
        word("DEL"),
        star,
    ];
    FontSize::ALL
        .map(font)
        .into_iter()
        .chain(symbols)
        .map(|canvas| canvas.image(Dither::Off))
        .collect()
}

/// White letters on whole pixels, with a dark shadow that keeps them legible over any sky.
fn font(size: FontSize) -> Canvas {
    let (height, nib, gap) = match size {
        FontSize::Large => (15.0, vec2(4.0, 3.0), 3.0),
        FontSize::Medium => (10.0, vec2(3.0, 2.0), 2.0),
        FontSize::Small => (7.0, vec2(2.0, 1.0), 2.0),
    };
    let mut canvas = Canvas::new(224, size.height() as usize * (4 - size as usize), 4);
    for (offset, colour) in [(Vec2::ONE, INK), (Vec2::Y, INK), (Vec2::ZERO, WHITE)] {
        for (character, cell) in
            GLYPHS.chars().filter_map(|character| Some((character, size.cell(character)?)))
        {
            let travel = (vec2(cell.width as f32 - gap, height) - nib).max(Vec2::ZERO);
            // Rounding towards the middle keeps a letter's two halves alike.
            let snap = |point: Vec2| {
                Vec2::select(
                    point.cmpgt(Vec2::splat(0.5)),
                    travel - ((1.0 - point) * travel).round(),
                    (point * travel).round(),
                )
            };
            let corner = vec2(cell.x as f32, cell.y as f32) + offset;
            canvas.fill_all(&glyph(character, nib, |point| corner + snap(point)), colour);
        }
    }
    canvas
}

/// In the order of [`Pictures::weapon_icons`](assets_layout::Pictures::weapon_icons).
pub fn weapon_icons() -> [Image; 9] {
    [
        ("40 62 44 22|24 46 28 06|64 86 68 46", RED),
        ("80 73 37 15 51|13 43 25 04|54 57 48 36|16 27 08", AMBER),
        ("40 52 56 36 32|11 23 27 07 03|71 83 87 67 63", rgb(0xff7a1a)),
        ("40 84 48 04", WHITE),
        ("40 70 44 15|44 73 28 35", CYAN),
        ("40 54 48 34|04 43 84 45", AMBER),
        ("02 30 34|21 81 83 23|86 58 54|05 65 67 07", PINK),
        ("40 81 74 48 14 01", LIME),
        ("40 83 85 42|40 42 05 03|43 86 88 45|43 45 08 06", PINK),
    ]
    .map(|(drawing, colour)| {
        let mut canvas = Canvas::new(64, 64, 3);
        let centre = Vec2::splat(32.0);
        canvas.fill(&polygon(centre, 34.0, 8), colour);
        canvas.fill(&polygon(centre, 30.0, 8), INK);
        canvas.fill_all(&emblem(drawing, centre, 39.0), colour.lerp(WHITE, 0.25));
        canvas.image(Dither::Off)
    })
}

/// Soft round lights, for adding to the picture.
pub fn particles() -> [Image; 6] {
    let puff = |core: Colour, rim: Colour, ragged: f32| {
        let mut canvas = Canvas::filled(32, 32, WHITE);
        canvas.shade(|place, _| {
            let out = (place / 16.0 - 1.0).length() * (1.0 + ragged * noise(place / 4.0, 6));
            rim.lerp(core, smoothstep(out, 0.6, 0.0)) * smoothstep(out, 1.0, 0.15)
        });
        canvas.image(Dither::Off)
    };
    [
        puff(rgb(0xffe070), rgb(0xff4010), 0.5),
        puff(WHITE, rgb(0xffb060), 0.4),
        puff(rgb(0x9098b0), rgb(0x586080), 0.6),
        puff(WHITE, rgb(0x2080ff), 0.9),
        puff(INK, CYAN, 0.0),
        puff(WHITE, LIME, 0.2),
    ]
}

/// A frame with a slanted window over each of the twelve bars that the game draws behind it.
pub fn speed_gauge() -> Image {
    // The x, top and height of each end of a bar.
    const STOPS: [[f32; 3]; 13] = [
        [6.0, 17.0, 10.0],
        [13.0, 17.0, 10.0],
        [20.0, 17.0, 10.0],
        [27.0, 17.0, 10.0],
        [34.0, 17.0, 10.0],
        [41.0, 17.0, 10.0],
        [50.0, 15.0, 12.0],
        [59.0, 13.0, 12.0],
        [69.0, 10.0, 13.0],
        [81.0, 7.0, 15.0],
        [95.0, 6.0, 16.0],
        [110.0, 6.0, 16.0],
        [126.0, 6.0, 16.0],
    ];
    let mut canvas = Canvas::new(128, 32, 4);
    let window = |pair: &[[f32; 3]], wider: f32, taller: f32| {
        let end = |[x, top, height]: [f32; 3], out: f32| {
            [
                vec2(x + out + taller / 2.0, top - taller),
                vec2(x + out - (height + taller) / 2.0, top + height + taller),
            ]
        };
        let left = end(pair[0], -wider);
        let right = end(pair[1], wider);
        [left[0], right[0], right[1], left[1]]
    };
    for pair in STOPS.windows(2) {
        canvas.fill(&window(pair, 1.0, 2.2), WHITE);
    }
    for pair in STOPS.windows(2) {
        canvas.fill(&window(pair, 0.2, 1.0), INK);
    }
    for pair in STOPS.windows(2) {
        canvas.cut(&window(pair, -0.9, -0.3));
    }
    for dash in 0..4 {
        canvas.fill(&slanted(84.0 + dash as f32 * 8.0, 27.0, 6.0, 3.0, 1.5), AMBER);
    }
    canvas.image(Dither::Off)
}

/// Marks the ship that a weapon is aimed at.
pub fn reticle() -> Image {
    let mut canvas = Canvas::new(32, 32, 4);
    let centre = Vec2::splat(16.0);
    for arm in 0..4 {
        let out = circle(0.125 + arm as f32 / 4.0);
        canvas.fill_all(
            &chevron(centre + out * 21.0, out * -6.5, out.perp() * 6.5, 4.2),
            RED.lerp(WHITE, 0.15),
        );
    }
    canvas.disc(centre, 2.0, WHITE);
    canvas.image(Dither::Off)
}
