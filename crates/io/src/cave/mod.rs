//! Caves as recipes, and as files for other programs.

mod command;
#[cfg(all(feature = "tiled", feature = "gif"))]
mod format;
#[cfg(all(feature = "png", feature = "gif"))]
mod gif;
#[cfg(feature = "json")]
mod json;
mod level;
mod recipe;
#[cfg(feature = "tiled")]
mod tiled;

#[cfg(all(feature = "tiled", feature = "gif"))]
pub use format::CaveFormat;
#[cfg(feature = "json")]
pub use json::RecipeError;
pub use level::{Level, Marker};
pub use recipe::{Items, Recipe, Source, Stage};
#[cfg(feature = "tiled")]
pub use tiled::Tileset;
