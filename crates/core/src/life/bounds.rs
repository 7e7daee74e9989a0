/// A rectangle of cells on the Life plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let reach = |area: Self| {
            (
                area.x.abs_diff(x).saturating_add(area.width),
                area.y.abs_diff(y).saturating_add(area.height),
            )
        };
        Self {
            x,
            y,
            width: reach(self).0.max(reach(other).0),
            height: reach(self).1.max(reach(other).1),
        }
    }

    /// Whether every cell of `other` is inside.
    #[must_use]
    pub fn contains(self, other: Self) -> bool {
        let end = |start: i64, length: u64| i128::from(start) + i128::from(length);
        self.x <= other.x
            && self.y <= other.y
            && end(other.x, other.width) <= end(self.x, self.width)
            && end(other.y, other.height) <= end(self.y, self.height)
    }
}
