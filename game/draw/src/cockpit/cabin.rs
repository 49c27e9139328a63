//! The cabin, in metres from the eye.

use glam::{Vec2, Vec3};
use vr_commands::{Mesh, Triangle};

use super::instruments;
use super::shapes::{Paint, Plane, Shapes, on};
use super::trim::Trim;

/// The box that is cut out of the hull for the cabin.
pub const CUT_SIDE: f32 = 0.38;
pub const CUT_BACK: f32 = -0.36;
pub const CUT_FRONT: f32 = 0.62;
/// Heights, from the eye.
pub const FLOOR: f32 = -0.92;
pub const WALL_TOP: f32 = -0.25;
pub const CONSOLE_TOP: f32 = -0.6;
const DASH_TOP: f32 = -0.455;
/// The walls stand just inside the cut, so that they never fight with the hull.
const WALL: f32 = CUT_SIDE - 0.002;
const FRONT: f32 = CUT_FRONT - 0.002;
const BACK: f32 = CUT_BACK + 0.002;
const STRUT_RADIUS: f32 = 0.012;
const SIDES: [f32; 2] = [-1.0, 1.0];

pub const LINING: Paint = Paint::Glow(Vec3::new(24.0, 27.0, 33.0));
pub const CARBON: Paint = Paint::Matt(Vec3::new(46.0, 50.0, 60.0));
pub const METAL: Paint = Paint::Matt(Vec3::new(150.0, 158.0, 172.0));
pub const RUBBER: Paint = Paint::Matt(Vec3::new(22.0, 23.0, 27.0));
const PANEL: Paint = Paint::Matt(Vec3::new(84.0, 91.0, 106.0));
const PADDING: Paint = Paint::Matt(Vec3::new(62.0, 64.0, 72.0));
const LAMPS: [Vec3; 3] =
    [Vec3::new(255.0, 176.0, 30.0), Vec3::new(70.0, 225.0, 130.0), Vec3::new(70.0, 190.0, 255.0)];

/// The canopy's right side from front to back: its sill and its strut.
const CANOPY: [(Vec3, Vec3); 7] = [
    (Vec3::new(0.27, -0.25, 0.85), Vec3::new(0.27, -0.25, 0.85)),
    (Vec3::new(0.33, -0.24, 0.74), Vec3::new(0.33, -0.12, 0.74)),
    (Vec3::new(0.40, -0.23, 0.60), Vec3::new(0.35, 0.03, 0.59)),
    (Vec3::new(0.43, -0.22, 0.44), Vec3::new(0.32, 0.18, 0.40)),
    (Vec3::new(0.43, -0.22, 0.25), Vec3::new(0.27, 0.27, 0.23)),
    (Vec3::new(0.43, -0.22, 0.08), Vec3::new(0.22, 0.315, 0.08)),
    (Vec3::new(0.43, -0.22, -0.44), Vec3::new(0.22, 0.30, -0.44)),
];
const HEADER_STATION: usize = 5;
const HEADER_TOP: f32 = 0.345;

pub fn cabin(trim: Trim) -> Mesh {
    let mut shapes = Shapes::default();
    instruments::add_main(&mut shapes, trim);
    frame(&mut shapes, trim);
    dash(&mut shapes, trim);
    for side in SIDES {
        console(&mut shapes, side, trim);
    }
    seat(&mut shapes, trim);
    for side in SIDES {
        wall(&mut shapes, side, trim);
    }
    ends_and_floor(&mut shapes, trim);
    // Nearest first, so that what is hidden is never shaded.
    let distance = |triangle: &Triangle| {
        triangle.corners.iter().map(|corner| corner.position.length()).sum::<f32>()
    };
    shapes.mesh.triangles.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    shapes.mesh
}

