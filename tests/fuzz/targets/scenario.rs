//! A scenario, run until its trace fills a buffer.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(scenario) = wipeout_race::Scenario::parse(&String::from_utf8_lossy(bytes)) {
        drop(scenario.run(wipeout_fuzz::COURSE.clone(), &mut &mut [0; 1 << 14][..]));
    }
});
