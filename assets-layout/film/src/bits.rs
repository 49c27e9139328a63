//! The bits of a frame, and MPEG-1's run and level codes.

use std::sync::LazyLock;

/// Reads little-endian 16-bit words, most significant bit first.
pub(super) struct Bits<'a> {
    words: &'a [[u8; 2]],
    position: usize,
}

/// What follows in a block.
pub(super) enum Code {
    End,
    /// `run` zeros, then `level`.
    Value {
        run: usize,
        level: i32,
    },
}

/// For each run, the code of levels 1, 2 and so on as (value, bits), without the sign bit.
#[rustfmt::skip]
const CODES: [&[(u16, u8)]; 32] = [
    &[(3, 2), (4, 4), (5, 5), (6, 7), (38, 8), (33, 8), (10, 10), (29, 12), (24, 12), (19, 12),
      (16, 12), (26, 13), (25, 13), (24, 13), (23, 13), (31, 14), (30, 14), (29, 14), (28, 14), (27, 14),
      (26, 14), (25, 14), (24, 14), (23, 14), (22, 14), (21, 14), (20, 14), (19, 14), (18, 14), (17, 14),
      (16, 14), (24, 15), (23, 15), (22, 15), (21, 15), (20, 15), (19, 15), (18, 15), (17, 15), (16, 15)],
    &[(3, 3), (6, 6), (37, 8), (12, 10), (27, 12), (22, 13), (21, 13), (31, 15), (30, 15), (29, 15),
      (28, 15), (27, 15), (26, 15), (25, 15), (19, 16), (18, 16), (17, 16), (16, 16)],
    &[(5, 4), (4, 7), (11, 10), (20, 12), (20, 13)],
    &[(7, 5), (36, 8), (28, 12), (19, 13)],
    &[(6, 5), (15, 10), (18, 12)],
    &[(7, 6), (9, 10), (18, 13)],
    &[(5, 6), (30, 12), (20, 16)],
    &[(4, 6), (21, 12)], &[(7, 7), (17, 12)], &[(5, 7), (17, 13)], &[(39, 8), (16, 13)],
    &[(35, 8), (26, 16)], &[(34, 8), (25, 16)], &[(32, 8), (24, 16)], &[(14, 10), (23, 16)],
    &[(13, 10), (22, 16)], &[(8, 10), (21, 16)],
    &[(31, 12)], &[(26, 12)], &[(25, 12)], &[(23, 12)], &[(22, 12)],
    &[(31, 13)], &[(30, 13)], &[(29, 13)], &[(28, 13)], &[(27, 13)],
    &[(31, 16)], &[(30, 16)], &[(29, 16)], &[(28, 16)], &[(27, 16)],
];

/// Bits, run and level of the code that any 16 bits start with; 0 bits where there is none.
static BY_PREFIX: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
    let mut table = vec![[0; 3]; 1 << 16];
    for (run, levels) in (0..).zip(CODES) {
        for (level, &(value, bits)) in (1..).zip(levels) {
            let spare = 16 - bits;
            table[usize::from(value) << spare..][..1 << spare].fill([bits, run, level]);
        }
    }
    table
});

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { words: bytes.as_chunks().0, position: 0 }
    }

    /// The next code; `None` if it is no code, as past the end of the frame.
    pub fn code(&mut self) -> Option<Code> {
        let next = self.peek();
        if next >> 14 == 0b10 {
            self.position += 2;
            return Some(Code::End);
        }
        if next >> 10 == 0b000001 {
            self.position += 12;
            return Some(Code::Value {
                run: usize::from(next >> 4 & 0x3f),
                level: self.signed(10),
            });
        }
        let [bits, run, level] = BY_PREFIX[usize::from(next)];
        self.position += usize::from(bits);
        let sign = self.signed(1) | 1;
        (bits != 0).then_some(Code::Value { run: run.into(), level: sign * i32::from(level) })
    }

    /// The next `bits` bits, as two's complement.
    pub fn signed(&mut self, bits: usize) -> i32 {
        let value = self.peek() as i16 >> (16 - bits);
        self.position += bits;
        value.into()
    }

    fn peek(&self) -> u16 {
        let word = |index: usize| {
            self.words.get(index).map_or(0, |&word| u32::from(u16::from_le_bytes(word)))
        };
        let index = self.position / 16;
        ((word(index) << 16 | word(index + 1)) >> (16 - self.position % 16)) as u16
    }
}
