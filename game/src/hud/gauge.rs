//! The speedometer: a thrust bar and a speed bar behind a fascia.

use glam::{I16Vec2, IVec2};
use vr_commands::{Rect, Rgba};

use crate::ui::{PLAIN, Painter, Shape};

/// From the gauge's corner to the screen's.
const FASCIA_ROOM: IVec2 = IVec2::new(141, 45);
const THRUST_PER_LEVEL: f32 = 65.0;
const SPEED_PER_LEVEL: f32 = 2166.0;
const THRUST_COLOUR: Rgba = [255, 0, 0, 128];
/// From the fascia's corner to the bars' origin.
const BAR_OFFSET: IVec2 = IVec2::new(0, 5);
/// The segment being filled is this far ahead of the level.
const LEAD: f32 = 0.1;

/// A slanted line across the bar, where one segment ends and the next begins.
struct Stop {
    x: u8,
    y: u8,
    height: u8,
    colour: Rgba,
}

const fn stop(x: u8, y: u8, height: u8, [red, green, blue]: [u8; 3]) -> Stop {
    Stop { x, y, height, colour: [red, green, blue, 255] }
}

const STOPS: [Stop; 13] = [
    stop(6, 12, 10, [66, 16, 49]),
    stop(13, 12, 10, [115, 33, 90]),
    stop(20, 12, 10, [132, 58, 164]),
    stop(27, 12, 10, [99, 90, 197]),
    stop(34, 12, 10, [74, 148, 181]),
    stop(41, 12, 10, [66, 173, 115]),
    stop(50, 10, 12, [99, 206, 58]),
    stop(59, 8, 12, [189, 206, 41]),
    stop(69, 5, 13, [247, 140, 33]),
    stop(81, 2, 15, [255, 197, 49]),
    stop(95, 1, 16, [255, 222, 115]),
    stop(110, 1, 16, [255, 239, 181]),
    stop(126, 1, 16, [255, 255, 255]),
];

pub fn paint(painter: &mut Painter, corner: IVec2, speed: f32, thrust: f32) {
    bar(painter, corner + BAR_OFFSET, thrust.trunc() / THRUST_PER_LEVEL, Some(THRUST_COLOUR));
    bar(painter, corner + BAR_OFFSET, speed.trunc() / SPEED_PER_LEVEL, None);
    painter.picture(painter.art.speed_gauge, Rect::at(corner, FASCIA_ROOM), PLAIN);
}

fn bar(painter: &mut Painter, origin: IVec2, level: f32, single_colour: Option<Rgba>) {
    let filled = segments_filled(level);
    let full = (filled as usize).min(FULL_SEGMENTS.len());
    let share = filled - full as f32;
    let partial = (full < FULL_SEGMENTS.len() && share > 0.0).then(|| segment(full, share));
    let segments = FULL_SEGMENTS[..full].iter().chain(&partial);
    match single_colour {
        Some(colour) => painter.shapes(origin, segments.map(|segment| (segment.0, [colour; 4]))),
        None => painter.shapes(origin, segments.copied()),
    }
}

const FULL_SEGMENTS: [Shape; STOPS.len() - 1] = {
    let mut segments = [segment(0, 1.0); STOPS.len() - 1];
    let mut number = 1;
    while number < segments.len() {
        segments[number] = segment(number, 1.0);
        number += 1;
    }
    segments
};

/// A segment, counting from 0, with this share of it filled. Corners are cut to whole units.
const fn segment(number: usize, share: f32) -> Shape {
    const fn mix(from: u8, to: u8, share: f32) -> f32 {
        from as f32 + share * (to as f32 - from as f32)
    }
    const fn corner(x: f32, y: f32) -> I16Vec2 {
        I16Vec2::new(x as i16, y as i16)
    }
    let from = &STOPS[number];
    let to = &STOPS[number + 1];
    let left = from.x + 1;
    let top = from.y;
    let x = mix(left, to.x, share);
    let y = mix(top, to.y, share);
    let height = mix(from.height, to.height, share);
    let corners = [
        corner(left as f32, top as f32),
        corner(x, y),
        corner((left - from.height / 2) as f32, (top + from.height) as f32),
        corner(x - height / 2.0, y + height),
    ];
    let [red, green, blue, alpha] = from.colour;
    let end = to.colour;
    let colour = [
        mix(red, end[0], share) as u8,
        mix(green, end[1], share) as u8,
        mix(blue, end[2], share) as u8,
        alpha,
    ];
    (corners, [from.colour, colour, from.colour, colour])
}

/// The first segment covers two levels, and every other one.
fn segments_filled(level: f32) -> f32 {
    let level = if level.fract() > 1.0 - LEAD { level.ceil() } else { level };
    match level {
        2.0.. => level - 1.0 + LEAD,
        _ if level > 0.0 => (level / 2.0 + LEAD).min(1.0),
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_bar_only_grows_with_the_level() {
        let filled: Vec<f32> =
            (0..1400).map(|hundredths| super::segments_filled(hundredths as f32 / 100.0)).collect();
        assert!(filled.is_sorted());
        assert_eq!(filled[0], 0.0);
        assert!(filled[1300] >= 12.0);
    }
}
