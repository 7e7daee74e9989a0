//! What can be seen from a point among walls.

mod error;
mod eye;
mod rays;
mod scene;

pub use error::SightError;
pub use eye::Eye;
pub use rays::{Ray, RayView};
pub use scene::Scene;
