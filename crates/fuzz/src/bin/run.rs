//! Fuzzes the parser of the game's recorded runs (replays): one that is accepted must survive being
//! written and read back, and be playable.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &str| cavelight_fuzz::app::run(data));
