//! Fuzzes the game's save: any that is read is written back whole.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| cavelight_fuzz::app::save(data));
