//! Gathering leaves into few ranges, and uploading in slices, change nothing in the picture.

use glam::{Affine3A, UVec2, Vec3};
use test_support::Studio;
use vr_commands::{Bitmap, CommandList, Draw, Library, LibraryId, Mesh, MeshId, Surface, Vertex};
use vr_render::{Prepared, Upload};
use wipeout_draw::lens;

use crate::set::{ZIGZAG, quad, still_rig};

const SIDE: u8 = 12;

/// A tile of its own colour, heavy enough that skipping it is not free.
fn tile(number: u8) -> Mesh {
    let corner = |corner: glam::Vec2| Vertex {
        position: (corner * 60.0).extend(0.0),
        colour: [number, 255 - number, 255, 255],
        ..Vertex::default()
    };
    Mesh { triangles: quad(ZIGZAG.map(corner), Surface::Solid).triangles.repeat(40) }
}

fn place(slot: u8) -> Affine3A {
    let cell = UVec2::new((slot % SIDE).into(), (slot / SIDE).into()).as_vec2();
    Affine3A::from_translation(((cell - 5.5) * 100.0).extend(1000.0))
}

#[test]
fn many_meshes_and_copies_come_to_few_ranges_and_each_is_in_its_place() {
    let mut studio = Studio::new();
    let mut library = Library::new(LibraryId::Resident);
    let tiles: Vec<MeshId> = (0..=255).map(|number| library.add_mesh(tile(number))).collect();
    studio.set_library(&library);
    // Every third mesh, the first of them many times, in an order unlike the library's.
    let number_at = |slot: u8| if slot.is_multiple_of(2) { 0 } else { 255 - slot / 2 * 3 };
    let mut list = CommandList::new();
    list.world.camera(lens());
    for slot in 0..SIDE * SIDE {
        list.world.draw(Draw::new(tiles[usize::from(number_at(slot))], place(slot)));
    }
    // What is left out of a range would be here.
    list.world.draw(Draw::new(tiles[1], Affine3A::from_translation(Vec3::NEG_Z * 1000.0)));

    let before = studio.renderer.gl().counts();
    let picture = studio.flat(&list, UVec2::splat(300));
    let ranges = studio.renderer.gl().counts().since(before).draw_ranges;
    assert!(ranges <= 40, "{ranges} ranges");
    for slot in 0..SIDE * SIDE {
        let pixel =
            lens().project(place(slot).translation.into(), UVec2::splat(300)).unwrap().as_uvec2();
        assert!(picture.0[pixel.into()][0].abs_diff(number_at(slot)) <= 1, "slot {slot}");
    }
    assert_eq!(picture.find(|pixel| pixel[2] > 0).len(), usize::from(SIDE * SIDE) * 12 * 12);
    for eye in studio.eyes(&list, &still_rig(), 400) {
        let mut reds: Vec<u8> =
            eye.0.pixels().filter(|pixel| pixel[2] > 0).map(|pixel| pixel[0]).collect();
        reds.sort_unstable();
        reds.dedup();
        assert_eq!(reds.len(), 73);
    }
}

#[test]
fn no_frame_of_an_upload_sends_much_and_the_old_library_stays_until_the_end() {
    let mut studio = Studio::with(|capabilities| capabilities.real_time = true);
    let library_of = |number: u8| {
        let mut library = Library::new(LibraryId::Resident);
        library.textures =
            vec![Bitmap { width: 128, height: 128, texels: vec![[9; 4]; 128 * 128] }; 100];
        library.meshes = vec![tile(number); 200];
        library
    };
    studio.set_library(&library_of(10));
    let mut list = CommandList::new();
    list.world.camera(lens());
    list.world.draw(Draw::new(
        MeshId { library_id: LibraryId::Resident, index: 199 },
        Affine3A::from_translation(Vec3::Z * 100.0),
    ));
    let red = |studio: &mut Studio| studio.flat(&list, UVec2::splat(8)).0[(4, 4)][0];

    let mut upload = Upload::new(Prepared::new(&library_of(90)).unwrap());
    let mut slices = Vec::new();
    loop {
        let before = studio.renderer.gl().counts();
        let is_done = upload.advance(&studio.renderer);
        slices.push(studio.renderer.gl().counts().since(before).upload_bytes);
        assert_eq!(red(&mut studio), 10);
        if is_done {
            break;
        }
    }
    assert!(
        slices.iter().sum::<u64>() > 9_000_000 && slices.iter().all(|&bytes| bytes < 800_000),
        "{slices:?}"
    );
    studio.planner.set_library(upload.library());
    studio.renderer.set_library(upload);
    assert_eq!(red(&mut studio), 90);
}
