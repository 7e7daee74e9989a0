//! Runs Life on a bounded board, and skips whole periods once its state repeats.
//!
//! A finite board must repeat in the end, and most soon do. The cycle is found by Brent's method
//! (1980): the board is compared with a checkpoint that is renewed at each power of two.

use super::Budget;
use crate::automaton::Board;
use crate::grid::Grid;
use crate::life::memory::AllocError;
use crate::life::tree::{Halt, Root, Tree};
use crate::life::{Bounds, RuleSpec};

/// The fixed cost of a generation in `Budget` units (about 1 ns). Each word of cells costs one more.
const STEP_WORK: u64 = 40;
/// The generations between two comparisons with the checkpoint.
const CHECK_INTERVAL: u64 = 64;

/// A working copy of a universe's cells, on a [`Board`].
#[derive(Clone, Debug)]
pub(in crate::life) struct BoardRunner {
    board: Board,
    /// Where the board stands on the plane.
    area: Bounds,
    /// The generations that it has run since it was loaded or saved.
    pub(in crate::life) unsaved_generations: u64,
}

/// The cells after some number of generations.
struct Checkpoint {
    generation: u64,
    grid: Grid,
}

impl BoardRunner {
    /// Copies `area` out of the tree, unless the board would take more than `cap` bytes.
    pub(in crate::life) fn load(
        tree: &Tree,
        spec: &RuleSpec,
        area: Bounds,
        cap: usize,
    ) -> Result<Self, Halt> {
        let bytes_of_two_grids = 2 * area.width * area.height / 8;
        if bytes_of_two_grids > cap as u64 {
            return Err(Halt::OVER_CAP);
        }
        // A topology has a size that a grid can have, so only the allocator can refuse.
        let mut grid = Grid::sized(area.width, area.height).map_err(|_| AllocError)?;
        tree.draw(area.x, area.y, 0, &mut grid);
        let board =
            Board::new(grid, spec.rule(), spec.topology().edges()).map_err(|_| AllocError)?;
        Ok(Self { board, area, unsaved_generations: 0 })
    }

    /// Copies the cells into the tree, and returns their root.
    pub(in crate::life) fn save(&self, tree: &mut Tree) -> Result<Root, Halt> {
        tree.root_of_grid(self.board.grid(), self.area.x, self.area.y)
    }

    pub(in crate::life) fn bytes(&self) -> usize {
        2 * size_of_val(self.board.grid().words())
    }

    /// Runs at least one generation, and then on until `generations` are done or `budget` is used up.
    pub(in crate::life) fn run(&mut self, generations: u64, budget: &mut Budget) {
        let work_per_step = self.board.grid().words().len() as u64 + STEP_WORK;
        let max_steps = generations.min(budget.remaining() / work_per_step + 1);
        let mut checkpoint: Option<Checkpoint> = None;
        let mut done = 0;
        while done < max_steps {
            let steps = CHECK_INTERVAL.min(max_steps - done);
            for _ in 0..steps {
                self.board.step();
            }
            done += steps;

            if let Some(earlier) = &checkpoint {
                let period = done - earlier.generation;
                let whole_periods = (generations - done) / period;
                if whole_periods > 0 && &earlier.grid == self.board.grid() {
                    done += whole_periods * period;
                    break;
                }
            }
            if (done / CHECK_INTERVAL).is_power_of_two() && done < max_steps {
                // If the copy cannot be allocated, carry on without cycle detection.
                let copy = self.board.grid().try_clone().ok();
                checkpoint = copy.map(|grid| Checkpoint { generation: done, grid });
            }
        }
        self.unsaved_generations += done;
        budget.spend(done.min(max_steps).saturating_mul(work_per_step));
    }
}
