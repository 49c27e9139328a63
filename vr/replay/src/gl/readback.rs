use std::rc::Rc;

use glam::UVec2;
use glow::HasContext;
use vr_commands::{Bitmap, Rgba};

use super::{Attachment, Gl, StaticBuffer, Target};

/// Pixels on their way back from the GPU.
pub struct Readback {
    gl: Rc<Gl>,
    buffer: StaticBuffer,
    fence: glow::Fence,
    size: UVec2,
}

impl Readback {
    pub(crate) fn start(gl: &Rc<Gl>, source: Attachment, size: UVec2) -> Self {
        gl.read_from(Target::colour(source));
        let buffer = StaticBuffer::named(gl, glow::PIXEL_PACK_BUFFER);
        let [width, height] = size.as_ivec2().into();
        // SAFETY: the context is current, and the bound buffer is given room for the pixels.
        let fence = unsafe {
            gl.call().buffer_data_size(
                glow::PIXEL_PACK_BUFFER,
                width * height * 4,
                glow::STREAM_READ,
            );
            let into_buffer = glow::PixelPackData::BufferOffset(0);
            gl.call().read_pixels(
                0,
                0,
                width,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                into_buffer,
            );
            gl.call().bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            gl.made(gl.call().fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0))
        };
        gl.flush();
        Self { gl: gl.clone(), buffer, fence, size }
    }

    pub fn has_arrived(&self) -> bool {
        // SAFETY: the context is current.
        unsafe { self.gl.call().get_sync_status(self.fence) == glow::SIGNALED }
    }

    /// Has a thread of its own copy the pixels out of GL's memory. It waits unless they have arrived.
    pub fn hand_over(self) -> Delivery {
        let (size, count) = (self.size, self.size.element_product() as usize);
        let (gl, binding) = (&self.gl, glow::COPY_READ_BUFFER);
        // SAFETY: the context is current. The mapping, which has `count` texels, lasts until the buffer is deleted,
        // and `Delivery` joins the only thread that reads it before that.
        let texels: &'static [Rgba] = unsafe {
            gl.call().bind_buffer(binding, Some(self.buffer.name));
            let memory =
                gl.call().map_buffer_range(binding, 0, count as i32 * 4, glow::MAP_READ_BIT);
            if memory.is_null() { &[] } else { std::slice::from_raw_parts(memory.cast(), count) }
        };
        let thread = std::thread::spawn(move || {
            let mut texels = texels.chunks(size.x as usize).rev().collect::<Vec<_>>().concat();
            texels.resize(count, [0; 4]);
            Bitmap { width: size.x, height: size.y, texels }
        });
        Delivery { thread: Some(thread), _source: self }
    }

    /// Waits for the pixels.
    pub fn wait(self) -> Bitmap {
        self.hand_over().wait()
    }
}

impl Drop for Readback {
    fn drop(&mut self) {
        // SAFETY: the context is current.
        unsafe { self.gl.deleting().delete_sync(self.fence) }
    }
}

/// Pixels that another thread is copying.
pub struct Delivery {
    thread: Option<std::thread::JoinHandle<Bitmap>>,
    _source: Readback,
}

impl Delivery {
    pub fn is_done(&self) -> bool {
        self.thread.as_ref().is_none_or(|thread| thread.is_finished())
    }

    pub fn wait(mut self) -> Bitmap {
        let thread = self.thread.take().expect("only this and `drop` take the thread");
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for Delivery {
    fn drop(&mut self) {
        // The thread's panic, if any, is already in the log.
        let _ = self.thread.take().map(|thread| thread.join());
    }
}
