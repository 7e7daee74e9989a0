//! Life patterns: their files, and a library of well-known ones.

mod error;
mod library;
mod pattern;
mod read;
mod topology;

pub use error::{PatternError, PatternErrorKind};
pub use library::{Behavior, NamedPattern};
pub use pattern::{Bounds, Pattern};
pub use topology::Topology;
