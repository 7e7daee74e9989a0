//! Fuzzes the parser of RLE Life patterns: a pattern that is accepted must survive being written and
//! read back, and run alike on both Life engines. There is no prefix, so the input itself selects the
//! format.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| cavelight_fuzz::life::file("", data));
