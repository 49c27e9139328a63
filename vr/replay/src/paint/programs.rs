//! The shaders, compiled from the sources in `shaders/`.

use std::rc::Rc;

use crate::gl::{Gl, Program};
use crate::{Error, Method};

macro_rules! source {
    ($name:literal) => {
        include_str!(concat!("../../../../shaders/", $name))
    };
}

pub const VIEWPORT_EXTENSION: &str = "GL_ARB_shader_viewport_layer_array";
const VERSION: &str = "#version 430 core\n";

/// Everything that draws a world, for one way of reaching the eyes.
pub struct WorldPrograms {
    pub surface: Program,
    pub cutout: Program,
    pub fading: Program,
    pub sprite: Program,
    pub mask: Program,
    pub vignette: Program,
    pub instances: u32,
    pub multisampled: bool,
}

impl WorldPrograms {
    pub fn new(gl: &Rc<Gl>, method: Method, multisampled: bool) -> Result<Self, Error> {
        // llvmpipe rounds positions differently in a shader that picks its viewport, so there both methods pick one.
        let always_picks = gl.is_software() && gl.has(VIEWPORT_EXTENSION);
        let (views, instances) = match method {
            Method::TwoPass if always_picks => ("#define INSTANCED_VIEWS\n", 1),
            Method::TwoPass => ("#define ONE_VIEW\n", 1),
            Method::SinglePass => ("#define INSTANCED_VIEWS\n", 2),
            Method::Multiview => ("#define MULTIVIEW\n", 1),
        };
        let build = |name, vertex, defines, fragment| {
            let vertex = [VERSION, views, source!("view.glsl"), vertex].concat();
            Program::new(gl, name, &vertex, &[VERSION, defines, fragment].concat())
        };
        let (mesh, surface, veil) =
            (source!("mesh.vert"), source!("surface.frag"), source!("veil.frag"));
        let cutout = if multisampled {
            "#define CUTOUT\n#define MULTISAMPLED\n"
        } else {
            "#define CUTOUT\n"
        };
        Ok(Self {
            surface: build("surface", mesh, "", surface)?,
            cutout: build("cutout", mesh, cutout, surface)?,
            fading: build("fading", mesh, "#define FADING\n", surface)?,
            sprite: build("sprite", source!("sprite.vert"), "", surface)?,
            mask: build("mask", source!("mask.vert"), "", veil)?,
            vignette: build("vignette", source!("vignette.vert"), "", veil)?,
            instances,
            multisampled,
        })
    }
}

/// Everything that draws in 2D.
pub struct FlatPrograms {
    pub canvas: Program,
    pub copy: Program,
    pub solve: Program,
    pub crt: Program,
    pub compose: Program,
}

impl FlatPrograms {
    pub fn new(gl: &Rc<Gl>) -> Result<Self, Error> {
        let build = |name, vertex, fragment| {
            Program::new(
                gl,
                name,
                &[VERSION, vertex].concat(),
                &[VERSION, source!("light.glsl"), fragment].concat(),
            )
        };
        let whole = source!("whole.vert");
        Ok(Self {
            canvas: build("canvas", source!("canvas.vert"), source!("canvas.frag"))?,
            copy: build("copy", whole, source!("copy.frag"))?,
            solve: build("solve", whole, source!("solve.frag"))?,
            crt: build("crt", whole, source!("crt.frag"))?,
            compose: build("compose", whole, source!("compose.frag"))?,
        })
    }
}
