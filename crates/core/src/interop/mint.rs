//! Converts a `Point` or a `Cell` to and from mint's `Point2` and `Vector2`, which most maths
//! libraries accept. A conversion to `f32` rounds to the nearest.

use mint::{Point2, Vector2};

use crate::geometry::Point;
use crate::grid::Cell;

/// Both conversions between one of our types and one of mint's, whose coordinates are `$number`.
macro_rules! convert {
    ($ours:ident, $theirs:ident<$number:ty>) => {
        impl From<$theirs<$number>> for $ours {
            fn from(value: $theirs<$number>) -> Self {
                Self::new(value.x.into(), value.y.into())
            }
        }

        impl From<$ours> for $theirs<$number> {
            fn from(value: $ours) -> Self {
                Self { x: value.x as $number, y: value.y as $number }
            }
        }
    };
}

convert!(Point, Point2<f64>);
convert!(Point, Point2<f32>);
convert!(Point, Vector2<f64>);
convert!(Point, Vector2<f32>);
convert!(Cell, Point2<i32>);
convert!(Cell, Vector2<i32>);
