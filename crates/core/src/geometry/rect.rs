//! `Rect`: an axis-aligned rectangle in the plane.

use super::{Point, Segment};

/// An axis-aligned rectangle that includes its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "AABB", alias = "bounding box")]
pub struct Rect {
    /// The top-left corner.
    pub min: Point,
    /// The bottom-right corner.
    pub max: Point,
}

impl Rect {
    /// The rectangle of this size whose top-left corner is (`x`, `y`).
    #[must_use]
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { min: Point::new(x, y), max: Point::new(x + width, y + height) }
    }

    /// The smallest rectangle that holds `points`, or `None` if there are none.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    /// The extent along x.
    #[must_use]
    pub fn width(self) -> f64 {
        self.max.x - self.min.x
    }

    /// The extent along y.
    #[must_use]
    pub fn height(self) -> f64 {
        self.max.y - self.min.y
    }

    /// Whether `point` is inside or on the edge.
    #[must_use]
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// Whether the two rectangles have a point in common.
    #[must_use]
    #[doc(alias = "intersects", alias = "overlaps")]
    pub fn touches(self, other: Self) -> bool {
        other.contains(self.clamp(other.min))
    }

    /// The point of the rectangle that is nearest to `point`.
    #[must_use]
    #[inline]
    pub fn clamp(self, point: Point) -> Point {
        let clamp = |value: f64, low: f64, high: f64| {
            let value = if value > low { value } else { low };
            if value < high { value } else { high }
        };
        Point::new(clamp(point.x, self.min.x, self.max.x), clamp(point.y, self.min.y, self.max.y))
    }

    /// The rectangle with each side moved outward by `margin`.
    #[must_use]
    pub fn inflate(self, margin: f64) -> Self {
        let step = Point::new(margin, margin);
        Self { min: self.min - step, max: self.max + step }
    }

    /// The corners, by increasing angle from the top-left one.
    #[must_use]
    pub fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
    }

    /// The top, right, bottom and left sides.
    #[must_use]
    pub fn sides(self) -> [Segment; 4] {
        let corners = self.corners();
        core::array::from_fn(|i| Segment::new(corners[i], corners[(i + 1) % 4]))
    }
}
