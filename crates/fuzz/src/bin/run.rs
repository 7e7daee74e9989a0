#![no_main]

libfuzzer_sys::fuzz_target!(|data: &str| cavelight_fuzz::app::run(data));