/// Struts, header, roll hoop and sills.
fn frame(shapes: &mut Shapes, trim: Trim) {
    let (_, header) = CANOPY[HEADER_STATION];
    let arch = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|at: f32| {
        Vec3::new(at * header.x, HEADER_TOP - at * at * (HEADER_TOP - header.y), header.z)
    });
    shapes.bar(&arch, STRUT_RADIUS, PANEL);
    let hoop = [(0.40, -0.24), (0.36, 0.08), (0.22, 0.30), (0.0, 0.34)];
    for side in SIDES {
        let mirror = Vec3::new(side, 1.0, 1.0);
        let strut = CANOPY.map(|(_, strut)| (strut * mirror, STRUT_RADIUS));
        shapes.rod(&strut, |band| if band == 0 { Paint::Matt(trim.main) } else { PANEL });
        shapes.block(header * mirror, Vec3::new(0.04, 0.03, 0.05), 0.007, METAL);
        shapes.bar(
            &hoop.map(|(right, up)| on(side, right, up, -0.44)),
            0.028,
            Paint::Matt(trim.main),
        );
        // From the top of the wall, over the sill, and down the outside to meet the hull.
        let section = |(Vec3 { x, y, z }, _): (Vec3, Vec3)| {
            let inner = (x - 0.045).min(WALL);
            [
                (inner, WALL_TOP - 0.01),
                (inner + 0.006, y),
                (x - 0.012, y + 0.004),
                (x + 0.012, y + 0.004),
                (x + 0.05, y - 0.012),
                (x + 0.16, y - 0.3),
            ]
            .map(|(right, up)| on(side, right, up, z))
        };
        shapes.skin(&CANOPY.map(section), |strip| {
            [
                METAL,
                Paint::Matt(trim.main),
                CARBON,
                Paint::Matt(trim.accent),
                Paint::Matt(trim.main),
            ][strip]
        });
    }
}

fn dash(shapes: &mut Shapes, trim: Trim) {
    // It sweeps back at the sides, round the pilot's knees.
    let section = |(right, lip): (f32, f32)| {
        [
            (DASH_TOP, FRONT),
            (DASH_TOP, lip + 0.03),
            (DASH_TOP - 0.008, lip + 0.012),
            (DASH_TOP - 0.014, lip + 0.008),
            (DASH_TOP - 0.075, lip),
            (DASH_TOP - 0.11, lip + 0.06),
        ]
        .map(|(up, forward)| Vec3::new(right, up, forward))
    };
    let stations =
        [(-WALL, 0.3), (-0.24, 0.4), (-0.09, 0.44), (0.09, 0.44), (0.24, 0.4), (WALL, 0.3)];
    let top = Plane {
        centre: Vec3::new(0.0, DASH_TOP, 0.495),
        across: Vec3::X,
        up: Vec3::Z,
        out: Vec3::Y,
    };
    for lamp in 0..5 {
        let place = Vec2::X * (lamp as f32 - 2.0) * 0.027;
        shapes.sheet(
            &top.rectangle(place, Vec2::new(0.018, 0.014), 0.002),
            Paint::Glow(LAMPS[[1, 2, 0, 2, 1][lamp]]),
        );
    }
    shapes.skin(&stations.map(section), |strip| {
        [CARBON, METAL, Paint::Glow(trim.main), PANEL, RUBBER][strip]
    });
    // The cowl, between the cut and the foot of the windscreen.
    let cowl = |forward: f32, half: f32| {
        [-half, -0.07, -0.035, 0.035, 0.07, half]
            .map(|right| Vec3::new(right, WALL_TOP - 0.004, forward))
    };
    shapes.skin(&[cowl(FRONT, WALL), cowl(0.86, 0.27)], |strip| {
        [CARBON, Paint::Matt(trim.accent), Paint::Matt(trim.main)][strip.min(4 - strip)]
    });
}

/// The shelf that carries the stick or the throttle.
fn console(shapes: &mut Shapes, side: f32, trim: Trim) {
    let top = Plane {
        centre: on(side, 0.31, CONSOLE_TOP, 0.0),
        across: Vec3::X,
        up: Vec3::Z,
        out: Vec3::Y,
    };
    for (row, column) in (0..4).flat_map(|row| [-1.0, 1.0].map(|column| (row, column))) {
        let place = Vec2::new(column * 0.024, 0.02 - row as f32 * 0.04);
        let key = if (row + usize::from(column * side > 0.0)) % 3 == 0 {
            Paint::Glow(LAMPS[row % 3] * 0.8)
        } else {
            METAL
        };
        shapes.sheet(&top.rectangle(place, Vec2::new(0.032, 0.022), 0.004), key);
    }
    shapes.sheet(&top.rectangle(Vec2::Y * -0.04, Vec2::new(0.1, 0.17), 0.002), RUBBER);
    let section = |forward: f32| {
        [
            (WALL, CONSOLE_TOP),
            (0.245, CONSOLE_TOP),
            (0.232, CONSOLE_TOP - 0.012),
            (0.23, CONSOLE_TOP - 0.04),
            (0.23, FLOOR),
        ]
        .map(|(right, up)| on(side, right, up, forward))
    };
    shapes.skin(&[section(FRONT), section(BACK)], |strip| {
        [PANEL, METAL, Paint::Matt(trim.main), CARBON][strip]
    });
}

