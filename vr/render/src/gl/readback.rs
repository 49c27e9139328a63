use std::rc::Rc;

use glam::{IVec2, UVec2};
use glow::HasContext;
use vr_commands::{Bitmap, Rect, Rgba};

use super::{Attachment, Format, Gl, StaticBuffer, Target, Texture};

/// Finding memory for pixels and copying them both take time, so a frame handles only so many.
const STRIP_PIXELS: u32 = 64_000;
/// A software renderer's frames are too slow to notice that, and too few to spread it over.
const SOFTWARE_STRIP_PIXELS: u32 = 2_100_000;

/// Pixels on their way back from the GPU, a strip at a time from the top.
pub struct Readback {
    gl: Rc<Gl>,
    source: Texture,
    /// Holds one strip.
    buffer: Option<StaticBuffer>,
    /// The rows of the strip that is on its way.
    in_flight: Option<(u32, glow::Fence)>,
    texels: Vec<Rgba>,
}

impl Readback {
    /// Of the first layer.
    pub(crate) fn of(gl: &Rc<Gl>, source: Texture) -> Self {
        let texels = Vec::with_capacity(source.size.element_product() as usize);
        Self { gl: gl.clone(), source, buffer: None, in_flight: None, texels }
    }

    /// For a picture that later frames will draw over.
    pub(crate) fn of_copy(gl: &Rc<Gl>, picture: Attachment, size: UVec2) -> Self {
        let copy = Texture::array(gl, Format::Colour, size, 1, 1);
        let area = Rect::at(IVec2::ZERO, size.as_ivec2());
        gl.blit(Target::colour(picture), area, Target::colour(copy.attachment(0)), area);
        Self::of(gl, copy)
    }

    /// Does one frame's share of the work without waiting, and says whether all the pixels have arrived.
    pub fn advance(&mut self) -> bool {
        // SAFETY: the context is current.
        let is_late =
            |(_, fence)| unsafe { self.gl.call().get_sync_status(fence) != glow::SIGNALED };
        !self.in_flight.is_some_and(is_late) && self.next_strip()
    }

    /// Waits for whatever has not arrived.
    pub fn wait(mut self) -> Bitmap {
        while !self.next_strip() {}
        Bitmap {
            width: self.source.size.x,
            height: self.source.size.y,
            texels: std::mem::take(&mut self.texels),
        }
    }

    /// Takes in one strip and asks for another. Says whether none is left.
    fn next_strip(&mut self) -> bool {
        let gl = &self.gl;
        let size = self.source.size;
        let binding = glow::PIXEL_PACK_BUFFER;
        let most_rows =
            (if gl.capabilities.real_time { STRIP_PIXELS } else { SOFTWARE_STRIP_PIXELS })
                .div_ceil(size.x)
                .min(size.y);
        let row_bytes = size.x as i32 * 4;
        if self.texels.len() == size.element_product() as usize {
            return true;
        }
        // SAFETY: the context is current, and the bound buffer has room for a strip. A mapping holds the rows that
        // were asked for, and is read only until it is unmapped.
        unsafe {
            let buffer = self.buffer.get_or_insert_with(|| {
                let buffer = StaticBuffer::named(gl, binding);
                gl.call().buffer_data_size(
                    binding,
                    row_bytes * most_rows as i32,
                    glow::STREAM_READ,
                );
                buffer
            });
            gl.call().bind_buffer(binding, Some(buffer.name));
            if let Some((rows, fence)) = self.in_flight.take() {
                gl.deleting().delete_sync(fence);
                let count = (size.x * rows) as usize;
                let before = self.texels.len();
                let memory = gl.call().map_buffer_range(
                    binding,
                    0,
                    row_bytes * rows as i32,
                    glow::MAP_READ_BIT,
                );
                if !memory.is_null() {
                    let strip: &[Rgba] = std::slice::from_raw_parts(memory.cast(), count);
                    for row in strip.rchunks(size.x as usize) {
                        self.texels.extend_from_slice(row);
                    }
                    gl.call().unmap_buffer(binding);
                }
                self.texels.resize(before + count, [0; 4]);
            }
            let rows_left = size.y - self.texels.len() as u32 / size.x;
            let rows = most_rows.min(rows_left);
            if rows > 0 {
                gl.read_from(Target::colour(self.source.attachment(0)));
                let [bottom, width, height] =
                    [rows_left - rows, size.x, rows].map(|number| number as i32);
                let into_buffer = glow::PixelPackData::BufferOffset(0);
                gl.call().read_pixels(
                    0,
                    bottom,
                    width,
                    height,
                    glow::RGBA,
                    glow::UNSIGNED_BYTE,
                    into_buffer,
                );
                self.in_flight = Some((
                    rows,
                    gl.made(gl.call().fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0)),
                ));
                gl.flush();
            }
            gl.call().bind_buffer(binding, None);
        }
        self.in_flight.is_none()
    }
}

impl Drop for Readback {
    fn drop(&mut self) {
        if let Some((_, fence)) = self.in_flight {
            // SAFETY: the context is current.
            unsafe { self.gl.deleting().delete_sync(fence) }
        }
    }
}
