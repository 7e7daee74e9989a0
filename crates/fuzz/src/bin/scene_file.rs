//! Fuzzes the parser of visibility scene files: building, viewing and drawing a scene that is accepted
//! must not panic, and its views must agree with line of sight.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| cavelight_fuzz::sight::file(data));
