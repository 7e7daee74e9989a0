//! What Cavelight's frontends share and the core cannot hold: files that need `std`, and art.

mod cave;
mod crystals;
mod grain;
#[cfg(feature = "input")]
mod input;
mod life_frame;
pub mod notation;
pub mod palette;
#[cfg(feature = "svg")]
mod picture;
#[cfg(feature = "json")]
mod scene_file;
mod text;

#[cfg(all(feature = "tiled", feature = "gif"))]
pub use cave::CaveFormat;
#[cfg(feature = "json")]
pub use cave::RecipeError;
#[cfg(feature = "tiled")]
pub use cave::Tileset;
pub use cave::{Items, Level, Marker, Recipe, Source, Stage};
pub use crystals::Crystal;
pub use grain::Grain;
#[cfg(feature = "input")]
pub use input::{MAX_INPUT_BYTES, read_input};
pub use life_frame::LifeFrame;
#[cfg(feature = "svg")]
pub use picture::Picture;
#[cfg(feature = "json")]
pub use scene_file::{SceneFile, SceneFileError};
pub use text::decode_text;
