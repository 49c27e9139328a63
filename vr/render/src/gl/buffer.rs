use std::mem::offset_of;
use std::ops::Range;
use std::rc::Rc;

use glow::HasContext;

use super::Gl;
use super::state::changes;
use crate::plan::{TableRecord, ViewBlock};
use crate::prepare::PackedVertex;

/// More instances than any range has, so that all of a range's read the record that its base instance names.
const WHOLE_RANGE: u32 = 1 << 20;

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

    /// Room for `length` bytes, which [`write`](Self::write) fills.
    pub fn empty(gl: &Rc<Gl>, length: usize) -> Self {
        let buffer = Self::named(gl, glow::COPY_WRITE_BUFFER);
        // SAFETY: the context is current, and the buffer is bound.
        unsafe {
            gl.call().buffer_data_size(glow::COPY_WRITE_BUFFER, length as i32, glow::STATIC_DRAW)
        };
        buffer
    }

    pub fn write(&self, offset: usize, bytes: &[u8]) {
        self.gl.count(|counts| counts.upload_bytes += bytes.len() as u64);
        // SAFETY: the context is current, and GL checks the range.
        unsafe {
            self.gl.call().bind_buffer(glow::COPY_WRITE_BUFFER, Some(self.name));
            self.gl.call().buffer_sub_data_u8_slice(glow::COPY_WRITE_BUFFER, offset as i32, bytes);
        }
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

/// The one buffer that a frame uploads: storage block 0, the view blocks, the ranges' tables and the indirect draws.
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

    /// Replaces the contents with this frame's.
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

    /// Has the shaders read the view block at this byte offset.
    pub fn bind_view(&self, offset: usize) {
        let name = Some(self.buffer.name);
        let size = size_of::<ViewBlock>() as i32;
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

/// A library's geometry, joined to the stream.
pub struct MeshBuffers {
    gl: Rc<Gl>,
    array: glow::VertexArray,
    pub vertices: StaticBuffer,
    pub indices: StaticBuffer,
}

impl MeshBuffers {
    pub fn new(
        gl: &Rc<Gl>,
        vertices: StaticBuffer,
        indices: StaticBuffer,
        stream: &StreamBuffer,
    ) -> Self {
        const VERTEX: u32 = 0;
        const RANGE: u32 = 1;
        // Size, type, buffer and offset, in the order of the shader's locations.
        let attributes = [
            (3, glow::FLOAT, VERTEX, offset_of!(PackedVertex, position)),
            (2, glow::FLOAT, VERTEX, offset_of!(PackedVertex, texel)),
            (4, glow::UNSIGNED_BYTE, VERTEX, offset_of!(PackedVertex, colour)),
            (2, glow::FLOAT, VERTEX, offset_of!(PackedVertex, billboard)),
            (4, glow::UNSIGNED_SHORT, VERTEX, offset_of!(PackedVertex, layer)),
            (1, glow::FLOAT, VERTEX, offset_of!(PackedVertex, depth_share)),
            (1, glow::INT, VERTEX, offset_of!(PackedVertex, leaf)),
            (2, glow::INT, RANGE, 0),
        ];
        let vertex_size = size_of::<PackedVertex>();
        let record_size = size_of::<TableRecord>();
        // SAFETY: the context is current, and the layouts are those of the buffers.
        unsafe {
            let array = gl.made(gl.call().create_vertex_array());
            gl.call().bind_vertex_array(Some(array));
            gl.known.vertex_array.set(Some(array));
            gl.call().bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices.name));
            gl.call().bind_vertex_buffer(VERTEX, Some(vertices.name), 0, vertex_size as i32);
            gl.call().bind_vertex_buffer(RANGE, Some(stream.buffer.name), 0, record_size as i32);
            gl.call().vertex_binding_divisor(RANGE, WHOLE_RANGE);
            for (location, (size, kind, buffer, offset)) in (0..).zip(attributes) {
                gl.call().enable_vertex_attrib_array(location);
                if matches!(kind, glow::INT | glow::UNSIGNED_SHORT) {
                    gl.call().vertex_attrib_format_i32(location, size, kind, offset as u32);
                } else {
                    let is_colour = kind == glow::UNSIGNED_BYTE;
                    gl.call().vertex_attrib_format_f32(
                        location,
                        size,
                        kind,
                        is_colour,
                        offset as u32,
                    );
                }
                gl.call().vertex_attrib_binding(location, buffer);
            }
            Self { gl: gl.clone(), array, vertices, indices }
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
        let first = vertices.start as i32;
        let count = vertices.len() as i32;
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
