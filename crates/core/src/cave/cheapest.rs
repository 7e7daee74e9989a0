//! Finds where to put a square (the *body*) so that it covers a given cell and the fewest wall
//! (*rock*) cells. Widening a cave's passages uses it to dig as little as possible.
//!
//! A body of side n has n² positions (*places*) that cover the cell. They are tried a row at a time,
//! from the top, with the rock under each kept as a sliding sum. The rock in and below the cell's row
//! only grows as the body moves down, so it is a lower bound that usually ends the search after a row
//! or two.

use crate::grid::{Cell, Grid};
use crate::terrain::{Body, Walker};

/// A count of rock for each place in one row, from the left.
type Counts = [u16; Walker::MAX_SIZE as usize];

/// The order in which places are preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    rock: u16,
    distance_squared: i32,
    dx: i32,
    dy: i32,
}

/// Of the `allowed` places at which `body` covers `cell`, the one with the least rock, and then the nearest.
pub(super) fn cheapest_place(walls: &Grid, allowed: &Grid, body: Body, cell: Cell) -> Option<Cell> {
    let (before, after) = body.reach();
    let side = body.0 as usize;
    let span = before + after;
    // The cells of row `dy` that any of the places covers.
    let rock_row = |dy| walls.bits(cell.offset(-span, dy)) & u64::MAX >> (63 - 2 * span);

    // The rock under the body above the cell's row, and from that row down.
    let mut above = Counts::default();
    let mut below = Counts::default();
    let (above, below) = (&mut above[..side], &mut below[..side]);
    for dy in -span..0 {
        slide(rock_row(dy), above, |count, rock| count + rock);
    }
    let mut best = Rank { rock: u16::MAX, distance_squared: 0, dx: 0, dy: 0 };
    for dy in -after..=before {
        slide(rock_row(dy + after), below, |count, rock| count + rock);
        if below.iter().all(|&rock| rock > best.rock) {
            break;
        }
        let allowed_row = allowed.bits(cell.offset(-after, dy));
        for index in 0..side {
            let rock = above[index] + below[index];
            if rock <= best.rock && allowed_row >> index & 1 != 0 {
                let dx = index as i32 - after;
                best = best.min(Rank { rock, distance_squared: dx * dx + dy * dy, dx, dy });
            }
        }
        if dy < before {
            slide(rock_row(dy - before), above, |count, rock| count - rock);
        }
    }
    (best.rock != u16::MAX).then(|| cell.offset(best.dx, best.dy))
}

/// Slides a window as wide as `counts` along the bits of `row`, and updates each count by the set bits
/// in the window that starts there.
#[inline(always)]
fn slide(row: u64, counts: &mut [u16], update: impl Fn(u16, u16) -> u16) {
    if row == 0 {
        return;
    }
    let mut leaving = row;
    let mut entering = row >> counts.len();
    let mut rock = (row ^ entering << counts.len()).count_ones() as u16;
    for count in counts {
        *count = update(*count, rock);
        rock = rock + (entering & 1) as u16 - (leaving & 1) as u16;
        entering >>= 1;
        leaving >>= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts the rock under every place afresh.
    fn naive(walls: &Grid, allowed: &Grid, body: Body, cell: Cell) -> Option<Cell> {
        let places = allowed.iter_set().filter(|&place| body.at(place).contains(cell));
        places.min_by_key(|&place| {
            let (dx, dy) = (place.x - cell.x, place.y - cell.y);
            (walls.cropped(body.at(place)).unwrap().count(), dx * dx + dy * dy, dx, dy)
        })
    }

    #[test]
    fn it_finds_the_place_that_counting_finds() {
        for seed in 0..400 {
            let body = Body(1 + seed as u32 % Walker::MAX_SIZE);
            let walls = Grid::random(70, 70, [0.002, 0.05, 0.5][seed as usize % 3], seed).unwrap();
            let allowed =
                Grid::random(70, 70, [1.0, 0.6, 0.3, 0.01, 0.9][seed as usize % 5], !seed).unwrap();
            let cell = Cell::new(seed as i32 * 7 % 70, seed as i32 * 11 % 69);
            let expected = naive(&walls, &allowed, body, cell);
            assert_eq!(cheapest_place(&walls, &allowed, body, cell), expected, "seed {seed}");
        }
    }
}
