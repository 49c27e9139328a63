//! A save of this game or the C game can be written and read again, and then stays the same.
#![no_main]

use wipeout_game::Save;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let of_the_c_game = Save::from_save_dat(bytes).map(|save| (save, Vec::new()));
    if let Ok((save, slips)) = of_the_c_game.or_else(|_| Save::from_toml(bytes)) {
        let (again, slips) = Save::from_toml(save.to_toml_over(bytes, &slips).as_bytes()).unwrap();
        assert_eq!((again.records, slips), (save.records, Vec::new()));
    }
});
