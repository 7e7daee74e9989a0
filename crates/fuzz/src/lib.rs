//! What must hold of any input. Each target in `bin` calls one of these, which panics if it does not.

pub mod cave;
pub mod life;
pub mod sight;

pub use cavelight_macroquad::fuzzing as app;
