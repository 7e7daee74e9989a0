//! Fuzzes the parser of cave recipes (a seed and options, in JSON): one that is accepted must survive
//! being written and read back, and a small one is also built and exported.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| cavelight_fuzz::cave::recipe(data));
