//! Fuzzes the app's URL query strings: any query must open its scene, and be written back to the same
//! effect.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &str| cavelight_fuzz::app::link(data));
