//! Caves as recipes, and as files for other programs.

mod command;
#[cfg(all(feature = "tiled", feature = "gif"))]
mod format;
#[cfg(all(feature = "png", feature = "gif"))]
mod gif;
mod level;
#[cfg(feature = "json")]
mod level_json;
mod recipe;
#[cfg(feature = "json")]
mod recipe_json;
#[cfg(feature = "tiled")]
mod tiled;

#[cfg(all(feature = "tiled", feature = "gif"))]
pub use format::CaveFormat;
pub use level::{Level, Marker};
pub use recipe::{Items, Recipe, Source, Stage};
#[cfg(feature = "json")]
pub use recipe_json::RecipeError;
#[cfg(feature = "tiled")]
pub use tiled::Tileset;
