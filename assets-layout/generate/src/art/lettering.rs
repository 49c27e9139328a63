//! The pack's typeface and emblems: strokes and polygons on a grid of 0 to 8, y down.
//!
//! A drawing is paths separated by `|`, and a path is points such as `08`: x, then y.

use glam::{Vec2, vec2};

/// How far italic letters lean, as a share of their height.
const LEAN: f32 = 0.22;
/// A letter's width, and the space after it, as shares of its height.
const WIDTH: f32 = 1.0;
const GAP: f32 = 0.16;

fn strokes(character: char) -> &'static str {
    match character {
        'A' => "08 02 20 60 82 88|05 85",
        'B' => "00 70 81 83 74 85 87 78 08 00|04 74",
        'C' => "80 20 02 06 28 88",
        'D' => "00 60 82 86 68 08 00",
        'E' => "80 00 08 88|04 64",
        'F' => "80 00 08|04 64",
        'G' => "80 20 02 06 28 88 84 54",
        'H' => "00 08|80 88|04 84",
        'I' => "40 48",
        'J' => "80 86 68 18 07 06",
        'K' => "00 08|80 44 88|04 44",
        'L' => "00 08 88",
        'M' => "08 00 10 45 70 80 88",
        'N' => "08 00 88 80",
        'O' => "20 60 82 86 68 28 06 02 20",
        'P' => "08 00 70 81 84 75 05",
        'Q' => "20 60 82 86 68 28 06 02 20|55 88",
        'R' => "08 00 70 81 83 74 04|54 87 88",
        'S' => "80 10 01 03 14 74 85 87 78 08",
        'T' => "00 80|40 48",
        'U' => "00 06 28 68 86 80",
        'V' => "00 03 48 83 80",
        'W' => "00 08 18 43 78 88 80",
        'X' => "00 88|80 08",
        'Y' => "00 02 24 64 82 80|44 48",
        'Z' => "00 80 81 07 08 88",
        '0' => "10 70 81 87 78 18 07 01 10",
        '1' => "01 60 68",
        '2' => "00 70 81 83 74 14 05 08 88",
        '3' => "00 70 81 83 74 85 87 78 08|34 74",
        '4' => "00 04 15 85|80 88",
        '5' => "80 00 04 74 85 87 78 08",
        '6' => "70 10 01 07 18 78 87 85 74 04",
        '7' => "00 80 82 46 48",
        '8' => "10 70 81 83 74 85 87 78 18 07 05 14 03 01 10|14 74",
        '9' => "18 78 87 81 70 10 01 03 14 84",
        ':' => "42 42|47 47",
        '.' => "48 48",
        '-' => "14 74",
        _ => "",
    }
}

/// The paths of a drawing, with coordinates from 0 to 1. Anything but pairs of digits is passed over.
pub fn paths(drawing: &str) -> Vec<Vec<Vec2>> {
    let point = |pair: &str| {
        pair.parse::<u8>().ok().map(|xy| vec2((xy / 10).into(), (xy % 10).into()) / 8.0)
    };
    drawing.split('|').map(|path| path.split_whitespace().filter_map(point).collect()).collect()
}

/// A drawing's polygons, in a square of this size.
pub fn emblem(drawing: &str, centre: Vec2, size: f32) -> Vec<Vec<Vec2>> {
    let place =
        |path: Vec<Vec2>| path.into_iter().map(|point| centre + (point - 0.5) * size).collect();
    paths(drawing).into_iter().filter(|path| path.len() >= 3).map(place).collect()
}

/// A character as convex polygons: a rectangular `nib` whose top left corner follows `place`.
pub fn glyph(character: char, nib: Vec2, place: impl Fn(Vec2) -> Vec2) -> Vec<Vec<Vec2>> {
    let sweep = |pair: &[Vec2]| {
        let a = place(pair[0]);
        let b = place(pair[1]);
        let (left, right) = if a.x <= b.x { (a, b) } else { (b, a) };
        let wide = vec2(nib.x, 0.0);
        let tall = vec2(0.0, nib.y);
        if left.y <= right.y {
            vec![left, left + wide, right + wide, right + nib, right + tall, left + tall]
        } else {
            vec![left, right, right + wide, right + nib, left + nib, left + tall]
        }
    };
    paths(strokes(character)).iter().flat_map(|path| path.windows(2).map(sweep)).collect()
}

/// A line of heavy italics about `centre`, narrowed if it would be wider than `room`.
pub fn headline(text: &str, centre: Vec2, height: f32, room: f32) -> Vec<Vec<Vec2>> {
    let nib = vec2(0.27, 0.21);
    let width = |character| match character {
        'I' | '.' | ':' => nib.x,
        ' ' | '1' => 0.5 * WIDTH,
        'M' | 'W' => 1.25 * WIDTH,
        _ => WIDTH,
    };
    let length = text.chars().map(|character| width(character) + GAP).sum::<f32>() - GAP;
    let scale = vec2(height.min(room / (length + LEAN)), height);
    let mut pen = -length / 2.0;
    let mut outlines = Vec::new();
    for character in text.chars() {
        let travel = vec2(width(character), 1.0) - nib;
        outlines.extend(glyph(character, nib, |point| vec2(pen, -0.5) + point * travel));
        pen += width(character) + GAP;
    }
    for point in outlines.iter_mut().flatten() {
        *point = centre + vec2(point.x - point.y * LEAN, point.y) * scale;
    }
    outlines
}
