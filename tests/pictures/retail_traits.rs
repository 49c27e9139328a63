//! Traits of retail scenery that the test data lacks, each in a small file that takes the place of the test data's.

use assets_layout::format::{archive, prm};
use assets_layout::{
    Class, GameData, Image, Object, Polygon, Primitive, Rgb, Shading, Shape, Source, Sprite,
    SpriteAnchor,
};
use glam::{I16Vec3, IVec3, UVec2, Vec3};
use test_support::{Picture, Studio};
use vr_commands::{Camera, CommandList};
use wipeout_draw::{CircuitScene, lens};
use wipeout_race::PadState;

const SIZE: UVec2 = UVec2::splat(128);
const FOLDER: &str = "wipeout/track02";
/// So high over the track that none of it is in sight.
const PLACE: IVec3 = IVec3::new(0, -500_000, 0);
const RED: Rgb = [255, 0, 0];
const GREEN: Rgb = [0, 255, 0];
const SNOW: Rgb = [230, 235, 245];

/// Circuit 1 with this scenery and sky, seen from [`PLACE`] at these angles. Without an `id` the data is a disc's.
fn seen(scenery: Object, sky: Object, id: Option<&str>, angles: &[Vec3]) -> Vec<Picture> {
    let mut files: Vec<(String, Vec<u8>)> =
        ["track.trv", "track.trf", "track.trs", "library.ttf", "library.cmp"]
            .map(|name| format!("{FOLDER}/{name}"))
            .map(|path| {
                (path.clone(), std::fs::read(test_support::path("data").join(path)).unwrap())
            })
            .into();
    let white = archive::write(&[Image::from_fn(4, 4, |_, _| [248, 248, 248, 255])]);
    for (stem, object) in [("scene", scenery), ("sky", sky)] {
        files.push((format!("{FOLDER}/{stem}.prm"), prm::write(&[object])));
        files.push((format!("{FOLDER}/{stem}.cmp"), white.clone()));
    }
    files.extend(
        id.map(|id| ("wipeout/pack.toml".into(), format!("version = 1\nid = {id:?}").into_bytes())),
    );
    let data = GameData::open(Source::memory("the small circuit", files)).unwrap();
    let mut circuit = data.circuit(0, Class::VENOM).unwrap();
    assert_eq!(circuit.warnings, [""; 0]);
    circuit.tuning.sky_offset = 0.0;
    let (scene, library) = CircuitScene::new(&circuit);
    let draw = move |angles: Vec<Vec3>| {
        let mut studio = Studio::new();
        studio.set_library(&library);
        let mut shoot = |angles| {
            let mut list = CommandList::new();
            list.world.camera(Camera { position: PLACE.as_vec3(), angles, ..lens() });
            scene.record_land(0.0, None, |_| PadState::Armed, &mut list.world);
            scene.record_sky(0.0, &mut list.world);
            studio.flat(&list, SIZE)
        };
        angles.into_iter().map(&mut shoot).collect()
    };
    // Each needs a GL context, and so a thread, of its own.
    let angles = angles.to_vec();
    std::thread::spawn(move || draw(angles)).join().unwrap()
}

fn object(
    vertices: impl IntoIterator<Item = [i16; 3]>,
    primitives: impl IntoIterator<Item = Primitive>,
) -> Object {
    Object {
        name: "thing".into(),
        origin: PLACE,
        vertices: vertices.into_iter().map(I16Vec3::from).collect(),
        normals: Vec::new(),
        primitives: primitives.into_iter().collect(),
    }
}

fn quad(vertices: [u16; 4], colour: Rgb, flags: u16) -> Primitive {
    let shape = Shape::Quad;
    let shading = Shading::Flat;
    Primitive::Polygon(Polygon {
        shape,
        vertices,
        colours: [colour; 4],
        shading,
        texture: None,
        flags,
    })
}

fn nothing() -> Object {
    object([], [])
}

fn count(picture: &Picture, colour: Rgb) -> usize {
    picture.find(|pixel| (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) <= 2)).len()
}

/// A wall ahead, aslant so that its depth varies. The first order of its corners faces the camera.
const WALL: [[i16; 3]; 4] =
    [[-900, -700, 1500], [900, -700, 4000], [-900, 700, 1700], [900, 700, 4200]];
const FACING: [u16; 4] = [0, 1, 2, 3];
/// It also divides the quad along the other diagonal.
const TURNED_AWAY: [u16; 4] = [1, 0, 3, 2];

#[test]
fn a_sprites_flags_are_ignored() {
    let [plain, rubbish] = [0, 0xffff].map(|flags| {
        let anchor = SpriteAnchor::Bottom;
        let tree = Sprite {
            anchor,
            vertex: 0,
            width: 900,
            height: 900,
            image: 0,
            colour: [128; 3],
            flags,
        };
        seen(
            object([[0, 450, 2000]], [Primitive::Sprite(tree)]),
            nothing(),
            Some("own"),
            &[Vec3::ZERO],
        )
        .remove(0)
    });
    assert!(plain.find(|pixel| pixel[0] > 240).len() > 1000 && plain == rubbish);
}

#[test]
fn only_a_discs_scenery_is_solid_from_behind_whatever_its_flags_say() {
    const TRANSLUCENT: u16 = 4;
    for (order, flags) in [(TURNED_AWAY, Polygon::ONE_SIDED), (FACING, TRANSLUCENT)] {
        let [disc, pack] = [None, Some("own")].map(|id| {
            count(
                &seen(object(WALL, [quad(order, RED, flags)]), nothing(), id, &[Vec3::ZERO])[0],
                RED,
            )
        });
        assert!(disc > 2000 && pack == 0, "{disc} and {pack} pixels with flags {flags}");
    }
}

#[test]
fn on_a_disc_a_front_wins_over_a_back_in_its_plane() {
    let [front, back] = [(FACING, GREEN), (TURNED_AWAY, RED)]
        .map(|(order, colour)| quad(order, colour, Polygon::ONE_SIDED));
    let angles = [0.0, 0.1, 0.23, -0.3].map(|angle| Vec3::new(angle / 3.0, angle, angle));
    for walls in [[front, back], [back, front]] {
        for picture in seen(object(WALL, walls), nothing(), None, &angles) {
            assert!(count(&picture, GREEN) > 2000 && count(&picture, RED) == 0);
        }
    }
}

#[test]
fn a_sky_that_is_open_below_is_closed_in_the_colours_of_its_rim() {
    // A box without a floor, whose rim lies 22 to 30 degrees under the horizon.
    let ring =
        |height| [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(|[x, z]| [x * 9000, height, z * 9000]);
    let side = |left: u16| {
        let right = (left + 1) % 4;
        quad([left, right, left + 4, right + 4], if left == 0 { [200, 215, 245] } else { SNOW }, 0)
    };
    let sky = object(
        [ring(-9000), ring(5200)].concat(),
        (0..4).map(side).chain([quad([0, 1, 3, 2], SNOW, 0)]),
    );
    let pictures = seen(nothing(), sky, None, &[Vec3::X * -1.5, Vec3::X * -0.5]);
    pictures[1].keep("sky-open-below");
    for picture in &pictures {
        assert_eq!(
            picture.find(|[red, _, blue, _]| !(198..=232).contains(&red) || blue.abs_diff(245) > 2),
            []
        );
    }
    assert!(count(&pictures[1], SNOW) > 8000);
}
