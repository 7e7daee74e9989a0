#![no_main]

libfuzzer_sys::fuzz_target!(|data: cavelight_fuzz::sight::Script| cavelight_fuzz::sight::edits(
    &data
));
