use std::rc::Rc;

use glam::Vec4;
use glow::HasContext;

use super::Gl;
use super::state::changes;
use crate::Error;

/// A linked vertex and fragment shader.
pub struct Program {
    gl: Rc<Gl>,
    name: glow::Program,
}

impl Program {
    pub fn new(
        gl: &Rc<Gl>,
        name: &'static str,
        vertex: &str,
        fragment: &str,
    ) -> Result<Self, Error> {
        // SAFETY: the context is current.
        unsafe {
            let program = Self { gl: gl.clone(), name: gl.made(gl.call().create_program()) };
            let mut log = String::new();
            for (kind, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)]
            {
                let shader = gl.made(gl.call().create_shader(kind));
                gl.call().shader_source(shader, source);
                gl.call().compile_shader(shader);
                log += &gl.call().get_shader_info_log(shader);
                gl.call().attach_shader(program.name, shader);
                gl.deleting().delete_shader(shader);
            }
            gl.call().link_program(program.name);
            if gl.call().get_program_link_status(program.name) {
                return Ok(program);
            }
            Err(Error::Shader { name, log: log + &gl.call().get_program_info_log(program.name) })
        }
    }

    pub fn bind(&self) {
        if changes(&self.gl.known.program, self.name) {
            // SAFETY: the context is current.
            unsafe { self.gl.call().use_program(Some(self.name)) }
        }
    }

    /// Binds the program, and fills its array of vectors at location 0.
    pub fn bind_with(&self, parameters: &[Vec4]) {
        self.bind();
        self.set(0, parameters);
    }

    /// Fills a uniform of the program, which must be bound.
    pub fn set(&self, location: u32, parameters: &[Vec4]) {
        let location = glow::NativeUniformLocation(location);
        // SAFETY: the context is current, and the program is bound.
        unsafe {
            self.gl.call().uniform_4_f32_slice(Some(&location), bytemuck::cast_slice(parameters))
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: the context is current.
        unsafe { self.gl.deleting().delete_program(self.name) }
    }
}
