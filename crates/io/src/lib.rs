//! Cavelight's files: scenes, recipes, maps for Tiled, and pictures.
//!
//! Each format is behind a feature: `input` (gzip), `json`, `svg`, `png`, `gif` and `tiled`.
//! Items that these pages leave out are art and notation for Cavelight's own programs, and may change.

mod cave;
mod crystals;
mod grain;
#[cfg(feature = "input")]
mod input;
mod life_frame;
#[doc(hidden)]
pub mod notation;
#[doc(hidden)]
pub mod palette;
#[cfg(feature = "svg")]
mod picture;
#[cfg(feature = "json")]
mod scene_file;
#[cfg(feature = "json")]
mod survey;
mod text;

#[cfg(all(feature = "tiled", feature = "gif"))]
pub use cave::CaveFormat;
#[cfg(feature = "json")]
pub use cave::RecipeError;
#[cfg(feature = "tiled")]
pub use cave::Tileset;
pub use cave::{Items, Level, Marker, Recipe, Source, Stage};
#[doc(hidden)]
pub use crystals::Crystal;
#[doc(hidden)]
pub use grain::Grain;
#[cfg(feature = "input")]
pub use input::{MAX_INPUT_BYTES, read_input};
pub use life_frame::LifeFrame;
#[cfg(feature = "svg")]
pub use picture::Picture;
#[cfg(feature = "json")]
pub use scene_file::{SceneFile, SceneFileError};
#[doc(hidden)]
pub use text::decode_text;
