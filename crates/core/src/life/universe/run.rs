//! Moving a universe on.

use super::Universe;
use crate::automaton::Board;
use crate::life::engine::{HashLife, Judge, Tiles};
use crate::life::tree::Halt;
use crate::life::{Bounds, Engine, LifeError};

impl Universe {
    /// Moves on by any number of generations.
    ///
    /// # Errors
    /// If memory runs out, or the generation or a coordinate would be out of range. The universe is
    /// then whole, at some generation on the way.
    pub fn advance(&mut self, generations: u64) -> Result<(), LifeError> {
        self.advance_within(generations, u64::MAX).map(drop)
    }

    /// Works toward `generations` more, but stops after about `work`, and returns how many it ran.
    ///
    /// A unit of work is roughly a nanosecond on a desktop processor. It is counted, not timed, so
    /// a run is the same everywhere. The result can be 0 in the middle of a long jump; the next call
    /// with the same `generations` carries on from there. One generation of tiles is never split.
    ///
    /// ```
    /// # let mut life = cavelight_core::Universe::new(&"bo$2bo$3o!".parse()?)?;
    /// let mut left = 1 << 40;
    /// while left > 0 {
    ///     left -= life.advance_within(left, 5_000_000)?; // Then draw a frame, or stop.
    /// }
    /// assert_eq!(life.bounds().unwrap().x, 1 << 38);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Universe::advance`].
    pub fn advance_within(&mut self, generations: u64, work: u64) -> Result<u64, LifeError> {
        let start = self.generation();
        let target = start.checked_add(generations).ok_or(LifeError::GenerationOverflow)?;
        let (mut spent, mut result) = (0, Ok(()));
        while result.is_ok() && self.generation() + self.ahead < target && spent < work.max(1) {
            let left = target - self.generation() - self.ahead;
            result = match (self.topology().bounds(), self.engine_in_use()) {
                (Some(area), _) => self.run_board(area, left, &mut spent, work),
                (None, Engine::Hash) => self.run_hash(left, &mut spent, work),
                (None, _) => self.run_tiles(left, &mut spent, work),
            };
        }
        let saved = self.catch_up();
        result
            .and(saved)
            .map(|()| self.generation() - start)
            .map_err(|halt| halt.error(self.memory))
    }

    /// Brings the tree up to the working copy. If it cannot, the copy is given up.
    fn catch_up(&mut self) -> Result<(), Halt> {
        let ahead = core::mem::take(&mut self.ahead);
        if ahead == 0 {
            return Ok(());
        }
        let result = self.replace_root(|Self { state, tiles, board, .. }| {
            match (tiles, board, state.topology.bounds()) {
                (Some(tiles), ..) => tiles.save(&mut state.tree),
                (_, Some(board), Some(area)) => state.tree.add_grid(board.grid(), area.x, area.y),
                _ => Ok(state.tree.root),
            }
        });
        match result {
            Ok(()) => self.state.generation += ahead,
            Err(_) => (self.tiles, self.board) = (None, None),
        }
        result
    }

    fn stint_end(&self, spent: u64, budget: u64) -> u64 {
        budget.min(spent.saturating_add(self.judge.stint()))
    }

    fn run_hash(&mut self, left: u64, spent: &mut u64, budget: u64) -> Result<(), Halt> {
        self.catch_up()?;
        let is_auto = self.engine == Engine::Auto;
        let (before, end) = (*spent, if is_auto { self.stint_end(*spent, budget) } else { budget });
        let tree = &mut self.state.tree;
        (self.tiles, tree.cap) = (None, self.memory);
        let done = self.hash.jump(tree, &self.kernel, left, spent, end)?;
        self.state.generation += done;
        self.bytes_when_tidy = tree.bytes_in_use(); // Its futures are not garbage.
        // The judge counts the blocks, which can cost as much as the jump.
        if is_auto {
            let under_way = if done == 0 { self.hash.next_jump(left) } else { 0 };
            self.judge.after_hash(tree, *spent - before, [done, under_way], left - done);
        }
        Ok(())
    }

