use std::mem::offset_of;
use std::ops::Range;
use std::rc::Rc;

use glow::HasContext;

use super::Gl;
use super::state::changes;
use crate::plan::ViewBlock;
use crate::prepare::PackedVertex;

/// The size of `PlacementRecord`: four vectors.
const PLACEMENT_BYTES: i32 = 64;

/// Data that is uploaded once.
pub struct StaticBuffer {
    gl: Rc<Gl>,
    pub(super) name: glow::Buffer,
}

impl StaticBuffer {
    pub fn new(gl: &Rc<Gl>, bytes: &[u8]) -> Self {
        let buffer = Self::named(gl, glow::COPY_WRITE_BUFFER);
        gl.count(|counts| counts.upload_bytes += bytes.len() as u64);
        // SAFETY: the context is current, and the buffer is bound.
        unsafe {
            gl.call().buffer_data_u8_slice(glow::COPY_WRITE_BUFFER, bytes, glow::STATIC_DRAW)
        };
        buffer
    }

    /// A buffer without storage, left bound.
    pub(super) fn named(gl: &Rc<Gl>, binding: u32) -> Self {
        // SAFETY: the context is current.
        unsafe {
            let name = gl.made(gl.call().create_buffer());
            gl.call().bind_buffer(binding, Some(name));
            Self { gl: gl.clone(), name }
        }
    }

    pub fn bind_as_storage(&self, binding: u32) {
        // SAFETY: the context is current.
        unsafe {
            self.gl.call().bind_buffer_base(glow::SHADER_STORAGE_BUFFER, binding, Some(self.name))
        }
    }
}

impl Drop for StaticBuffer {
    fn drop(&mut self) {
        // SAFETY: the context is current.
        unsafe { self.gl.deleting().delete_buffer(self.name) }
    }
}

/// The one buffer that a frame uploads: storage block 0, the view blocks, the placements and the indirect draws.
pub struct StreamBuffer {
    buffer: StaticBuffer,
    room: usize,
}

impl StreamBuffer {
    pub fn new(gl: &Rc<Gl>, room: usize) -> Self {
        let mut stream =
            Self { buffer: StaticBuffer::named(gl, glow::DRAW_INDIRECT_BUFFER), room: 0 };
        stream.make_room(room);
        stream
    }

    pub fn upload(&mut self, bytes: &[u8]) {
        // SAFETY: the context is current.
        unsafe {
            self.buffer.gl.call().bind_buffer(glow::DRAW_INDIRECT_BUFFER, Some(self.buffer.name))
        };
        self.make_room(bytes.len());
        let gl = &self.buffer.gl;
        gl.count(|counts| counts.upload_bytes += bytes.len() as u64);
        // SAFETY: the context is current, and the buffer is bound and large enough.
        unsafe { gl.call().buffer_sub_data_u8_slice(glow::DRAW_INDIRECT_BUFFER, 0, bytes) };
        self.buffer.bind_as_storage(0);
    }

    fn make_room(&mut self, bytes: usize) {
        if bytes > self.room {
            self.room = bytes.next_power_of_two();
            // SAFETY: the context is current, and the buffer is bound.
            unsafe {
                self.buffer.gl.call().buffer_data_size(
                    glow::DRAW_INDIRECT_BUFFER,
                    self.room as i32,
                    glow::STREAM_DRAW,
                )
            }
        }
    }

    pub fn bind_view(&self, offset: usize) {
        let (name, size) = (Some(self.buffer.name), size_of::<ViewBlock>() as i32);
        // SAFETY: the context is current.
        unsafe {
            self.buffer.gl.call().bind_buffer_range(
                glow::UNIFORM_BUFFER,
                0,
                name,
                offset as i32,
                size,
            )
        }
    }
}

/// A library's geometry, joined to the stream's placements.
pub struct MeshBuffers {
    gl: Rc<Gl>,
    array: glow::VertexArray,
    _buffers: [StaticBuffer; 2],
}

