//! Makes film streams of random codes, whose meaning is left to the decoders that are compared.

pub const WIDTH: usize = 80;
pub const HEIGHT: usize = 48;
pub const SECTORS_PER_FRAME: usize = 3;
const QUANTISER_SCALE: u16 = 8;
/// Every MPEG-1 run and level code: a prefix, then any bits of the given number.
const CODE_FAMILIES: [(&str, usize); 14] = [
    ("11", 0),
    ("011", 0),
    ("010", 1),
    ("0011", 1),
    ("00101", 0),
    ("0001", 2),
    ("00001", 2),
    ("00100", 3),
    ("0000001", 3),
    ("00000001", 4),
    ("000000001", 4),
    ("0000000001", 4),
    ("00000000001", 4),
    ("000000000001", 4),
];

pub fn sector(subheader: [u8; 4], data: &[u8]) -> Vec<u8> {
    let mut sector =
        [&[0][..], &[255; 10], &[0, 0, 0, 0, 2], &subheader, &subheader, data].concat();
    sector.resize(super::SECTOR_BYTES, 0);
    sector
}

/// Raw sectors: for each frame two of picture and one of sound with this coding byte.
pub fn film(version: u16, coding: u8, frames: u32) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(7);
    let family = |&(prefix, free): &(&'static str, usize)| {
        (0..1 << free).map(move |bits| prefix.to_owned() + &binary(bits, free))
    };
    let mut codes = CODE_FAMILIES.iter().flat_map(family).cycle();
    let mut stream = Vec::new();
    for number in 1..=frames {
        let mut frame = picture(version, &mut codes, &mut random);
        frame.resize(2 * 2016, 0);
        for (part, bytes) in (0..).zip(frame.chunks(2016)) {
            let words = [
                0x0160,
                0x8001,
                part,
                2,
                number as u16,
                0,
                frame.len() as u16,
                0,
                WIDTH as u16,
                HEIGHT as u16,
            ];
            let header: Vec<_> =
                words.into_iter().chain([0; 6]).flat_map(u16::to_le_bytes).collect();
            stream.extend(sector([1, 1, 0x48, 0], &[&header, bytes].concat()));
        }
        let groups: Vec<_> = (0..18).flat_map(|_| sound_group(&mut random)).collect();
        stream.extend(sector([1, 1, 0x64, coding], &groups));
    }
    stream
}

/// A few tiny frames of every kind, with sound, as FFmpeg writes them.
pub fn small_mpeg() -> Vec<u8> {
    let options = "-f lavfi -i testsrc2=s=32x32:d=0.3 -f lavfi -i sine=d=0.1 -bf 1 -g 4 -b:a 32k -packetsize 256 -f mpeg -";
    super::tool(std::process::Command::new("ffmpeg").args(options.split(' ')))
}

fn picture(
    version: u16,
    codes: &mut impl Iterator<Item = String>,
    random: &mut fastrand::Rng,
) -> Vec<u8> {
    let mut bits = String::new();
    for block in 0..WIDTH * HEIGHT / 256 * 6 {
        bits += &binary(random.i32(-120..120), 10);
        if block % 6 >= 2 {
            bits += &(codes.next().unwrap() + &binary(random.i32(0..2), 1));
        }
        // An escape, whose level may be 0. It reaches any place in a colour block.
        let run = if block % 6 >= 2 { random.i32(0..31) } else { random.i32(0..63) };
        bits += &format!("000001{}{}10", binary(run, 6), binary(random.i32(-3..4), 10));
    }
    bits += &"0".repeat(16 - bits.len() % 16);
    let body =
        (0..bits.len()).step_by(16).map(|at| u16::from_str_radix(&bits[at..at + 16], 2).unwrap());
    [0, 0x3800, QUANTISER_SCALE, version]
        .into_iter()
        .chain(body)
        .flat_map(u16::to_le_bytes)
        .collect()
}

fn sound_group(random: &mut fastrand::Rng) -> Vec<u8> {
    let units: Vec<_> = (0..8).map(|_| random.u8(0..4) << 4 | random.u8(0..13)).collect();
    let codes: Vec<_> = (0..112).map(|_| random.u8(..)).collect();
    [&units[..4], &units, &units[4..], &codes].concat()
}

fn binary(value: i32, bits: usize) -> String {
    format!("{value:032b}").split_off(32 - bits)
}
