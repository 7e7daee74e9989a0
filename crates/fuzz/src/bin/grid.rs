//! Fuzzes the parser of `#` and `.` grids: a grid that is accepted must survive being written and read
//! back, and give a consistent visibility scene and cave.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| cavelight_fuzz::cave::grid(data));
