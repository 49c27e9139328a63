//! Everything that does not depend on the circuit.

use crate::format::picture::Black;
use crate::format::sound_bank;
use crate::layout::{self, PILOTS, SOUNDS, TEAMS, common_file, texture_file};
use crate::loader::{Loader, split};
use crate::{Error, Fault, Image, Model};
use glam::Vec3;
use std::array::from_fn;

/// A stand-in whose viewing distance is not known is seen from this many times its radius.
const RADII_TO_VIEWER: f32 = 3.0;
const LOGO_DISTANCE: f32 = 10_000.0;

/// The models, pictures and sounds of the whole game. One that is damaged, and that the game can do without, is empty and has a warning.
#[derive(Clone, Debug)]
pub struct Common {
    /// In pilot order.
    pub ships: [Model; PILOTS],
    /// In pilot order.
    pub hulls: [Hull; PILOTS],
    pub weapons: WeaponModels,
    /// The rescue droid.
    pub droid: Model,
    pub menu: MenuModels,
    pub pictures: Pictures,
    /// Exactly [`SOUNDS`] mono sounds, of which any may be empty.
    pub sounds: Vec<Vec<i16>>,
    /// What was left out, as sentences. They are logged too.
    pub warnings: Vec<String>,
}

/// A ship's shape for collisions. All hulls have the same number of vertices, at least four.
#[derive(Clone, Debug, PartialEq)]
pub struct Hull {
    /// The first four form a tetrahedron.
    pub vertices: Vec<Vec3>,
    /// Vertex indices, in the file's corner order.
    pub triangles: Vec<[usize; 3]>,
}

/// What weapons look like.
#[derive(Clone, Debug)]
pub struct WeaponModels {
    pub rocket: Model,
    pub mine: Model,
    pub missile: Model,
    pub shield: Model,
    pub electro_bolt: Model,
}

/// A model that illustrates a menu entry.
#[derive(Clone, Debug, Default)]
pub struct MenuModel {
    pub model: Model,
    /// How far from the viewer the menus put the model.
    pub distance: f32,
}

/// The menus' models, with stand-ins for those that only the PC version has.
#[derive(Clone, Debug)]
pub struct MenuModels {
    /// In team order.
    pub team_logos: [MenuModel; TEAMS],
    /// In pilot order.
    pub pilot_logos: [MenuModel; PILOTS],
    /// In class order.
    pub classes: [MenuModel; 2],
    pub championship: MenuModel,
    pub single_race: MenuModel,
    pub options: MenuModel,
    pub quit: MenuModel,
    pub stopwatch: MenuModel,
    pub headphones: MenuModel,
    pub controller: MenuModel,
    pub droid: MenuModel,
}

/// The flat pictures.
#[derive(Clone, Debug)]
pub struct Pictures {
    /// In the order of [`FontSize`](crate::font::FontSize).
    pub fonts: [Image; 3],
    /// Ends the entry of a name.
    pub end_icon: Image,
    /// Deletes a letter of a name.
    pub delete_icon: Image,
    pub star_icon: Image,
    /// Mines, missile, rocket, special, electro bolt, flare, reversed controls, shield, turbo.
    pub weapon_icons: [Image; 9],
    /// Fire, white fire, smoke, electro bolt, halo, green spark.
    pub particles: [Image; 6],
    pub title: Image,
    pub menu_background: Image,
    /// Of the pack's own circuits, in their order, or of none.
    pub circuits: Vec<Image>,
    pub speed_gauge: Image,
    /// Marks the ship that a weapon is aimed at.
    pub reticle: Image,
    /// In team order.
    pub shadows: [Image; TEAMS],
    /// In pilot order.
    pub portraits: [Portraits; PILOTS],
}

/// A pilot's two pictures for the end of a race.
#[derive(Clone, Debug)]
pub struct Portraits {
    pub failed: Image,
    pub qualified: Image,
}

impl Common {
    pub(crate) fn load(mut loader: Loader, circuits: usize) -> Result<Self, Error> {
        let ships: [Model; PILOTS] = loader.models(&common_file("allsh"))?;
        let [droid] = loader.optional(|loader| loader.models(&common_file("rescu")));
        Ok(Self {
            ships: layout::SHIP_OBJECTS.map(|object| ships[object].clone()),
            hulls: load_hulls(&mut loader)?,
            weapons: load_weapons(&mut loader)?,
            menu: load_menu_models(&mut loader, &droid),
            droid,
            pictures: load_pictures(&mut loader, circuits)?,
            sounds: load_sounds(&mut loader),
            warnings: loader.warnings,
        })
    }
}

pub(crate) fn load_hulls(loader: &mut Loader) -> Result<[Hull; PILOTS], Error> {
    let path = common_file("alcol.prm");
    let objects = loader.objects(&path, Some(PILOTS))?;
    if let Some(index) = objects.iter().position(|object| object.vertices.len() < 4) {
        return Err(
            loader.damaged(&path, Fault(format!("hull {index} has fewer than four vertices")))
        );
    }
    // Collisions apply one hull's indices to another's vertices, so all get the same number.
    let most = objects.iter().map(|object| object.vertices.len()).max().unwrap_or(0);
    Ok(layout::SHIP_OBJECTS.map(|index| {
        let object = &objects[index];
        let triangles =
            object.polygons().filter_map(|polygon| <[u16; 3]>::try_from(polygon.corners()).ok());
        Hull {
            vertices: object
                .vertices
                .iter()
                .cycle()
                .take(most)
                .map(|vertex| vertex.as_vec3())
                .collect(),
            triangles: triangles.map(|corners| corners.map(usize::from)).collect(),
        }
    }))
}

