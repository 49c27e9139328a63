//! The road's pictures. Up is ahead, and left is the outer edge of a deck or the top of a wall.

use super::light::open_light;
use crate::art::{Canvas, Dither, chevron, slanted};
use crate::colour::{AMBER, Colour, INK, WHITE};
use crate::description::theme::{Paving, Theme, TimeOfDay};
use crate::maths::{circle, hash, polygon, smoothstep};
use assets_layout::Image;
use glam::{Vec2, vec2};

const SIDE: f32 = 128.0;

/// The tiles, in the order of their numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    Deck,
    MarkedDeck,
    KerbDeck,
    HazardDeck,
    GridSlot,
    StartLine,
    Boost,
    Pickup,
    Wall,
    MarkedWall,
    ArrowWall,
    HazardWall,
    Lining,
    Window,
    Roof,
}

/// The theme's colours as they look in the open at this time of day.
struct Colours {
    deck: Colour,
    line: Colour,
    wall: Colour,
    dark: Colour,
    accent: Colour,
    neon: [Colour; 2],
    /// How far neon spills on to what is next to it.
    spill: f32,
}

/// Every [`Tile`], in order.
pub fn paint(theme: &Theme, time_of_day: &TimeOfDay) -> Vec<Image> {
    use Tile::*;
    let light = open_light(time_of_day).lerp(WHITE, 0.25).min(WHITE);
    let colours = Colours {
        deck: theme.road.deck.0 * light,
        line: theme.road.line.0 * light.lerp(WHITE, 0.5),
        wall: theme.road.wall.0 * light,
        dark: theme.palette.shadow.0 * light,
        accent: theme.palette.accent.0 * light.lerp(WHITE, 0.5),
        neon: theme.palette.neon.map(|neon| neon.0),
        spill: time_of_day.lamps.0,
    };
    let decks = [Deck, MarkedDeck, KerbDeck, HazardDeck, GridSlot, StartLine]
        .map(|tile| deck(tile, theme.road.paving, &colours));
    let walls = [Wall, MarkedWall, ArrowWall, HazardWall].map(|tile| wall(tile, &colours));
    let tunnel = [Lining, Window, Roof].map(|tile| tunnel(tile, &colours));
    let all = decks.into_iter().chain([boost_pad(), pickup_pad()]).chain(walls).chain(tunnel);
    all.map(|canvas| canvas.image(Dither::Off)).collect()
}

fn deck(tile: Tile, paving: Paving, colours: &Colours) -> Canvas {
    let mut canvas = pave(paving, colours);
    canvas.shade(|place, colour| {
        colour + colours.neon[0] * (0.3 * colours.spill * smoothstep(place.x, 34.0, 0.0))
    });
    canvas.rectangle(0.0, 0.0, 4.0, SIDE, colours.dark);
    canvas.rectangle(7.0, 0.0, 3.0, SIDE, colours.line.lerp(colours.neon[0], colours.spill));
    canvas.rectangle(126.0, 32.0, 2.0, 64.0, colours.line);
    match tile {
        Tile::MarkedDeck => {
            for top in [30.0, 54.0, 78.0] {
                canvas.fill(
                    &[
                        vec2(14.0, top + 12.0),
                        vec2(34.0, top),
                        vec2(34.0, top + 12.0),
                        vec2(14.0, top + 24.0),
                    ],
                    colours.accent,
                );
            }
        }
        Tile::KerbDeck => {
            canvas.rectangle(0.0, 0.0, 20.0, 64.0, colours.accent);
            canvas.rectangle(0.0, 64.0, 20.0, 64.0, colours.line);
        }
        Tile::HazardDeck => {
            canvas.rectangle(0.0, 0.0, SIDE, SIDE, INK);
            for stripe in -2..2 {
                canvas.fill(&slanted(stripe as f32 * 64.0, 0.0, 32.0, SIDE, SIDE), AMBER);
            }
        }
        Tile::GridSlot => {
            canvas.rectangle(36.0, 16.0, 56.0, 6.0, colours.line);
            for left in [36.0, 88.0] {
                canvas.rectangle(left, 16.0, 4.0, 56.0, colours.line);
            }
            canvas.fill_all(
                &chevron(vec2(64.0, 84.0), vec2(0.0, 16.0), vec2(18.0, 0.0), 12.0),
                colours.accent,
            );
        }
        Tile::StartLine => {
            for (column, row) in (0..8).flat_map(|column| (0..6).map(move |row| (column, row))) {
                let colour = if (column + row) % 2 == 0 { WHITE } else { INK };
                canvas.rectangle(column as f32 * 16.0, row as f32 * 16.0, 16.0, 16.0, colour);
            }
            canvas.rectangle(0.0, 102.0, SIDE, 8.0, colours.accent);
        }
        _ => {}
    }
    canvas
}

