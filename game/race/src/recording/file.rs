//! The envelope of replay and ghost files: a mark, a version, deflated contents and a checksum.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// No replay or ghost is larger than this, packed or unpacked.
pub const MAX_RECORDING_BYTES: usize = 2 << 20;

/// Why a replay or ghost cannot be used. Each reads on from the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordingError {
    #[error("is not a {0} file; choose one that the game saved")]
    WrongKind(&'static str),
    #[error("is damaged or cut short; use another copy of it")]
    Damaged,
    #[error("was saved by a newer release; update the game to use it")]
    NewerFormat,
    #[error(
        "was raced under version {found} of the rules and this release has version {}; play it with the release that saved it",
        super::replay::RULES
    )]
    OtherRules { found: u32 },
    #[error(
        "was raced on other track data, from the pack \"{pack}\"; import its pack or circuit, or name the pack with --data"
    )]
    OtherData { pack: String },
    #[error("does not end as the recorded race did; play it with the release that saved it")]
    Diverged,
}

pub(super) struct Kind {
    pub mark: &'static [u8; 8],
    pub name: &'static str,
    /// Of the format that is written.
    pub version: u8,
}

impl Kind {
    pub fn seal(&self, contents: &impl Serialize) -> Vec<u8> {
        let plain = postcard::to_allocvec(contents).expect("recordings hold only plain values");
        let mut bytes =
            [self.mark, &[self.version][..], &miniz_oxide::deflate::compress_to_vec(&plain, 6)]
                .concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The version of the format, and the contents for [`decode`].
    pub fn open(&self, bytes: &[u8]) -> Result<(u8, Vec<u8>), RecordingError> {
        if !bytes.starts_with(self.mark) {
            return Err(RecordingError::WrongKind(self.name));
        }
        let (sealed, checksum) = bytes.split_last_chunk().ok_or(RecordingError::Damaged)?;
        if crc32fast::hash(sealed) != u32::from_le_bytes(*checksum) {
            return Err(RecordingError::Damaged);
        }
        match sealed.get(self.mark.len()..) {
            Some([version, ..]) if *version > self.version => Err(RecordingError::NewerFormat),
            Some([version @ 1..=u8::MAX, packed @ ..]) => {
                miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MAX_RECORDING_BYTES)
                    .map(|contents| (*version, contents))
                    .map_err(|_| RecordingError::Damaged)
            }
            _ => Err(RecordingError::Damaged),
        }
    }
}

pub(super) fn decode<T: DeserializeOwned>(contents: &[u8]) -> Result<T, RecordingError> {
    postcard::from_bytes(contents).map_err(|_| RecordingError::Damaged)
}
