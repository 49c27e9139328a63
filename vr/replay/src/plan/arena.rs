use std::ops::Range;

use bytemuck::Pod;

/// Everything that a frame uploads. Each record lies at a multiple of its own size, so a shader finds it by index.
#[derive(Default)]
pub struct Arena {
    bytes: Vec<u8>,
}

impl Arena {
    /// Enough for the busiest frame; beyond it the arena and its buffer grow.
    pub const ROOM: usize = 256 * 1024;

    pub fn with_room() -> Self {
        Self { bytes: Vec::with_capacity(Self::ROOM) }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    /// Appends records and returns their indices. Records of one type pushed in a row are consecutive.
    #[inline]
    pub fn push<T: Pod>(&mut self, records: &[T]) -> Range<u32> {
        let first = self.bytes.len().div_ceil(size_of::<T>());
        if self.bytes.len() < first * size_of::<T>() {
            self.bytes.resize(first * size_of::<T>(), 0);
        }
        self.bytes.extend_from_slice(bytemuck::cast_slice(records));
        first as u32..(first + records.len()) as u32
    }

    /// Appends records and returns the byte offset of the first.
    pub fn push_at<T: Pod>(&mut self, records: &[T]) -> usize {
        self.push(records).start as usize * size_of::<T>()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
