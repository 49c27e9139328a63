//! One sector of a CD, and the shapes in which images store it.

/// The size of a sector as it is on the disc.
pub const RAW_BYTES: usize = 2352;
/// How much of a file one sector holds.
pub const DATA_BYTES: usize = 2048;
/// What every raw data sector starts with.
pub const SYNC: [u8; 12] = [0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0];
const MODE: usize = 15;
const SUBHEADER: usize = 16;
const MODE_2_DATA: usize = 24;
const SUBMODE_SOUND: u8 = 0x04;

/// How much of each sector an image keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// All 2352 bytes.
    Raw,
    /// 2336 bytes, from the subheader on.
    Headless,
    /// The 2048 bytes of data, which is too little for a film's sound.
    DataOnly,
}

impl Shape {
    /// The size of a sector in this shape.
    pub fn bytes(self) -> usize {
        match self {
            Self::Raw => RAW_BYTES,
            Self::Headless => RAW_BYTES - SUBHEADER,
            Self::DataOnly => DATA_BYTES,
        }
    }
}

/// A raw sector.
pub struct Sector(pub [u8; RAW_BYTES]);

impl Sector {
    /// Restores a sector from what `read` supplies of it.
    pub fn read<E>(shape: Shape, read: impl FnOnce(&mut [u8]) -> Result<(), E>) -> Result<Self, E> {
        let mut bytes = [0; RAW_BYTES];
        bytes[..SYNC.len()].copy_from_slice(&SYNC);
        bytes[MODE] = 2;
        let start = match shape {
            Shape::Raw => 0,
            Shape::Headless => SUBHEADER,
            Shape::DataOnly => MODE_2_DATA,
        };
        read(&mut bytes[start..][..shape.bytes()])?;
        Ok(Self(bytes))
    }

    /// The sector's part of a file.
    pub fn data(&self) -> &[u8] {
        &self.0[if self.0[MODE] == 1 { SUBHEADER } else { MODE_2_DATA }..][..DATA_BYTES]
    }

    /// Whether it holds XA sound.
    pub fn is_sound(&self) -> bool {
        self.0[MODE] == 2 && self.0[SUBHEADER + 2] & SUBMODE_SOUND != 0
    }

    /// Which of the interleaved XA streams it belongs to.
    pub fn channel(&self) -> u8 {
        self.0[SUBHEADER + 1]
    }

    /// The flags that give its sound's channels, rate and bits.
    pub fn sound_coding(&self) -> u8 {
        self.0[SUBHEADER + 3]
    }

    /// Everything after the subheader: sound takes more room than data does.
    pub fn sound_data(&self) -> &[u8] {
        &self.0[MODE_2_DATA..]
    }
}
