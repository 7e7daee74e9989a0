//! Fuzzes the parser of Life rules, such as `B3/S23`: a rule that is accepted must survive being
//! written and read back, and an error must have no control characters.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &str| cavelight_fuzz::life::rule(data));
