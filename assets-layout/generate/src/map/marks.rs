//! How each feature is shown, and the legend that says so.

use super::sheet::{Align, SMALL, Sheet};
use crate::circuit::{Cover, JumpPart, Landscape, Pad, Slice};
use crate::colour::{Colour, INK, RED, STEEL, WHITE, rgb};
use glam::{Vec2, vec2};

const ROAD: Colour = rgb(0xc4c8d4);
const TUNNEL: Colour = rgb(0x303444);
const GALLERY: Colour = rgb(0x7880a0);
/// The second route of a split.
pub const BRANCH: Colour = rgb(0xd8a8f8);
const GORGE: Colour = rgb(0xe8c898);
const VIADUCT: Colour = rgb(0xb8e4f8);
const BOOST: Colour = rgb(0x0868ff);
const PICKUP: Colour = rgb(0xffc800);
pub const SPAN: Colour = rgb(0xe818a0);
pub const PROP: Colour = rgb(0x18a040);
pub const BANK: Colour = rgb(0xff7800);
pub const WIDTH: Colour = rgb(0x00b0b0);
/// The straight lines from one corner's point to the next.
pub const GUIDE: Colour = rgb(0xa8b0c0);

/// The colour of a slice of road. `plain` is its colour with no feature on it.
pub fn deck(slice: &Slice, plain: Option<Colour>) -> Colour {
    match (slice.jump, slice.cover) {
        (Some(JumpPart::Gap), _) => RED,
        (_, Cover::Tunnel) => TUNNEL,
        (_, Cover::Gallery) => GALLERY,
        (_, Cover::Open) => plain.unwrap_or(ROAD),
    }
}

/// The colour of the ground beside a slice, if a feature shapes it.
pub fn ground(slice: &Slice) -> Option<Colour> {
    match slice.landscape {
        Landscape::Plain => None,
        Landscape::Gorge => Some(GORGE),
        Landscape::Viaduct => Some(VIADUCT),
    }
}

/// A disc for a boost and a diamond for a pickup, so that they differ in more than colour.
pub fn pad(sheet: &mut Sheet, centre: Vec2, pad: Pad) {
    let diamond = |size: f32| [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|tip| centre + tip * size);
    match pad {
        Pad::Boost => {
            sheet.0.disc(centre, 5.5, WHITE);
            sheet.0.disc(centre, 4.5, BOOST);
        }
        Pad::Pickup => {
            sheet.0.fill(&diamond(6.5), INK);
            sheet.0.fill(&diamond(5.0), PICKUP);
        }
    }
}

/// A corner's number, in a disc.
pub fn corner(sheet: &mut Sheet, centre: Vec2, number: usize) {
    sheet.0.disc(centre, 13.0, INK);
    sheet.text(&number.to_string(), centre, 13.0, Align::Centre, WHITE);
}

/// A bar across the road, with an arrowhead in the direction of the race.
pub fn start(sheet: &mut Sheet, centre: Vec2, forward: Vec2, half_width: f32) {
    let side = forward.perp();
    sheet.line(centre - side * half_width, centre + side * half_width, 4.0, INK);
    let back = centre + forward * 6.0;
    sheet.0.fill(&[back - side * 7.0, back + side * 7.0, back + forward * 14.0], INK);
}

/// Lists every mark, downwards from `top`.
pub fn legend(sheet: &mut Sheet, top: Vec2) {
    let half = vec2(14.0, 0.0);
    let mut place = top;
    let mut row = |name: &str, symbol: &dyn Fn(&mut Sheet, Vec2)| {
        symbol(sheet, place);
        sheet.text(name, place + vec2(28.0, 0.0), SMALL + 1.0, Align::Left, INK);
        place.y += 34.0;
    };
    row("CORNER", &|sheet, at| corner(sheet, at, 1));
    row("ITS POINT", &|sheet, at| {
        sheet.line(at - half, at + half, 1.0, GUIDE);
        sheet.0.disc(at, 3.0, INK);
    });
    row("TENTH OF A PLACE", &|sheet, at| {
        sheet.line(at - 4.0 * Vec2::Y, at + 4.0 * Vec2::Y, 1.5, STEEL)
    });
    row("START", &|sheet, at| start(sheet, at - 9.0 * Vec2::X, Vec2::X, 11.0));
    row("BOOST", &|sheet, at| pad(sheet, at, Pad::Boost));
    row("PICKUP", &|sheet, at| pad(sheet, at, Pad::Pickup));
    for (name, width, colour) in [
        ("ROAD", 12.0, ROAD),
        ("JUMP", 12.0, RED),
        ("SPLIT", 12.0, BRANCH),
        ("TUNNEL", 12.0, TUNNEL),
        ("GALLERY", 12.0, GALLERY),
        ("GORGE", 24.0, GORGE),
        ("VIADUCT", 24.0, VIADUCT),
        ("BANK", 3.0, BANK),
        ("WIDTH", 3.0, WIDTH),
    ] {
        row(name, &|sheet, at| sheet.line(at - half, at + half, width, colour));
    }
    row("SPAN", &|sheet, at| sheet.line(at - half.perp(), at + half.perp(), 2.0, SPAN));
    row("ROW OF PROPS", &|sheet, at| {
        for step in [-0.7, 0.0, 0.7] {
            sheet.0.disc(at + half * step, 2.5, PROP);
        }
    });
}
