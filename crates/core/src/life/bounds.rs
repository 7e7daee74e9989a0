//! [`Bounds`]: a rectangle of cells, with coordinates large enough for the whole Life plane.

/// A rectangle of cells on the Life plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "bounding box")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Bounds {
    /// Returns the smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        let width_to_hold = |area: Self| area.x.abs_diff(x).saturating_add(area.width);
        let height_to_hold = |area: Self| area.y.abs_diff(y).saturating_add(area.height);
        Self {
            x,
            y,
            width: width_to_hold(self).max(width_to_hold(other)),
            height: height_to_hold(self).max(height_to_hold(other)),
        }
    }

    /// Returns whether every cell of `other` is inside.
    #[must_use]
    pub fn contains(self, other: Self) -> bool {
        let end = |start: i64, length: u64| i128::from(start) + i128::from(length);
        self.x <= other.x
            && self.y <= other.y
            && end(other.x, other.width) <= end(self.x, self.width)
            && end(other.y, other.height) <= end(self.y, self.height)
    }
}
