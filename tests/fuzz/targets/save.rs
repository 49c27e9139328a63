//! A save of this game or the C game can be written and read again, and then stays the same.
#![no_main]

use wipeout_game::Save;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(save) = Save::from_save_dat(bytes).or_else(|_| Save::from_toml(bytes)) {
        let text = save.to_toml();
        assert_eq!(Save::from_toml(text.as_bytes()).unwrap().to_toml(), text);
    }
});
