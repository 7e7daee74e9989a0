//! Fuzzes the app's links: any query opens its scene, and is written back to the same effect.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &str| cavelight_fuzz::app::link(data));
