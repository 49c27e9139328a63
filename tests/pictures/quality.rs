//! No bleeding, fringes, crawling edges or fighting surfaces.

use glam::{UVec2, Vec2, Vec3};
use test_support::Studio;
use vr_commands::{
    Bitmap, Camera, Library, LibraryId, Mesh, NEUTRAL, Rgba, Surface, TextureId, Vertex,
};
use vr_render::{EyeSetup, Method};
use vr_stage::EyeImages;
use wipeout_draw::lens;

use crate::set::{ZIGZAG, quad, show, show_plain, still_rig};

const SIZE: UVec2 = UVec2::splat(256);
const WHITE: Rgba = [255; 4];

fn bitmap(side: u32, texel: impl Fn(u32, u32) -> Rgba) -> Bitmap {
    Bitmap {
        width: side,
        height: side,
        texels: (0..side * side).map(|index| texel(index % side, index / side)).collect(),
    }
}

fn textured(texture: TextureId, side: f32, place: impl Fn(Vec2) -> Vec3) -> Mesh {
    let corner = |corner: Vec2| Vertex {
        position: place(corner),
        texel: (corner + 0.5) * side,
        colour: NEUTRAL,
        ..Vertex::default()
    };
    let mut mesh = quad(ZIGZAG.map(corner), Surface::Solid);
    mesh.triangles.iter_mut().for_each(|triangle| triangle.texture = Some(texture));
    mesh
}

fn wall(distance: f32, width: f32, colour: Rgba, surface: Surface) -> Mesh {
    quad(
        ZIGZAG.map(|corner| Vertex {
            position: (corner * width).extend(distance),
            colour,
            ..Vertex::default()
        }),
        surface,
    )
}

#[test]
fn a_road_of_small_tiles_takes_no_colour_from_other_textures_at_any_distance() {
    let mut studio = Studio::new();
    let mut library = Library::new(LibraryId::Resident);
    let [_, green, _] = [(128, [255, 0, 0, 255]), (24, [0, 255, 0, 255]), (64, [0, 0, 255, 255])]
        .map(|(side, colour)| library.add_texture(bitmap(side, |_, _| colour)));
    let tile = |step: u8| {
        textured(green, 24.0, move |corner| {
            Vec3::new(corner.x * 9000.0, 300.0, (f32::from(step) + corner.y) * 500.0)
        })
    };
    let list = show(&mut studio, library, (1..90).map(tile).collect(), lens());
    let picture = studio.flat(&list, SIZE);
    assert!(picture.find(|pixel| pixel[1] == 255).len() > 20_000);
    assert_eq!(picture.find(|[red, green, blue, _]| red > 0 || blue > 0 || green % 255 != 0), []);
}

#[test]
fn a_white_cut_out_leaves_no_fringe_on_white() {
    let mut studio = Studio::new();
    let mut library = Library::new(LibraryId::Resident);
    let lace = library
        .add_texture(bitmap(32, |x, y| if (x / 3 + y / 5) % 2 == 0 { WHITE } else { [0; 4] }));
    let veil = |distance: f32| {
        textured(lace, 32.0, move |corner| (corner * 400.0 + distance / 8.0).extend(distance))
    };
    let meshes = vec![
        veil(600.0),
        veil(3000.0),
        veil(12_000.0),
        wall(20_000.0, 40_000.0, WHITE, Surface::Solid),
    ];
    let list = show(&mut studio, library, meshes, lens());
    assert_eq!(studio.flat(&list, SIZE).find(|pixel| pixel[0] < 254), []);
}

#[test]
fn a_magnified_texel_edge_is_sharp_yet_moves_by_less_than_a_pixel() {
    let mut studio = Studio::new();
    let mut light_at = |shift: f32| {
        let mut library = Library::new(LibraryId::Resident);
        let halves =
            library.add_texture(bitmap(4, |x, _| if x < 2 { WHITE } else { [0, 0, 0, 255] }));
        let mesh = textured(halves, 4.0, |corner| (corner * 4000.0).extend(1000.0));
        let list =
            show(&mut studio, library, vec![mesh], Camera { position: Vec3::X * shift, ..lens() });
        let picture = studio.flat(&list, SIZE);
        let row: Vec<u8> = (0..SIZE.x).map(|x| picture.0[(x, 100)][0]).collect();
        assert!(row.iter().filter(|level| (1..255).contains(*level)).count() <= 2);
        row.iter().map(|&level| f32::from(level) / 255.0).sum::<f32>()
    };
    // A pixel is 5.86 units wide there.
    let steps = [0.0, 1.465, 2.93, 4.395, 5.86].map(&mut light_at);
    assert!(steps.windows(2).all(|pair| (pair[0] - pair[1] - 0.25).abs() < 0.05), "{steps:?}");
}

