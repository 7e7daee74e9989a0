//! What any grid can be asked. Set cells are rock, and clear cells are floor.

mod regions;

pub use regions::Regions;