fn seat(shapes: &mut Shapes, trim: Trim) {
    shapes.block(Vec3::new(0.0, -0.02, -0.43), Vec3::new(0.24, 0.24, 0.08), 0.03, PADDING);
    shapes.block(
        Vec3::new(0.0, -0.02, -0.392),
        Vec3::new(0.05, 0.17, 0.012),
        0.004,
        Paint::Matt(trim.accent),
    );
    for side in SIDES {
        shapes.bar(&[on(side, 0.06, -0.12, -0.43), on(side, 0.06, -0.26, -0.4)], 0.009, METAL);
        let bolster = [
            (-0.26, -0.33, 0.035),
            (-0.36, -0.29, 0.05),
            (-0.7, -0.22, 0.045),
            (-0.78, -0.1, 0.04),
            (-0.77, 0.16, 0.035),
        ];
        shapes.rod(
            &bolster.map(|(up, forward, radius)| (on(side, 0.19, up, forward), radius)),
            |_| Paint::Matt(trim.main * 0.8),
        );
    }
    let cushion = |(up, forward): (f32, f32)| {
        [-0.19, -0.11, -0.06, 0.06, 0.11, 0.19].map(|right| Vec3::new(right, up, forward))
    };
    let spine = [
        (-0.24, -0.35),
        (-0.34, -0.31),
        (-0.72, -0.24),
        (-0.81, -0.14),
        (-0.79, 0.18),
        (-0.84, 0.22),
        (FLOOR, 0.2),
    ];
    shapes.skin(&spine.map(cushion), |strip| {
        if strip % 2 == 1 { Paint::Matt(trim.accent * 0.7) } else { PADDING }
    });
}

fn wall(shapes: &mut Shapes, side: f32, trim: Trim) {
    for forward in [-0.2, 0.04] {
        shapes.block(
            on(side, WALL - 0.004, -0.465, forward),
            Vec3::new(0.03, 0.19, 0.21),
            0.011,
            PADDING,
        );
    }
    let heights = [WALL_TOP, -0.295, -0.302, -0.325, -0.34, CONSOLE_TOP];
    let section = |forward: f32| heights.map(|up| on(side, WALL, up, forward));
    let paints = [PANEL, Paint::Glow(trim.accent * 0.9), Paint::Matt(trim.main), RUBBER, CARBON];
    shapes.skin(&[section(FRONT), section(BACK)], |strip| paints[strip]);
}

fn ends_and_floor(shapes: &mut Shapes, trim: Trim) {
    for side in SIDES {
        shapes.block(on(side, 0.1, -0.82, 0.58), Vec3::new(0.09, 0.14, 0.03), 0.01, METAL);
    }
    let across = |half: f32| {
        move |(up, forward): (f32, f32)| [-half, half].map(|right| Vec3::new(right, up, forward))
    };
    shapes
        .skin(&[(WALL_TOP - 0.004, FRONT), (WALL_TOP - 0.012, FRONT)].map(across(WALL)), |_| METAL);
    shapes.skin(&[(WALL_TOP - 0.012, FRONT), (DASH_TOP, FRONT)].map(across(WALL)), |_| RUBBER);
    shapes.skin(&[(DASH_TOP - 0.1, FRONT), (FLOOR, FRONT), (FLOOR, 0.2)].map(across(0.23)), |_| {
        CARBON
    });
    shapes.skin(&[(FLOOR, 0.2), (FLOOR, BACK)].map(across(0.23)), |_| RUBBER);
    shapes.skin(&[(FLOOR, BACK), (WALL_TOP, BACK)].map(across(WALL)), |_| CARBON);
    shapes.skin(&[(WALL_TOP, BACK), (-0.225, -0.4), (-0.225, -0.5)].map(across(0.42)), |_| PANEL);
    shapes.skin(&[(-0.225, -0.5), (-0.55, -0.75)].map(across(0.45)), |_| Paint::Matt(trim.main));
}
