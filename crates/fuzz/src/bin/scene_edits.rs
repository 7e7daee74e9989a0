//! Fuzzes edits to a visibility scene: after any sequence of them, it must show the same points as a
//! scene built afresh from its walls.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: cavelight_fuzz::sight::Script| cavelight_fuzz::sight::edits(
    &data
));
