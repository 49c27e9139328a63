//! The compression inside image archives: literals, and matches in a ring of recent output.

const SLOT_BITS: u32 = 13;
const LENGTH_BITS: u32 = 4;
const RING: usize = 1 << SLOT_BITS;
const SHORTEST_MATCH: usize = 3;
const LONGEST_MATCH: usize = SHORTEST_MATCH + (1 << LENGTH_BITS) - 1;
/// How many earlier places the packer tries for each match.
const SEARCH_DEPTH: usize = 16;

/// Unpacks until there are `size` bytes or the stream ends.
pub(super) fn unpack(stream: &[u8], size: usize) -> Vec<u8> {
    let mut stream = stream.iter();
    let mut held = 0u32;
    let mut count = 0;
    let mut bits = |width: u32| {
        while count < width {
            held = held << 8 | u32::from(*stream.next()?);
            count += 8;
        }
        count -= width;
        Some((held >> count) as usize & ((1 << width) - 1))
    };
    let mut output = Vec::new();
    let mut token = |output: &mut Vec<u8>| {
        if bits(1)? == 1 {
            output.push(bits(8)? as u8);
            return Some(());
        }
        let slot = bits(SLOT_BITS).filter(|&slot| slot != 0)?;
        // Byte k lives in slot k + 1, and slots not yet written hold zeros.
        let distance = (output.len() + RING - slot) % RING + 1;
        for _ in 0..bits(LENGTH_BITS)? + SHORTEST_MATCH {
            output.push(output.len().checked_sub(distance).map_or(0, |from| output[from]));
        }
        Some(())
    };
    while output.len() < size && token(&mut output).is_some() {}
    output.truncate(size);
    output
}

/// Packs greedily, finding matches through chains of places that start with the same two bytes.
pub(super) fn pack(data: &[u8]) -> Vec<u8> {
    let mut stream = Vec::new();
    let mut held = 0u32;
    let mut count = 0;
    let mut put = |value: usize, width: u32| {
        held = held << width | value as u32;
        count += width;
        while count >= 8 {
            count -= 8;
            stream.push((held >> count) as u8);
        }
    };
    let mut latest = vec![None; 1 << 16];
    let mut earlier: Vec<Option<usize>> = Vec::with_capacity(data.len());
    for (at, pair) in data.windows(2).enumerate() {
        let key = usize::from(pair[0]) << 8 | usize::from(pair[1]);
        earlier.push(latest[key]);
        latest[key] = Some(at);
    }
    let mut at = 0;
    while at < data.len() {
        let wanted = &data[at..data.len().min(at + LONGEST_MATCH)];
        let best = std::iter::successors(earlier.get(at).copied().flatten(), |&from| earlier[from])
            .take(SEARCH_DEPTH)
            .take_while(|from| at - from < RING)
            .filter(|from| (from + 1) % RING != 0)
            .map(|from| {
                (wanted.iter().zip(&data[from..]).take_while(|(a, b)| a == b).count(), from)
            })
            .max();
        if let Some((length @ SHORTEST_MATCH.., from)) = best {
            put((from + 1) % RING, 1 + SLOT_BITS);
            put(length - SHORTEST_MATCH, LENGTH_BITS);
            at += length;
        } else {
            put(1 << 8 | usize::from(data[at]), 1 + 8);
            at += 1;
        }
    }
    put(0, 1 + SLOT_BITS);
    put(0, 7);
    stream
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_may_overlap_what_it_writes() {
        let stream = [0xa0, 0xd0, 0x80, 0x01, 0x30, 0x00, 0x00];
        assert_eq!(unpack(&stream, 100), b"ABABABAB");
        assert_eq!(pack(b"ABABABAB"), stream);
    }
}