impl MeshBuffers {
    pub fn new(
        gl: &Rc<Gl>,
        vertices: &[PackedVertex],
        indices: &[u32],
        stream: &StreamBuffer,
    ) -> Self {
        let buffers = [bytemuck::cast_slice(vertices), bytemuck::cast_slice(indices)]
            .map(|bytes| StaticBuffer::new(gl, bytes));
        // Size, type, whether it is normalised, buffer and offset, in the order of the shader's locations.
        let attributes = [
            (3, glow::FLOAT, false, 0, offset_of!(PackedVertex, position)),
            (2, glow::FLOAT, false, 0, offset_of!(PackedVertex, uv)),
            (4, glow::UNSIGNED_BYTE, true, 0, offset_of!(PackedVertex, colour)),
            (2, glow::FLOAT, false, 0, offset_of!(PackedVertex, billboard)),
            (4, glow::UNSIGNED_SHORT, false, 0, offset_of!(PackedVertex, extras)),
            (4, glow::FLOAT, false, 1, 0),
            (4, glow::FLOAT, false, 1, 16),
            (4, glow::FLOAT, false, 1, 32),
            (4, glow::FLOAT, false, 1, 48),
        ];
        // SAFETY: the context is current, and the layouts are those of the buffers.
        unsafe {
            let array = gl.made(gl.call().create_vertex_array());
            gl.call().bind_vertex_array(Some(array));
            gl.known.vertex_array.set(Some(array));
            gl.call().bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(buffers[1].name));
            gl.call().bind_vertex_buffer(
                0,
                Some(buffers[0].name),
                0,
                size_of::<PackedVertex>() as i32,
            );
            gl.call().bind_vertex_buffer(1, Some(stream.buffer.name), 0, PLACEMENT_BYTES);
            // Both eyes' instances read the placement that the draw's base instance names.
            gl.call().vertex_binding_divisor(1, 2);
            for (location, (size, kind, normalised, buffer, offset)) in (0..).zip(attributes) {
                gl.call().enable_vertex_attrib_array(location);
                gl.call().vertex_attrib_format_f32(location, size, kind, normalised, offset as u32);
                gl.call().vertex_attrib_binding(location, buffer);
            }
            Self { gl: gl.clone(), array, _buffers: buffers }
        }
    }

    /// Runs `count` indirect draws from `offset` in the stream.
    pub fn draw(&self, offset: usize, count: usize) {
        self.bind();
        self.gl.count(|counts| {
            counts.calls += 1;
            counts.draw_calls += 1;
            counts.draw_ranges += count as u64;
        });
        let draw = self.gl.extras.multi_draw_elements_indirect;
        // SAFETY: the stream is the indirect buffer, so the pointer is an offset into it, and the planner took the
        // commands there from this library's own catalogue.
        unsafe {
            draw(
                glow::TRIANGLES,
                glow::UNSIGNED_INT,
                std::ptr::without_provenance(offset),
                count as i32,
                0,
            )
        }
    }

    /// Draws triangles whose shader makes its own vertices. GL wants some vertex array bound, and any will do.
    pub fn draw_generated(&self, vertices: Range<u32>, instances: u32) {
        if self.gl.known.vertex_array.get().is_none() {
            self.bind();
        }
        self.gl.count(|counts| {
            counts.draw_calls += 1;
            counts.draw_ranges += 1;
        });
        let (first, count) = (vertices.start as i32, vertices.len() as i32);
        // SAFETY: the context is current, and such shaders read no attribute.
        unsafe {
            self.gl.call().draw_arrays_instanced(glow::TRIANGLES, first, count, instances as i32)
        }
    }

    fn bind(&self) {
        if changes(&self.gl.known.vertex_array, self.array) {
            // SAFETY: the context is current.
            unsafe { self.gl.call().bind_vertex_array(Some(self.array)) }
        }
    }
}

impl Drop for MeshBuffers {
    fn drop(&mut self) {
        // SAFETY: the context is current.
        unsafe { self.gl.deleting().delete_vertex_array(self.array) }
    }
}
