//! The title, the menus' background, the circuits' pictures and the pilots' portraits.

use super::lettering::{emblem, headline};
use super::{Canvas, Dither, chevron, slanted};
use crate::circuit::BuiltCircuit;
use crate::colour::{AMBER, CYAN, INK, PINK, WHITE, rgb};
use crate::description::league::{League, Pilot, Team};
use crate::maths::{facing, rotation, smoothstep};
use crate::mesh::render::Renderer;
use crate::mesh::{Finish, Mesh, glowing, matt};
use crate::models::{ShipModels, bake_model_light, menu};
use assets_layout::Image;
use glam::{Mat3, Vec2, Vec3, vec2, vec3, vec4};

/// A pack of ships racing away from the viewer, under the league's name.
pub fn title(league: &League, ship_models: &ShipModels, circuit: &BuiltCircuit) -> Image {
    let edge = &circuit.viewpoint;
    let eye = edge.point(0.0, 0.0, 5.8);
    let pose = facing(edge.forward + Vec3::Y * 0.06) * rotation(Vec3::Z, 0.02);
    let mut renderer = circuit.render(Canvas::new(640, 480, 2), eye, pose, 0.8);
    for (pilot, place, roll) in [
        (0, vec3(-3.0, 3.3, -11.5), -0.035),
        (2, vec3(5.6, 2.6, -16.0), 0.04),
        (4, vec3(-2.5, 3.0, -44.0), -0.03),
        (6, vec3(3.2, 3.4, -30.0), 0.02),
    ] {
        let road = facing(edge.forward);
        let attitude = road
            * rotation(Vec3::Y, roll * 0.9)
            * rotation(Vec3::Z, roll)
            * rotation(Vec3::X, 0.015);
        let mut ship = ship_models.ships[pilot].clone();
        ship.facets.retain(|facet| facet.finish != Finish::Flame);
        renderer.draw(&ship.moved(attitude, edge.centre + road * place), &ship_models.images);
    }
    let mut canvas = renderer.canvas;
    canvas.shade(|place, colour| {
        colour.lerp(
            INK,
            0.7 * smoothstep(place.y, 360.0, 470.0) + 0.45 * smoothstep(place.y, 200.0, 0.0),
        )
    });
    for (offset, colour) in [(vec2(5.0, 7.0), INK), (vec2(2.5, 3.5), PINK), (Vec2::ZERO, WHITE)] {
        canvas
            .fill_all(&headline(&league.title.0, vec2(320.0, 76.0) + offset, 60.0, 560.0), colour);
    }
    canvas.fill(&slanted(126.0, 124.0, 382.0, 24.0, 5.0), AMBER);
    canvas.fill_all(&headline(&league.subtitle.0, vec2(320.0, 136.0), 15.0, 360.0), INK);
    canvas.image(Dither::On)
}

/// Dark and quiet in the middle, where the menus are.
pub fn menu_background() -> Image {
    let mut canvas = Canvas::filled(640, 480, INK);
    canvas.shade(|place, _| {
        rgb(0x080b1e)
            .lerp(rgb(0x1b2468), smoothstep(place.distance(vec2(320.0, 200.0)), 380.0, 0.0))
    });
    for step in 0..7 {
        let arrow = chevron(
            vec2(60.0 + step as f32 * 130.0, 240.0),
            vec2(-240.0, 0.0),
            vec2(0.0, 240.0),
            56.0,
        );
        let mut layer = Canvas::new(640, 480, 2);
        layer.fill_all(&arrow, WHITE);
        for (sample, arrow) in canvas.samples.iter_mut().zip(layer.samples) {
            *sample += arrow * vec4(0.012, 0.016, 0.04, 0.0);
        }
    }
    // The bottom corners are kept clear for the menus' prompts.
    for (left, width, colour) in [(-220.0, 100.0, PINK), (-113.0, 14.0, AMBER), (-92.0, 5.0, CYAN)]
    {
        let stripe = slanted(left, 0.0, width, 220.0, 220.0);
        canvas.fill(&stripe, colour);
        canvas.fill(&stripe.map(|point| vec2(canvas.size.x - point.x, point.y)), colour);
    }
    canvas.image(Dither::On)
}

/// A view from above the road, at twice the size that the menu shows.
pub fn circuit_picture(circuit: &BuiltCircuit) -> Image {
    let edge = &circuit.viewpoint;
    let eye = edge.point(0.3, 0.0, 10.0);
    let pose = facing(edge.forward.with_y(0.04));
    let mut canvas = circuit.render(Canvas::new(256, 148, 2), eye, pose, 0.95).canvas;
    canvas.shade(|place, colour| {
        if place.min(vec2(256.0, 148.0) - place).min_element() < 2.0 { WHITE } else { colour }
    });
    canvas.image(Dither::On)
}

/// A pilot with head bowed, then with head high.
pub fn portraits(team: &Team, pilot: &Pilot) -> [Image; 2] {
    let livery = pilot.livery;
    [(0.06, -0.07, INK.lerp(CYAN, 0.12), 0.6), (-0.025, 0.07, livery.trim.0.lerp(AMBER, 0.75), 1.0)]
        .map(|(nod, turn, ground, light)| {
            let mut canvas = Canvas::filled(96, 112, ground);
            for stripe in 0..6 {
                canvas.fill(
                    &slanted(stripe as f32 * 36.0 - 110.0, 0.0, 18.0, 112.0, 112.0),
                    ground * 0.85,
                );
            }
            canvas.fill_all(&emblem(&team.emblem.0, vec2(13.0, 13.0), 16.0), WHITE * light);
            let mut bust = Mesh::default();
            bust.part(
                rotation(Vec3::Y, turn) * rotation(Vec3::X, nod),
                Vec3::Y * nod * -2.0,
                |mesh| menu::helmet(mesh, pilot),
            );
            bust.part(
                rotation(Vec3::Y, turn / 2.0) * Mat3::from_diagonal(vec3(1.0, 1.0, 0.55)),
                Vec3::ZERO,
                |mesh| {
                    let paints = [
                        matt(livery.body.0),
                        matt(livery.stripe.0),
                        matt(livery.body.0),
                        matt(livery.trim.0),
                        glowing(INK),
                    ];
                    mesh.lathe(
                        Vec3::ZERO,
                        12,
                        &[
                            (1.9, -2.8),
                            (1.8, -1.75),
                            (1.6, -1.45),
                            (0.85, -1.15),
                            (0.7, -0.95),
                            (0.5, -0.5),
                        ],
                        |band| paints[band],
                    );
                },
            );
            bake_model_light(&mut bust);
            for corner in bust.corners_mut() {
                corner.colour *= light;
            }
            let mut renderer = Renderer::new(canvas, vec3(0.0, -0.45, 8.0), Mat3::IDENTITY, 2.25);
            renderer.draw(&bust, &[]);
            renderer.canvas.image(Dither::Off)
        })
}
