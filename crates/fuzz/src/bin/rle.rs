#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| cavelight_fuzz::life::file("", data));