#[test]
fn a_sign_one_unit_before_a_distant_wall_does_not_fight_with_it() {
    let mut studio = Studio::new();
    let sign = wall(39_999.0, 30_000.0, WHITE, Surface::Solid);
    let back = wall(40_000.0, 29_000.0, [255, 0, 0, 255], Surface::Solid);
    let list = show(
        &mut studio,
        Library::new(LibraryId::Resident),
        vec![back, sign],
        Camera { angles: Vec3::new(0.1, 0.3, 0.0), ..lens() },
    );
    for eye in studio.eyes(&list, &still_rig(), 256) {
        assert!(eye.find(|pixel| pixel == WHITE).len() > 3000);
        assert_eq!(eye.find(|pixel| pixel[0] != pixel[1]), []);
    }
}

#[test]
fn multisampling_softens_edges() {
    let mut studio = Studio::new();
    let list = show(
        &mut studio,
        Library::new(LibraryId::Resident),
        vec![wall(1000.0, 900.0, WHITE, Surface::Solid)],
        Camera { angles: Vec3::new(0.2, 0.2, 0.0), ..lens() },
    );
    let images = EyeImages::side_by_side(SIZE);
    let [hard, soft] = [0, 4].map(|samples| {
        let [left, _] = studio.eyes_by(
            &list,
            &still_rig(),
            EyeSetup { images, method: Method::SinglePass, samples },
        );
        left.find(|pixel| pixel[0] % 255 != 0).len()
    });
    assert!(hard == 0 && soft > 100, "{hard} and {soft}");
}

#[test]
fn an_open_sky_never_shows_the_last_frame() {
    let mut studio = Studio::new();
    let glare = show_plain(&mut studio, vec![wall(100.0, 900.0, WHITE, Surface::Solid)]);
    studio.flat(&glare, SIZE);
    // A roof alone, which the replay closes with a lid.
    let roof = |corner: Vec2| Vertex {
        position: Vec3::new(corner.x, -0.2, corner.y) * 9000.0,
        colour: [0, 0, 200, 255],
        ..Vertex::default()
    };
    let list = show_plain(&mut studio, vec![quad(ZIGZAG.map(roof), Surface::Sky)]);
    let picture = studio.flat(&list, SIZE);
    assert!(picture.find(|pixel| pixel[2] > 190).len() > 5000);
    assert_eq!(picture.find(|pixel| pixel[0] > 0 || pixel[3] < 255), []);
}

#[test]
fn see_through_surfaces_hide_nothing() {
    let mut studio = Studio::new();
    let panes = [(500.0, [255, 0, 0, 100]), (900.0, [0, 255, 0, 100]), (700.0, [0, 0, 255, 100])];
    let list = show_plain(
        &mut studio,
        panes.map(|(distance, colour)| wall(distance, 300.0, colour, Surface::Translucent)).into(),
    );
    assert!(studio.flat(&list, SIZE).0[(128, 128)].0.iter().all(|&level| level > 30));
}

#[test]
fn anisotropy_keeps_the_stripes_of_a_distant_road() {
    let [plain, anisotropic] = [false, true].map(|anisotropy| {
        let draw = move || {
            let mut studio = Studio::with(|capabilities| capabilities.anisotropy = anisotropy);
            let mut library = Library::new(LibraryId::Resident);
            let stripes = library.add_texture(bitmap(64, |x, _| {
                if x / 2 % 2 == 0 { WHITE } else { [0, 0, 0, 255] }
            }));
            let road = textured(stripes, 64.0, |corner| {
                Vec3::new(corner.x * 1500.0, 300.0, 3000.0 + corner.y * 1500.0)
            });
            let list = show(&mut studio, library, vec![road], lens());
            studio.flat(&list, SIZE).find(|pixel| pixel[0] > 180).len()
        };
        // Each needs a GL context, and so a thread, of its own.
        std::thread::spawn(draw).join().unwrap()
    });
    assert!(
        anisotropic > 100 && plain < anisotropic / 4,
        "{plain} and {anisotropic} bright pixels"
    );
}
