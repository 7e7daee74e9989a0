//! Points, segments, rectangles and the exact orientation test.

mod orient;
mod point;
mod rect;
mod segment;

pub(crate) use orient::{orient, orient_both, orient_finely};
pub use point::Point;
pub use rect::Rect;
pub use segment::Segment;