fn load_weapons(loader: &mut Loader) -> Result<WeaponModels, Error> {
    let mut objects = Vec::new();
    for file in ["rock.prm", "mine.prm", "miss.prm", "shld.prm", "ebolt.prm"] {
        objects.extend(loader.objects(&common_file(file), Some(1))?);
    }
    let [rocket, mine, missile, shield, electro_bolt] =
        split(loader.with_images(objects, &common_file("mine.cmp"))?);
    Ok(WeaponModels { rocket, mine, missile, shield, electro_bolt })
}

fn load_menu_models(loader: &mut Loader, droid: &Model) -> MenuModels {
    fn models<const N: usize>(
        loader: &mut Loader,
        stem: &str,
        distances: [f32; N],
    ) -> Option<[MenuModel; N]> {
        let models: [Model; N] =
            loader.optional(|loader| loader.models(&common_file(stem)).map(Some))?;
        Some(from_fn(|index| MenuModel {
            model: models[index].clone(),
            distance: distances[index],
        }))
    }
    fn pc_only<const N: usize>(
        loader: &mut Loader,
        stem: &str,
        distances: [f32; N],
    ) -> Option<[MenuModel; N]> {
        if !loader.source.contains(&common_file(&format!("{stem}.prm"))) {
            return None;
        }
        models(loader, stem, distances)
    }
    let teams = models(loader, "teams", [LOGO_DISTANCE; TEAMS]).unwrap_or_default();
    let pilots = models(loader, "pilot", [LOGO_DISTANCE; PILOTS]).unwrap_or_default();
    let [controller] = models(loader, "pad1", [6000.0]).unwrap_or_default();
    let [stopwatch, _, _, headphones, mut disc] =
        models(loader, "alopt", [400.0, 0.0, 0.0, 300.0, 0.0]).unwrap_or_default();
    disc.distance = disc.model.object.radius() * RADII_TO_VIEWER;
    let droid = MenuModel { model: droid.clone(), distance: 700.0 };
    let classes =
        pc_only(loader, "leeg", [350.0; 2]).unwrap_or_else(|| [teams[0].clone(), teams[1].clone()]);
    let [championship, quit, single_race, options] =
        pc_only(loader, "msdos", [400.0, 700.0, 400.0, 700.0])
            .unwrap_or_else(|| [disc, droid.clone(), controller.clone(), stopwatch.clone()]);
    MenuModels {
        team_logos: layout::TEAM_LOGO_OBJECTS.map(|object| teams[object].clone()),
        pilot_logos: layout::PILOT_LOGO_OBJECTS.map(|object| pilots[object].clone()),
        classes,
        championship,
        single_race,
        options,
        quit,
        stopwatch,
        headphones,
        controller,
        droid,
    }
}

fn load_pictures(loader: &mut Loader, circuits: usize) -> Result<Pictures, Error> {
    let picture = |loader: &mut Loader, name: &str, black| {
        loader.optional(|loader| loader.picture(&texture_file(name), black))
    };
    let mut lettering = loader.images(&texture_file("drfonts.cmp"), [0, 1, 2, 7, 8, 9])?;
    let mut take = |index: usize| std::mem::take(&mut lettering[index]);
    Ok(Pictures {
        fonts: from_fn(&mut take),
        end_icon: take(7),
        delete_icon: take(8),
        star_icon: take(9),
        weapon_icons: loader.optional(|loader| loader.first_images(&common_file("wicons.cmp"))),
        particles: loader.optional(|loader| loader.first_images(&common_file("effects.cmp"))),
        title: picture(loader, "wiptitle.tim", Black::Opaque),
        menu_background: picture(loader, "wipeout1.tim", Black::Opaque),
        circuits: loader.optional(|loader| {
            let mut images = loader.images(&texture_file("track.cmp"), 0..circuits)?;
            images.truncate(circuits);
            Ok(images)
        }),
        speed_gauge: picture(loader, "speedo.tim", Black::Opaque),
        reticle: picture(loader, "target2.tim", Black::Transparent),
        shadows: from_fn(|team| {
            picture(loader, &format!("shad{}.tim", team + 1), Black::Transparent)
        }),
        portraits: layout::PORTRAIT_FILES.map(|file| {
            let [failed, qualified] =
                loader.optional(|loader| loader.first_images(&texture_file(file)));
            Portraits { failed, qualified }
        }),
    })
}

fn load_sounds(loader: &mut Loader) -> Vec<Vec<i16>> {
    let mut sounds = Vec::new();
    loader.optional(|loader| {
        sounds = sound_bank::read(&loader.source.read(layout::SOUND_BANK)?);
        match sounds.len() {
            SOUNDS.. => Ok(()),
            count => Err(loader.damaged(
                layout::SOUND_BANK,
                Fault(format!("it has {count} of the {SOUNDS} sounds")),
            )),
        }
    });
    sounds.resize(SOUNDS, Vec::new());
    sounds
}
