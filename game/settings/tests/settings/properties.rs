//! Seeded properties of the parser.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use wipeout_settings::Key;

use crate::read;

fn line() -> impl Strategy<Value = Vec<u8>> {
    let key = proptest::sample::select(Key::ALL).prop_map(|key| key.name().to_string());
    let name = prop_oneof![8 => key, 1 => Just("version".to_string()), 1 => "[a-z.\"]{0,4}"];
    let value = prop_oneof![
        "-?[0-9]{1,4}([.,][0-9]{0,3})?",
        "(on|NO|far|auto|90|'''|\"\"\"|\\[|\\{|1e39)",
        "[ -~é“]{0,6}"
    ];
    prop_oneof![
        10 => (name, value, "( # é)?").prop_map(|(name, value, tail)| format!("{name} = {value}{tail}").into_bytes()),
        3 => "(\\[vr\\]|\\[VR|\\[other\\]|\\]|\\}|'''|\"\"\"|# note|)".prop_map(String::into_bytes),
        1 => proptest::collection::vec(any::<u8>(), 0..12),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn mending_keeps_the_values_and_is_final(lines in proptest::collection::vec(line(), 0..12), ending in "\r?\n") {
        let file = read(lines.join(ending.as_bytes()));
        let values = file.values;
        let mended = file.mended();
        let again = read(&mended);
        prop_assert_eq!(again.values, values);
        prop_assert_eq!(String::from_utf8_lossy(&again.mended()).into_owned(), String::from_utf8_lossy(&mended));
    }
}

#[test]
fn deep_nesting_and_endless_values_up_to_the_size_limit_cost_no_other_line() {
    let size = wipeout_settings::MAX_FILE_BYTES as usize;
    for junk in [
        format!("a = {}", "[".repeat(size)),
        "a = [\n".repeat(size / 6),
        "a = '''\\\n".repeat(size / 18 * 2),
    ] {
        assert_eq!(read(format!("haptics = 0.1\n{junk}")).values.haptics, 0.1);
    }
}
