//! XA ADPCM, the film's sound.

use assets_layout::format::sector::Sector;

const STEREO: u8 = 0x01;
const HALF_RATE: u8 = 0x04;
const EIGHT_BIT_CODES: u8 = 0x10;
const GROUPS: usize = 18;
const GROUP_BYTES: usize = 128;
const UNIT_SAMPLES: usize = 28;
const FILTERS: [[i32; 2]; 4] = [[0, 0], [60, 0], [115, -52], [98, -55]];

/// A short piece of the film's sound. Mono is given on both sides.
pub struct Sound {
    pub rate_hz: u32,
    pub samples: Vec<[i16; 2]>,
}

#[derive(Default)]
pub(super) struct Decoder {
    /// A stream can interleave several channels; the first one met is the film's.
    channel: Option<u8>,
    previous: [[i32; 2]; 2],
}

impl Decoder {
    pub fn decode(&mut self, sector: &Sector) -> Option<Sound> {
        if *self.channel.get_or_insert(sector.channel()) != sector.channel() {
            return None;
        }
        let coding = sector.sound_coding();
        let wide = coding & EIGHT_BIT_CODES != 0;
        let mut samples = Vec::new();
        for group in sector.sound_data().chunks_exact(GROUP_BYTES).take(GROUPS) {
            let mut units = 0..if wide { 4 } else { 8 };
            while let Some(unit) = units.next() {
                let left = decode_unit(group, unit, wide, &mut self.previous[0]);
                let right = match coding & STEREO {
                    0 => left,
                    _ => decode_unit(group, units.next()?, wide, &mut self.previous[1]),
                };
                samples.extend(left.into_iter().zip(right).map(<[i16; 2]>::from));
            }
        }
        Some(Sound { rate_hz: if coding & HALF_RATE == 0 { 37_800 } else { 18_900 }, samples })
    }
}

fn decode_unit(
    group: &[u8],
    unit: usize,
    wide: bool,
    previous: &mut [i32; 2],
) -> [i16; UNIT_SAMPLES] {
    let shift = group[4 + unit] & 0x0f;
    let filter = FILTERS[usize::from(group[4 + unit] >> 4 & 3)];
    std::array::from_fn(|sample| {
        let codes = &group[16 + 4 * sample..];
        let top_aligned = match (wide, unit % 2) {
            (true, _) => codes[unit],
            (false, 0) => codes[unit / 2] << 4,
            (false, _) => codes[unit / 2] & 0xf0,
        };
        let predicted = (filter[0] * previous[0] + filter[1] * previous[1] + 32) >> 6;
        let value = (i32::from(top_aligned as i8) << 8 >> shift) + predicted;
        *previous = [value.clamp(i16::MIN.into(), i16::MAX.into()), previous[0]];
        previous[0] as i16
    })
}