    fn run_tiles(&mut self, left: u64, spent: &mut u64, budget: u64) -> Result<(), Halt> {
        let is_auto = self.engine == Engine::Auto;
        if is_auto && self.tiles.is_none() && Judge::is_repetitive(&self.state.tree) {
            self.judge.without_tiles(&self.state.tree);
            return Ok(());
        }
        let result = self.step_tiles(left, spent, budget);
        if result.is_ok() && !self.tiles.as_ref().is_some_and(Tiles::is_overgrown) {
            return Ok(());
        }
        // Loading the tiles again drops the empty ones, and collecting garbage leaves them more room.
        let (was_worn, bytes) = (self.ahead > 0, self.state.tree.bytes());
        let saved = self.catch_up();
        self.tiles = None;
        if result.is_err() {
            self.state.tree.collect(&mut [], false)?;
        }
        let may_help = saved.is_ok() && (was_worn || self.state.tree.bytes() < bytes);
        match result.and(saved) {
            Err(Halt::Full) if is_auto && !may_help => {
                self.judge.without_tiles(&self.state.tree);
                Ok(())
            }
            Err(Halt::Full) if may_help => Ok(()),
            result => result,
        }
    }

    fn step_tiles(&mut self, left: u64, spent: &mut u64, budget: u64) -> Result<(), Halt> {
        let tiles = match self.tiles.take() {
            Some(tiles) => tiles,
            None => {
                self.hash = HashLife::default();
                // The tree needs room to take them back.
                Tiles::load(
                    &self.state.tree,
                    self.memory.saturating_sub(self.state.tree.bytes()) / 2,
                    spent,
                )?
            }
        };
        // A slice does at least as much as it will cost to save.
        let end = self.stint_end(*spent, budget).max(spent.saturating_add(tiles.transfer_work()));
        let (tiles, before, ahead) = (self.tiles.insert(tiles), *spent, self.ahead);
        tiles.run(&self.kernel, left, &mut self.ahead, spent, end)?;
        let done = self.ahead - ahead;
        self.judge.after_tiles(*spent - before, done, tiles.transfer_work(), left - done);
        Ok(())
    }

    fn run_board(
        &mut self,
        area: Bounds,
        left: u64,
        spent: &mut u64,
        budget: u64,
    ) -> Result<(), Halt> {
        const CELLS_PER_WORK: u64 = 64;
        let board = match self.board.take() {
            Some(board) => board,
            None if area.width * area.height / 4 > self.memory as u64 => return Err(Halt::Full),
            None => self
                .state
                .to_grid()
                .and_then(|grid| Board::new(grid, self.rule(), self.topology().edges()))
                .map_err(|_| Halt::Full)?,
        };
        let (board, each) = (
            self.board.insert(board),
            area.width.next_multiple_of(64) * area.height / CELLS_PER_WORK + 40,
        );
        let steps = left.min((budget - *spent) / each + 1);

        // A board must repeat in the end, and most soon do. Once it has, whole periods are skipped
        // (Brent, 1980).
        const STRIDE: u64 = 64;
        let (mut done, mut mark) = (0, None);
        while done < steps {
            let stride = STRIDE.min(steps - done);
            (0..stride).for_each(|_| board.step());
            done += stride;
            match &mark {
                Some((when, grid)) if grid == board.grid() && left - done >= done - when => {
                    done += (left - done) / (done - when) * (done - when);
                    break;
                }
                _ if (done / STRIDE).is_power_of_two() && done < steps => {
                    mark = board.grid().try_clone().ok().map(|grid| (done, grid));
                }
                _ => {}
            }
        }
        self.ahead += done;
        *spent = spent
            .saturating_add(done.min(steps).saturating_mul(each))
            .min(budget - u64::from(budget == u64::MAX));
        Ok(())
    }
}
