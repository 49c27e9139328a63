//! The title in a WAV file, which Symphonia 0.6 reads but does not pass on.

use std::io::{self, Read, Seek, SeekFrom};

/// What a WAV file starts with.
pub const MARK: &[u8] = b"RIFF";
/// The mark, the file's size and its kind.
const HEADER_BYTES: u64 = 12;
const MAX_CHUNKS: usize = 256;
const MAX_TITLE_BYTES: u64 = 1024;

/// The `INAM` chunk of an `INFO` list, before the samples or after them. Running out of chunks is an error.
pub fn read(file: &mut (impl Read + Seek)) -> io::Result<String> {
    let mut position = HEADER_BYTES;
    for _ in 0..MAX_CHUNKS {
        let mut words = [[0; 4]; 2];
        file.seek(SeekFrom::Start(position))?;
        file.read_exact(words.as_flattened_mut())?;
        let [id, size] = words;
        let size = u64::from(u32::from_le_bytes(size));
        if &id == b"INAM" {
            let mut title = Vec::new();
            file.take(size.min(MAX_TITLE_BYTES)).read_to_end(&mut title)?;
            let in_latin_1 = |bytes: Vec<u8>| bytes.into_iter().map(char::from).collect();
            return Ok(
                String::from_utf8(title).unwrap_or_else(|error| in_latin_1(error.into_bytes()))
            );
        }
        // A list is stepped into, past the word that gives its kind.
        position += 8 + if &id == b"LIST" { 4 } else { size.next_multiple_of(2) };
    }
    Err(io::ErrorKind::NotFound.into())
}
