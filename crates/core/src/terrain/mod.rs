//! Questions about any grid as terrain: regions, paths, outlines, tiles, colliders and a field of
//! view. Set cells are rock, and clear cells are floor.

mod autotile;
mod body;
mod circle;
mod colliders;
mod distances;
mod error;
mod flood;
mod outline;
mod regions;
mod sets;
mod shadowcast;
mod smooth;
mod walker;

pub use autotile::Autotile;
pub(crate) use body::Body;
pub use circle::Circle;
pub use distances::DistanceMap;
pub use error::TerrainError;
pub(crate) use flood::Flood;
pub use outline::Outline;
pub use regions::Regions;
pub(crate) use sets::Sets;
pub use shadowcast::{CellEye, CellView};
pub use walker::Walker;
