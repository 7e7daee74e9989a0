//! Fuzzes the parser of the game's save file: one that is accepted must survive being written and read
//! back.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| cavelight_fuzz::app::save(data));
