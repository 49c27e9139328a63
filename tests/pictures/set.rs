//! A circuit, a race and a headset to pose pictures with.

use assets_layout::{Circuit, Class, Common, GameData};
use glam::{Affine3A, UVec2, Vec2, Vec3};
use test_support::{Studio, test_data};
use vr_commands::{
    Camera, CommandList, Draw, Library, LibraryId, Mesh, Mode, Presentation, Rgba, Sides, Surface,
    Triangle, Vertex,
};
use vr_stage::{Eye, Frame, Options, Pose, Rig, Stage, SwapchainId, Tracking, Viewpoint};
use wipeout_draw::{CircuitScene, CommonMeshes, RaceView, lens, record_race};
use wipeout_game::Art;
use wipeout_race::{Control, Controls, Course, Race, Solo, View, Viewer};
use wipeout_settings::Settings;

pub const UNITS_PER_METRE: f32 = 88.0;
pub const HEAD: Vec3 = Vec3::new(0.0, 1.6, 0.0);

pub struct Set {
    pub studio: Studio,
    pub meshes: CommonMeshes,
    pub art: Art,
    pub circuit: Circuit,
    pub scene: CircuitScene,
    pub race: Race,
    pub viewer: Viewer,
    pub settings: Settings,
}

impl Set {
    /// On the test data, with the player's ship on autopilot.
    pub fn new(circuit: usize, class: Class, view: View) -> Self {
        Self::on(
            &test_data(),
            circuit,
            class,
            Solo { view, control: Control::Autopilot, seed: 1, ..Solo::default() },
        )
    }

    pub fn on(data: &GameData, index: usize, class: Class, solo: Solo) -> Self {
        Self::in_studio(Studio::new(), data, index, class, solo)
    }

    pub fn in_studio(
        mut studio: Studio,
        data: &GameData,
        index: usize,
        class: Class,
        solo: Solo,
    ) -> Self {
        let (common, circuit): (Common, _) =
            (data.common().unwrap(), data.circuit(index, class).unwrap());
        let (meshes, resident) = CommonMeshes::new(&common);
        let (scene, level) = CircuitScene::new(&circuit);
        let (art, pictures) = Art::new(&common.pictures);
        studio.set_library(&resident);
        studio.set_library(&level);
        studio.renderer.set_pictures(&pictures);
        let race =
            Race::new(data.road(index, class).map(Course::without_scenery).unwrap(), solo.setup());
        let viewer = Viewer::new(&race, race.first_seat().id, solo.view, solo.seed);
        Self { studio, meshes, art, circuit, scene, race, viewer, settings: Settings::default() }
    }

    pub fn tick(&mut self) {
        self.race.tick(&[Controls::default()]);
        self.viewer.watch(&self.race);
    }

    pub fn run_until(&mut self, arrived: impl Fn(&Set) -> bool) {
        while !arrived(self) {
            self.tick();
            assert!(self.race.clock(1.0) < 300.0, "the race never got there");
        }
    }

    /// How many particles are within `reach` of the seat's ship.
    pub fn particles_within(&self, reach: f32) -> usize {
        let ship = self.race.first_seat().position();
        let particles = self.viewer.particles(self.race.clock(1.0));
        particles.filter(|particle| particle.position.distance(ship) < reach).count()
    }

    pub fn view(&self) -> RaceView<'_> {
        RaceView { reticle: true, ..RaceView::new(&self.race, &self.viewer, 1.0, &self.settings) }
    }

    pub fn record(&self, presentation: &Presentation) -> CommandList {
        let mut list = CommandList::new();
        record_race(&self.meshes, &self.scene, &self.view(), presentation, &mut list);
        list
    }
}

pub fn in_stereo() -> Presentation {
    Presentation { mode: Mode::Stereo, ui_size: SwapchainId::UI_SIZE, ..Presentation::default() }
}

pub fn options() -> Options {
    Options { world_scale: UNITS_PER_METRE, ..Options::default() }
}

/// The rig for these eyes, after a recentring with the head upright at [`HEAD`].
pub fn rig(eyes: [Eye; 2], options: Options) -> Rig {
    let mut stage = Stage::new(options);
    for eyes in [Eye::pair(Pose { position: HEAD, ..Pose::default() }), eyes] {
        let frame = Frame {
            display_time_ns: 0,
            display_period_ns: 1,
            should_render: true,
            attended: true,
            eyes,
            tracking: Tracking::Full,
            hands: [None; 2],
        };
        stage.track(&frame, 0.0, options);
        stage.settle(true);
    }
    stage.rig(Viewpoint::default())
}

/// The Frame's eyes in a head that is turned by degrees of yaw, pitch and roll, and leans by metres.
pub fn eyes([yaw, pitch, roll]: [f32; 3], lean: Vec3) -> [Eye; 2] {
    let orientation = glam::Quat::from_euler(
        glam::EulerRot::YXZ,
        yaw.to_radians(),
        pitch.to_radians(),
        roll.to_radians(),
    );
    Eye::pair(Pose { orientation, position: HEAD + lean })
}

pub fn still_rig() -> Rig {
    rig(eyes([0.0; 3], Vec3::ZERO), options())
}

/// The pixel on which an eye sees a point of the room, worked out without the code under test.
pub fn pixel_of(point: Vec3, eye: Eye, size: UVec2) -> Vec2 {
    let seen = eye.pose.orientation.inverse() * (point - eye.pose.position);
    let x = seen.x / -seen.z;
    let y = seen.y / -seen.z;
    let fov = eye.fov;
    let across = (x - fov.left.tan()) / (fov.right.tan() - fov.left.tan());
    Vec2::new(across, (fov.up.tan() - y) / (fov.up.tan() - fov.down.tan())) * size.as_vec2()
}

pub fn middle(points: &[Vec2]) -> Vec2 {
    assert!(!points.is_empty(), "nothing was drawn");
    points.iter().sum::<Vec2>() / points.len() as f32
}

/// Two two-sided triangles over corners in zigzag order.
pub fn quad(corners: [Vertex; 4], surface: Surface) -> Mesh {
    let triangle = |numbers: [usize; 3]| Triangle {
        corners: numbers.map(|n| corners[n]),
        texture: None,
        surface,
        sides: Sides::Both,
    };
    Mesh { triangles: vec![triangle([0, 2, 1]), triangle([1, 2, 3])] }
}

pub const ZIGZAG: [Vec2; 4] =
    [Vec2::new(-0.5, -0.5), Vec2::new(0.5, -0.5), Vec2::new(-0.5, 0.5), Vec2::new(0.5, 0.5)];

pub fn billboard(position: Vec3, size: Vec2, colour: Rgba) -> Mesh {
    quad(
        ZIGZAG.map(|corner| Vertex {
            position,
            billboard: corner * size,
            colour,
            ..Vertex::default()
        }),
        Surface::Solid,
    )
}

/// Stocks `library` with `meshes`, and gives a list that draws each in place.
pub fn show(
    studio: &mut Studio,
    mut library: Library,
    meshes: Vec<Mesh>,
    camera: Camera,
) -> CommandList {
    let mut list = CommandList::new();
    list.world.camera(camera);
    for mesh in meshes {
        list.world.draw(Draw::new(library.add_mesh(mesh), Affine3A::IDENTITY));
    }
    studio.set_library(&library);
    list
}

/// Untextured meshes, from the origin.
pub fn show_plain(studio: &mut Studio, meshes: Vec<Mesh>) -> CommandList {
    show(studio, Library::new(LibraryId::Resident), meshes, lens())
}