fn pave(paving: Paving, colours: &Colours) -> Canvas {
    let seam = if matches!(paving, Paving::Grid) {
        colours.deck.lerp(colours.neon[1], 0.45)
    } else {
        colours.deck * 0.78
    };
    let mut canvas = Canvas::filled(128, 128, seam);
    let tone = |column: i32, row: i32| colours.deck + (hash(column, row, 5) - 0.5) * 0.06;
    let mut panels = |columns: i32, rows: i32, joint: f32| {
        let size = SIDE / vec2(columns as f32, rows as f32);
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)))
        {
            canvas.rectangle(
                column as f32 * size.x,
                row as f32 * size.y,
                size.x - 1.0,
                size.y - joint,
                tone(column, row),
            );
        }
    };
    match paving {
        Paving::Slabs => panels(3, 2, 2.0),
        Paving::Lanes => panels(8, 1, 3.0),
        Paving::Grid => panels(2, 2, 2.0),
        Paving::Plates => {
            panels(2, 2, 3.0);
            for slot in 0..16 {
                canvas.rectangle(76.0, slot as f32 * 8.0 + 1.0, 36.0, 3.0, colours.deck * 0.66);
            }
        }
        Paving::Honeycomb => {
            for (column, row) in (0..=4).flat_map(|column| (0..=4).map(move |row| (column, row))) {
                let centre = vec2(column as f32 + 0.5 * (row % 2) as f32, row as f32) * 32.0;
                let cell: Vec<Vec2> = polygon(Vec2::ZERO, 1.0, 6)
                    .iter()
                    .map(|&at| centre + at * vec2(17.6, 20.3))
                    .collect();
                canvas.fill(&cell, tone(column % 4, row % 4));
            }
        }
    }
    canvas
}

fn wall(tile: Tile, colours: &Colours) -> Canvas {
    let mut canvas = Canvas::filled(128, 128, colours.wall);
    match tile {
        Tile::MarkedWall => canvas.fill(
            &[vec2(0.0, 4.0), vec2(SIDE, 20.0), vec2(SIDE, 124.0), vec2(0.0, 108.0)],
            colours.accent,
        ),
        Tile::ArrowWall | Tile::HazardWall => {
            let (ground, arrow) =
                if tile == Tile::ArrowWall { (colours.accent, WHITE) } else { (INK, AMBER) };
            canvas.rectangle(0.0, 0.0, SIDE, SIDE, ground);
            for tip in [4.0, 68.0] {
                canvas.fill_all(
                    &chevron(vec2(66.0, tip), vec2(0.0, 22.0), vec2(46.0, 0.0), 26.0),
                    arrow,
                );
            }
        }
        _ => {
            for top in [0.0, 64.0] {
                canvas.rectangle(0.0, top, SIDE, 2.0, colours.wall * 0.7);
            }
        }
    }
    canvas.shade(|place, colour| {
        colour + colours.neon[0] * (0.3 * colours.spill * smoothstep(place.x, 90.0, 10.0))
    });
    canvas.rectangle(0.0, 0.0, 20.0, SIDE, colours.neon[0]);
    canvas.rectangle(112.0, 0.0, 16.0, SIDE, colours.dark);
    canvas
}

fn tunnel(tile: Tile, colours: &Colours) -> Canvas {
    let panel = colours.dark.lerp(colours.wall, if tile == Tile::Window { 0.9 } else { 0.3 });
    let mut canvas = Canvas::filled(128, 128, panel);
    match tile {
        Tile::Window => {
            for top in [14.0, 72.0] {
                canvas.cut(&slanted(7.0, top, 114.0, 52.0, 0.0));
            }
        }
        Tile::Lining => {
            canvas.shade(|place, colour| {
                colour + colours.neon[1] * (0.3 * smoothstep((place.x - 64.0).abs(), 56.0, 0.0))
            });
            canvas.rectangle(0.0, 0.0, 4.0, SIDE, colours.dark);
            canvas.rectangle(58.0, 28.0, 12.0, 84.0, colours.neon[1]);
        }
        _ => {
            for left in [24.0, 96.0] {
                canvas.rectangle(left, 40.0, 8.0, 56.0, WHITE * 1.2);
            }
        }
    }
    canvas.rectangle(0.0, 0.0, SIDE, 10.0, colours.dark);
    canvas.rectangle(0.0, 3.0, SIDE, 4.0, colours.neon[0]);
    canvas
}

/// The game tints pads, so they are grey.
fn pad() -> Canvas {
    let mut canvas = Canvas::filled(128, 128, WHITE * 0.12);
    canvas.rectangle(6.0, 4.0, 116.0, 120.0, WHITE * 0.8);
    canvas.rectangle(11.0, 10.0, 106.0, 108.0, WHITE * 0.24);
    canvas
}

fn boost_pad() -> Canvas {
    let mut canvas = pad();
    canvas.rectangle(11.0, 10.0, 106.0, 108.0, WHITE * 0.38);
    canvas
}

fn pickup_pad() -> Canvas {
    let mut canvas = pad();
    let centre = Vec2::splat(64.0);
    for arm in 0..4 {
        let out = circle(0.125 + arm as f32 / 4.0);
        canvas.fill_all(
            &chevron(centre + out * 18.0, out * 22.0, out.perp() * 22.0, 20.0),
            WHITE * 0.9,
        );
    }
    canvas.disc(centre, 11.0, WHITE);
    canvas
}
