//! What Cavelight's frontends share and the core cannot hold: files that need `std`, and art.

mod crystals;
mod grain;
#[cfg(feature = "input")]
mod input;
pub mod palette;

pub use crystals::Crystal;
pub use grain::Grain;
#[cfg(feature = "input")]
pub use input::{MAX_INPUT_BYTES, read_input};
