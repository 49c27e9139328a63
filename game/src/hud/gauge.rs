//! The speedometer: a thrust bar and a speed bar behind a fascia.

use glam::{IVec2, Vec2};
use vr_commands::Rgba;

use crate::ui::{PLAIN, Painter};

const THRUST_PER_LEVEL: f32 = 65.0;
const SPEED_PER_LEVEL: f32 = 2166.0;
const THRUST_COLOUR: Rgba = [255, 0, 0, 128];
/// From the fascia's corner to the bars' origin.
const BAR_OFFSET: IVec2 = IVec2::new(0, 5);
/// The segment being filled is this far ahead of the level.
const LEAD: f32 = 0.1;

/// A slanted line across the bar, where one segment ends and the next begins.
struct Stop {
    top: IVec2,
    height: i32,
    colour: Rgba,
}

const fn stop(x: i32, y: i32, height: i32, [red, green, blue]: [u8; 3]) -> Stop {
    Stop { top: IVec2::new(x, y), height, colour: [red, green, blue, 255] }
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
    painter.picture(painter.art.speed_gauge, corner.x, corner.y, PLAIN);
}

fn bar(painter: &mut Painter, origin: IVec2, level: f32, single_colour: Option<Rgba>) {
    let filled = segments_filled(level);
    for (segment, [from, to]) in STOPS.array_windows().enumerate() {
        let share = filled - segment as f32;
        if share <= 0.0 {
            break;
        }
        let top_left = from.top + IVec2::X;
        let bottom_left = top_left + IVec2::new(-(from.height / 2), from.height);
        let (top_right, bottom_right, colour) = if share >= 1.0 {
            (to.top, to.top + IVec2::new(-((to.height + 1) / 2), to.height), to.colour)
        } else {
            let mix = |from: f32, to: f32| from + share * (to - from);
            let top = top_left.as_vec2() + share * (to.top - top_left).as_vec2();
            let height = mix(from.height as f32, to.height as f32);
            let colour = std::array::from_fn(|channel| {
                mix(from.colour[channel].into(), to.colour[channel].into()) as u8
            });
            (top.as_ivec2(), (top + Vec2::new(-height / 2.0, height)).as_ivec2(), colour)
        };
        painter.shaded(
            [origin + top_left, origin + top_right, origin + bottom_left, origin + bottom_right],
            single_colour.map_or([from.colour, colour, from.colour, colour], |colour| [colour; 4]),
        );
    }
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
