use std::ops::Range;

use bytemuck::Pod;

/// Everything that a frame uploads. Each record lies at a multiple of its own size, so a shader finds it by index.
#[derive(Default)]
pub struct Arena {
    words: Vec<u32>,
}

impl Arena {
    /// Bytes enough for the busiest frame; beyond them the arena and its buffer grow.
    pub const ROOM: usize = 256 * 1024;

    pub fn with_room() -> Self {
        Self { words: Vec::with_capacity(Self::ROOM / size_of::<u32>()) }
    }

    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// Appends records, which must be aligned to whole words, and returns their indices.
    #[inline]
    pub fn push<T: Pod>(&mut self, records: &[T]) -> Range<u32> {
        let words_each = size_of::<T>() / size_of::<u32>();
        let first = self.words.len().div_ceil(words_each);
        if self.words.len() < first * words_each {
            self.words.resize(first * words_each, 0);
        }
        self.words.extend_from_slice(bytemuck::cast_slice(records));
        first as u32..(first + records.len()) as u32
    }

    /// Appends records and returns the byte offset of the first.
    pub fn push_at<T: Pod>(&mut self, records: &[T]) -> usize {
        self.push(records).start as usize * size_of::<T>()
    }

    /// Appends `count` times the same word. Returns the index of the first, and the words for the caller to change.
    pub fn push_words(&mut self, word: u32, count: usize) -> (usize, &mut [u32]) {
        let first = self.words.len();
        self.words.resize(first + count, word);
        (first, &mut self.words[first..])
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }
}
