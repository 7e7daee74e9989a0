//! Fuzzes recorded runs: any that is read is written back whole, and can be played.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &str| cavelight_fuzz::app::run(data));
