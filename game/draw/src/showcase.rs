//! The models that turn behind the menus.

use assets_layout::layout::{PILOTS, TEAMS};
use assets_layout::{Class, MenuModel, MenuModels};
use glam::{Affine3A, Mat3, Vec2, Vec3};
use vr_commands::{Camera, CommandList, Draw, MeshId};

use crate::meshing::MeshBuilder;
use crate::{CommonMeshes, craft, lens};

const SHIP_DISTANCE: f32 = 700.0;

/// A model that a menu can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showcase {
    /// Of this pilot.
    Ship(usize),
    TeamLogo(usize),
    PilotLogo(usize),
    Class(Class),
    Championship,
    SingleRace,
    Options,
    Quit,
    Stopwatch,
    Headphones,
    Controller,
    Droid,
}

/// Shows a model at `position` before a camera at the origin, raised by `lift` half-heights of the screen.
pub fn record_showcase(
    meshes: &CommonMeshes,
    model: Showcase,
    position: Vec3,
    yaw: f32,
    lift: f32,
    list: &mut CommandList,
) {
    let world = &mut list.world;
    world.camera(Camera { screen_offset: Vec2::NEG_Y * lift, ..lens() });
    let transform = Affine3A::from_mat3_translation(Mat3::from_rotation_y(-yaw), position);
    let plumes = world.values(craft::NO_PLUMES);
    world.draw(Draw::new(meshes.exhibit(model).mesh, transform).animated(plumes));
}

#[derive(Clone, Copy)]
struct Exhibit {
    mesh: MeshId,
    distance: f32,
}

pub(crate) struct Exhibits {
    team_logos: [Exhibit; TEAMS],
    pilot_logos: [Exhibit; PILOTS],
    classes: [Exhibit; 2],
    championship: Exhibit,
    single_race: Exhibit,
    options: Exhibit,
    quit: Exhibit,
    stopwatch: Exhibit,
    headphones: Exhibit,
    controller: Exhibit,
    droid: Exhibit,
}

impl Exhibits {
    pub fn new<'a>(builder: &mut MeshBuilder<'a>, menu: &'a MenuModels) -> Self {
        let mut add = |MenuModel { model, distance }: &'a MenuModel| {
            let mesh = builder.plain(&model.object, &model.images);
            Exhibit { mesh: builder.library.add_mesh(mesh), distance: *distance }
        };
        Self {
            team_logos: menu.team_logos.each_ref().map(&mut add),
            pilot_logos: menu.pilot_logos.each_ref().map(&mut add),
            classes: menu.classes.each_ref().map(&mut add),
            championship: add(&menu.championship),
            single_race: add(&menu.single_race),
            options: add(&menu.options),
            quit: add(&menu.quit),
            stopwatch: add(&menu.stopwatch),
            headphones: add(&menu.headphones),
            controller: add(&menu.controller),
            droid: add(&menu.droid),
        }
    }
}

impl CommonMeshes {
    /// How far from the viewer a model looks right.
    pub fn distance(&self, model: Showcase) -> f32 {
        self.exhibit(model).distance
    }

    fn exhibit(&self, model: Showcase) -> Exhibit {
        let exhibits = &self.exhibits;
        match model {
            Showcase::Ship(pilot) => Exhibit { mesh: self.ships[pilot], distance: SHIP_DISTANCE },
            Showcase::TeamLogo(team) => exhibits.team_logos[team],
            Showcase::PilotLogo(pilot) => exhibits.pilot_logos[pilot],
            Showcase::Class(class) => exhibits.classes[class.0.min(exhibits.classes.len() - 1)],
            Showcase::Championship => exhibits.championship,
            Showcase::SingleRace => exhibits.single_race,
            Showcase::Options => exhibits.options,
            Showcase::Quit => exhibits.quit,
            Showcase::Stopwatch => exhibits.stopwatch,
            Showcase::Headphones => exhibits.headphones,
            Showcase::Controller => exhibits.controller,
            Showcase::Droid => exhibits.droid,
        }
    }
}
