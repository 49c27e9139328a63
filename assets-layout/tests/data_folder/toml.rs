//! The one reader of TOML files.

use assets_layout::{Located, read_toml};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    pair: [u8; 2],
    points: Vec<Located<Point>>,
    shapes: Vec<Shape>,
    size: Size,
    #[serde(rename = "*")]
    others: BTreeMap<String, Located<Size>>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Point(f32, f32);

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Size {
    metres: f32,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Shape {
    Dot,
    Line { ends: (u8, u8) },
}

const TEXT: &str = "pair = [1, 2]
points = [
    [1, 2.5], # caf\u{e9}
    [3, 4],
]
size.metres = 5
shapes = [
    'dot',
    { ends = [6, 7], kind = 'line' },
]

[extra]
metres = 8
";

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = TEXT.chars().map(|letter| letter as u8).collect();
    for bytes in [TEXT.into(), windows.into_bytes(), utf16, latin1] {
        let file: File = read_toml::<File>(bytes).unwrap();
        assert_eq!(file.pair, [1, 2]);
        assert_eq!(file.points[1].value, Point(3.0, 4.0));
        assert_eq!(file.points[1].line, 4);
        assert_eq!(file.shapes, [Shape::Dot, Shape::Line { ends: (6, 7) }]);
        assert_eq!(file.size, Size { metres: 5.0 });
        assert_eq!(Vec::from_iter(file.others.keys()), ["extra"]);
        assert_eq!(file.others["extra"].line, 12);
    }
}

#[test]
fn every_mistake_names_its_own_line() {
    for (from, to, fault) in [
        ("[1, 2]", "[1, 2, 3]", "line 1: this list has 3 entries, and must have 2"),
        ("[3, 4]", "[3, 4,5]", "line 4: this list has 3 entries, and must have 2"),
        ("[3, 4]", "[3]", "line 4: this list has 1 entry, and must have 2"),
        ("[6, 7]", "[6, 7, 8]", "line 9: this list has 3 entries, and must have 2"),
        ("size.metres = 5", "size = [5, 6]", "line 6: this list has 2 entries, and must have 1"),
        ("[3, 4]", "[3,\n'4']", "line 5: expected a number, but found the text \"4\""),
        ("'line'", "'lien'", "line 9: unknown variant `lien`, expected `dot` or `line`"),
        (", kind = 'line'", "", "line 9: missing field `kind`"),
        ("ends =", "end =", "line 9: unknown field `end`, expected one of `ends`"),
        ("metres = 8", "metres = []", "line 13: expected a number, but found a list"),
        ("metres = 8", "", "line 12: missing field `metres`"),
        (
            "size.metres",
            "sise",
            "line 6: unknown field `sise`, expected one of `pair`, `points`, `shapes`, `size`",
        ),
    ] {
        assert_eq!(read_toml::<File>(TEXT.replacen(from, to, 1)).unwrap_err().0, fault);
    }
    let broken = read_toml::<File>(TEXT.replace("= 8", "8")).unwrap_err();
    assert!(broken.0.starts_with("line 13: "), "{broken}");
}
