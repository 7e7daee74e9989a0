//! A grid's cells blurred by a quadratic B-spline, which rounds the rock's outline.
//!
//! Within one cell the blur is a polynomial in x and y that depends only on the 3×3 cells round it.
//! There are 512 of those, so they are worked out once.

use std::array::from_fn;
use std::sync::LazyLock;

use cavelight_core::{Cell, Grid};

/// Entry `[j][i]` multiplies y^j x^i.
type Polynomial = [[f32; 3]; 3];

/// The weights of the cell before, the cell itself and the cell after, as coefficients of 1, t and t².
const WEIGHTS: [[f32; 3]; 3] = [[0.5, -1.0, 0.5], [0.5, 1.0, -1.0], [0.0, 0.0, 0.5]];

/// Indexed by the 3×3 cells, a bit each in row order.
static POLYNOMIALS: LazyLock<[Polynomial; 512]> = LazyLock::new(|| from_fn(polynomial));

fn polynomial(cells: usize) -> Polynomial {
    let coefficient = |i: usize, j: usize| {
        let set = (0..9).filter(|bit| cells >> bit & 1 != 0);
        set.map(|bit| WEIGHTS[bit % 3][i] * WEIGHTS[bit / 3][j]).sum()
    };
    from_fn(|j| from_fn(|i| coefficient(i, j)))
}

/// How many cells away the blur can be read.
const REACH: usize = 2;
const SIDE: usize = 2 * REACH + 1;

/// The blur near one cell. Past the grid's edge, the edge goes on.
pub(super) enum Blur {
    /// All the cells near it are set, or all are clear.
    Constant(f32),
    /// The polynomials of the cells within [`REACH`].
    Varying([[&'static Polynomial; SIDE]; SIDE]),
}

impl Blur {
    pub(super) fn around(grid: &Grid, middle: Cell) -> Self {
        const CELLS: usize = SIDE + 2;
        let within = |n: i32, step: usize, side: u32| {
            (n + step as i32 - CELLS as i32 / 2).clamp(0, side as i32 - 1)
        };
        let bit = |i: usize, j: usize| {
            let cell = (within(middle.x, i, grid.width()), within(middle.y, j, grid.height()));
            usize::from(grid.get(cell) == Some(true)) << i
        };
        let rows: [usize; CELLS] = from_fn(|j| (0..CELLS).map(|i| bit(i, j)).sum());
        if rows == [0; CELLS] {
            return Self::Constant(0.0);
        }
        if rows == [(1 << CELLS) - 1; CELLS] {
            return Self::Constant(1.0);
        }
        let polynomials = &*POLYNOMIALS;
        let index =
            |i: usize, j: usize| (0..3).map(|k| (rows[j + k] >> i & 7) << (3 * k)).sum::<usize>();
        Self::Varying(from_fn(|j| from_fn(|i| &polynomials[index(i, j)])))
    }

    /// The blur at a point relative to the middle cell's top-left corner, from 0 to 1.
    #[inline(always)]
    pub(super) fn at(&self, x: f32, y: f32) -> f32 {
        let cells = match self {
            Self::Constant(value) => return *value,
            Self::Varying(cells) => cells,
        };
        let (x, y) = (x + REACH as f32, y + REACH as f32);
        let (column, row) = (x as u8, y as u8);
        let (x, y) = (x - f32::from(column), y - f32::from(row));
        let terms = cells[usize::from(row)][usize::from(column)];
        let in_x: [f32; 3] = from_fn(|i| terms[0][i] + y * (terms[1][i] + y * terms[2][i]));
        in_x[0] + x * (in_x[1] + x * in_x[2])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spline(distance: f32) -> f32 {
        match distance.abs() {
            near if near < 0.5 => 0.75 - near * near,
            far => 0.5 * (1.5 - far).max(0.0).powi(2),
        }
    }

    /// The sum over every cell near the point.
    fn naive(grid: &Grid, x: f32, y: f32) -> f32 {
        let mut sum = 0.0;
        for j in -5..17 {
            for i in -5..17 {
                if grid.get((i.clamp(0, 11), j.clamp(0, 11))) == Some(true) {
                    sum += spline(i as f32 + 0.5 - x) * spline(j as f32 + 0.5 - y);
                }
            }
        }
        sum
    }

    #[test]
    fn the_polynomials_give_the_b_spline() {
        for (seed, density) in [(1, 0.5), (2, 0.02), (3, 0.98)] {
            let grid = Grid::random(12, 12, density, seed).unwrap();
            for cell in grid.cells() {
                let blur = Blur::around(&grid, cell);
                for (dx, dy) in [(0.0, 0.0), (0.3, 0.9), (-1.9, 2.9), (2.35, -1.35), (1.0, -0.5)] {
                    let expected = naive(&grid, cell.x as f32 + dx, cell.y as f32 + dy);
                    assert!((blur.at(dx, dy) - expected).abs() < 1e-5, "{cell:?} {dx} {dy}");
                }
            }
        }
    }
}
