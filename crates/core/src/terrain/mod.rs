//! What any grid can be asked. Set cells are rock, and clear cells are floor.

mod outline;
mod regions;
mod shadowcast;

pub use outline::Outline;
pub use regions::Regions;
pub use shadowcast::{CellEye, CellView};
