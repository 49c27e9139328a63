//! Takes a library to the GPU a slice at a time, so that no frame is late for it.

use std::collections::VecDeque;
use std::ops::Range;

use super::{GpuLibrary, Renderer};
use crate::Prepared;
use crate::gl::{Format, MeshBuffers, StaticBuffer, Texture};

/// About what one frame uploads. A slice is never less than one layer.
const SLICE_BYTES: usize = 512 * 1024;
/// A software renderer's frames are too slow to notice more, and too few to spread a library over.
const SOFTWARE_FRAME_BYTES: usize = 16 * SLICE_BYTES;

/// A library on its way to the GPU. Nothing draws with it before [`Renderer::set_library`].
pub struct Upload {
    library: Prepared,
    /// Made by a frame that does nothing else.
    on_gpu: Option<GpuLibrary>,
    slices: VecDeque<Slice>,
}

enum Slice {
    Texels {
        level: usize,
        layers: Range<usize>,
    },
    /// These two count in bytes.
    Vertices(Range<usize>),
    Indices(Range<usize>),
}

impl Upload {
    /// Makes no GL call.
    pub fn new(library: Prepared) -> Self {
        let mut slices = VecDeque::new();
        for level in 0..library.layers.levels.len() {
            let layer_bytes = library.layers.size_at(level).element_product() as usize * 4;
            let layers = cut(library.layers.count() as usize, (SLICE_BYTES / layer_bytes).max(1));
            slices.extend(layers.map(|layers| Slice::Texels { level, layers }));
        }
        slices.extend(cut(size_of_val(&library.vertices[..]), SLICE_BYTES).map(Slice::Vertices));
        slices.extend(cut(size_of_val(&library.indices[..]), SLICE_BYTES).map(Slice::Indices));
        Self { library, on_gpu: None, slices }
    }

    pub fn library(&self) -> &Prepared {
        &self.library
    }

    /// Does one frame's share, and says whether all is there.
    pub fn advance(&mut self, renderer: &Renderer) -> bool {
        renderer.gl.forget_bindings();
        let Some(on_gpu) = &self.on_gpu else {
            self.on_gpu = Some(renderer.make_room(&self.library));
            return false;
        };
        let real_time = renderer.gl.capabilities().real_time;
        let enough = if real_time { SLICE_BYTES / 2 } else { SOFTWARE_FRAME_BYTES };
        let mut sent = 0;
        while sent < enough
            && let Some(slice) = self.slices.pop_front()
        {
            sent += slice.send(&self.library, on_gpu);
        }
        self.slices.is_empty()
    }
}

impl Slice {
    /// Returns how many bytes it was.
    fn send(self, library: &Prepared, on_gpu: &GpuLibrary) -> usize {
        let write = |buffer: &StaticBuffer, all: &[u8], part: Range<usize>| {
            buffer.write(part.start, &all[part.clone()]);
            part.len()
        };
        match self {
            Self::Texels { level, layers } => {
                let size = library.layers.size_at(level);
                let area = size.element_product() as usize;
                let texels = &library.layers.levels[level][layers.start * area..layers.end * area];
                on_gpu.textures.upload(level as u32, layers.start as u32, size, texels);
                size_of_val(texels)
            }
            Self::Vertices(part) => {
                write(&on_gpu.meshes.vertices, bytemuck::cast_slice(&library.vertices), part)
            }
            Self::Indices(part) => {
                write(&on_gpu.meshes.indices, bytemuck::cast_slice(&library.indices), part)
            }
        }
    }
}

impl Renderer {
    /// Sends whatever is left of an upload, and draws with its library from now on. The planner must be given the
    /// same one.
    pub fn set_library(&mut self, mut upload: Upload) {
        while !upload.advance(self) {}
        // Zink submits by itself once enough memory is in use, which would be in the middle of the eyes' pass.
        self.gl.end_pass();
        self.libraries[upload.library.library_id as usize] = upload.on_gpu;
    }

    fn make_room(&self, library: &Prepared) -> GpuLibrary {
        let layers = &library.layers;
        let vertices = StaticBuffer::empty(&self.gl, size_of_val(&library.vertices[..]));
        let indices = StaticBuffer::empty(&self.gl, size_of_val(&library.indices[..]));
        GpuLibrary {
            meshes: MeshBuffers::new(&self.gl, vertices, indices, &self.stream),
            textures: Texture::array(
                &self.gl,
                Format::Colour,
                layers.size,
                layers.count(),
                u32::MAX,
            ),
        }
    }
}

/// `0..length` in pieces of at most `most`.
fn cut(length: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(most).map(move |start| start..length.min(start + most))
}
