//! The Life scene's camera: which part of the plane is shown, with zooming and panning.
//!
//! Positions are fixed-point, since a float cannot tell cells apart far from the origin. A point of
//! the view runs from 0 to 1 across it, and from 0 to 1 / [`ASPECT`] down.

use cavelight_core::{Bounds, Pattern, Point};

pub const ASPECT: f64 = 1.6;
const FRACTION_BITS: u32 = 16;
/// One cell, in fixed point.
const CELL: f64 = (1 << FRACTION_BITS) as f64;
/// The fewest and the most cells across the view.
const MIN_WIDTH: f64 = 2.0;
const MAX_WIDTH: f64 = 2e19;
pub const MIDDLE: Point = Point::new(0.5, 0.5 / ASPECT);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    center: [i128; 2],
    /// Cells across the view.
    pub width: f64,
}

impl Camera {
    /// Shows all of `area`, in a view `slack` times as large as that needs.
    pub fn around(area: Bounds, slack: f64) -> Self {
        let middle = |start: i64, length: u64| {
            (2 * i128::from(start) + i128::from(length)) << (FRACTION_BITS - 1)
        };
        let width = ((area.width as f64).max(area.height as f64 * ASPECT) * slack)
            .clamp(MIN_WIDTH, MAX_WIDTH);
        Self { center: [middle(area.x, area.width), middle(area.y, area.height)], width }
    }

    /// Moves and zooms by `share` (0 to 1) of the way to `goal`.
    pub fn approach(&mut self, goal: Self, share: f64) {
        self.width *= (goal.width / self.width).powf(share);
        // The lag is never more than a part of the view, however fast the goal moves.
        const MAX_LAG_SHARE: f64 = 1.0 / 8.0;
        let max_lag = self.width * CELL * MAX_LAG_SHARE;
        for (center, goal) in self.center.iter_mut().zip(goal.center) {
            let lag = (*center - goal) as f64 * (1.0 - share);
            *center = goal + lag.clamp(-max_lag, max_lag) as i128;
        }
    }

    /// The fixed-point place under a point of the view.
    fn place(self, point: Point) -> [i128; 2] {
        let offset: [f64; 2] = ((point - MIDDLE) * self.width * CELL).into();
        [0, 1].map(|i| self.center[i] + offset[i] as i128)
    }

    pub fn cell_at(self, point: Point) -> (i64, i64) {
        self.square_at(point, 0)
    }

    /// The coordinates of the block, 2^`zoom` cells on a side, under a point of the view.
    pub fn square_at(self, point: Point, zoom: u32) -> (i64, i64) {
        let limit = i128::from(Pattern::MAX_COORDINATE);
        self.place(point)
            .map(|at| (at >> (FRACTION_BITS + zoom)).clamp(-limit, limit) as i64)
            .into()
    }

    /// Where the top-left corner of a block, 2^`zoom` cells on a side, is in the view.
    pub fn corner(self, (x, y): (i64, i64), zoom: u32) -> Point {
        let offset =
            |at: i64, center: i128| ((i128::from(at) << (FRACTION_BITS + zoom)) - center) as f64;
        MIDDLE
            + Point::new(offset(x, self.center[0]), offset(y, self.center[1])) / (self.width * CELL)
    }

    /// Moves the cells across the view by `by`, in view widths.
    pub fn pan(&mut self, by: Point) {
        let limit = i128::from(Pattern::MAX_COORDINATE) << FRACTION_BITS;
        self.center = self.place(MIDDLE - by).map(|at| at.clamp(-limit, limit));
    }

    /// Zooms in by `factor`, keeping the view's point `about` fixed.
    pub fn zoom(&mut self, factor: f64, about: Point) {
        self.pan(MIDDLE - about);
        self.width = (self.width / factor).clamp(MIN_WIDTH, MAX_WIDTH);
        self.pan(about - MIDDLE);
    }
}
