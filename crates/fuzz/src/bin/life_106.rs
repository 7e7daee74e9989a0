//! Fuzzes the parser of Life 1.06 files: a pattern that is accepted must survive being written and read
//! back, and run alike on both Life engines. The prefix selects the format.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| cavelight_fuzz::life::file("#Life 1.06\n", data));
