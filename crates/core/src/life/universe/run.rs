//! Advances a Life [`Universe`], running its engines in slices of a work budget.
//!
//! HashLife works directly on the universe's quadtree, in *jumps* of 2^n generations. The tile engine
//! and the bounded board step a *working copy*, which is loaded from the tree and saved back here.

use super::{Universe, WorkingCopy};
use crate::life::engine::{BoardRunner, Budget, EngineSelector, HashLife, SliceReport, Tiles};
use crate::life::tree::Halt;
use crate::life::{Bounds, Engine, LifeError};

impl Universe {
    /// Runs any number of generations.
    ///
    /// # Errors
    /// If memory runs out, or the generation or a coordinate would be out of range. The universe is
    /// then still valid, at some intermediate generation.
    #[doc(alias = "step", alias = "tick")]
    pub fn advance(&mut self, generations: u64) -> Result<(), LifeError> {
        self.advance_within(generations, Budget::UNLIMITED)?;
        Ok(())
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
        let ran = self.run_to(target, &mut Budget::new(work));
        // What was run before an error is kept.
        let saved = self.save_working_copy();
        ran.and(saved).map_err(|halt| halt.into_error(self.memory))?;
        Ok(self.generation() - start)
    }

    fn run_to(&mut self, target: u64, budget: &mut Budget) -> Result<(), Halt> {
        loop {
            let left = target - self.generation() - self.working_copy.unsaved_generations();
            if left == 0 || budget.is_used_up() {
                return Ok(());
            }
            if let Some(area) = self.topology().bounds() {
                self.run_board(area, left, budget)?;
            } else if self.engine_in_use() == Engine::Hash {
                self.run_hash_life(left, budget)?;
            } else {
                self.run_tiles(left, budget)?;
            }
        }
    }

    /// Saves the working copy into the tree. If that fails, the copy is dropped.
    fn save_working_copy(&mut self) -> Result<(), Halt> {
        let generations = self.working_copy.unsaved_generations();
        if generations == 0 {
            return Ok(());
        }
        self.update_tree_cap();
        let save = |tree: &mut _| self.working_copy.save(tree);
        if let Err(halt) = self.collector.replace_root(&mut self.pattern.tree, save) {
            self.working_copy = WorkingCopy::None;
            return Err(halt);
        }
        self.working_copy.mark_saved();
        self.pattern.generation += generations;
        Ok(())
    }

    fn run_board(&mut self, area: Bounds, left: u64, budget: &mut Budget) -> Result<(), Halt> {
        let mut board = match core::mem::take(&mut self.working_copy) {
            WorkingCopy::Board(board) => board,
            WorkingCopy::None | WorkingCopy::Tiles(_) => {
                BoardRunner::load(&self.pattern.tree, &self.pattern.spec, area, self.memory)?
            }
        };
        board.run(left, budget);
        self.working_copy = WorkingCopy::Board(board);
        Ok(())
    }

    /// Works on one HashLife jump. With `Engine::Auto`, it stops after one time slice.
    fn run_hash_life(&mut self, left: u64, budget: &mut Budget) -> Result<(), Halt> {
        self.save_working_copy()?;
        self.working_copy = WorkingCopy::None;
        self.update_tree_cap();

        let is_auto = self.engine == Engine::Auto;
        let slice_limit = if is_auto { self.selector.time_slice() } else { Budget::UNLIMITED };
        let mut slice = Budget::new(slice_limit.min(budget.remaining()));
        let tree = &mut self.pattern.tree;
        let done = self.hash_life.jump(tree, &self.kernel, left, &mut slice)?;
        budget.spend(slice.spent());
        self.pattern.generation += done;
        self.collector.count_all_as_live(tree);

        // Only `Auto` reports to the selector, whose count of blocks can cost as much as the jump.
        if is_auto {
            let report = SliceReport {
                work: slice.spent(),
                generations_done: done,
                generations_left: left - done,
            };
            let unfinished_jump = if done == 0 { self.hash_life.next_jump(left) } else { 0 };
            self.selector.record_hash(report, unfinished_jump, tree)?;
        }
        Ok(())
    }

    /// Runs the tiles for one time slice, and unloads them if they have become too many.
    fn run_tiles(&mut self, left: u64, budget: &mut Budget) -> Result<(), Halt> {
        let is_auto = self.engine == Engine::Auto;
        let is_loaded = matches!(self.working_copy, WorkingCopy::Tiles(_));
        if is_auto && !is_loaded && EngineSelector::is_too_repetitive_for_tiles(&self.pattern.tree)?
        {
            self.selector.switch_to_hash(&self.pattern.tree)?;
            return Ok(());
        }

        let stepped = self.step_tiles(left, budget);
        let needs_reload =
            matches!(&self.working_copy, WorkingCopy::Tiles(tiles) if tiles.needs_reload());
        if stepped.is_ok() && !needs_reload {
            return Ok(());
        }

        // Loading the tiles again drops the empty ones, and collecting garbage leaves them more room.
        let had_run = self.working_copy.unsaved_generations() > 0;
        let bytes_before = self.pattern.tree.bytes();
        let saved = self.save_working_copy();
        self.working_copy = WorkingCopy::None;
        if stepped.is_err() {
            self.pattern.tree.collect_garbage()?;
        }
        let may_fit_now = saved.is_ok() && (had_run || self.pattern.tree.bytes() < bytes_before);
        match stepped.and(saved) {
            Err(Halt::OutOfMemory(_)) if may_fit_now => Ok(()),
            Err(Halt::OutOfMemory(_)) if is_auto => {
                self.selector.switch_to_hash(&self.pattern.tree)?;
                Ok(())
            }
            result => result,
        }
    }

    fn step_tiles(&mut self, left: u64, budget: &mut Budget) -> Result<(), Halt> {
        let mut tiles = match core::mem::take(&mut self.working_copy) {
            WorkingCopy::Tiles(tiles) => tiles,
            WorkingCopy::None | WorkingCopy::Board(_) => self.load_tiles(budget)?,
        };
        // A slice does at least as much work as it will cost to save.
        let slice_limit = self.selector.time_slice().min(budget.remaining());
        let mut slice = Budget::new(slice_limit.max(tiles.transfer_work()));
        let generations_before = tiles.unsaved_generations;
        let result = tiles.run(&self.kernel, left, &mut slice);
        budget.spend(slice.spent());
        if result.is_ok() {
            let done = tiles.unsaved_generations - generations_before;
            let report = SliceReport {
                work: slice.spent(),
                generations_done: done,
                generations_left: left - done,
            };
            self.selector.record_tiles(report, tiles.transfer_work());
        }
        self.working_copy = WorkingCopy::Tiles(tiles);
        result
    }

    fn load_tiles(&mut self, budget: &mut Budget) -> Result<Tiles, Halt> {
        self.hash_life = HashLife::default();
        // The other half is reserved for saving the tiles back into the tree.
        let half_of_free_memory = self.memory.saturating_sub(self.pattern.tree.bytes()) / 2;
        let tiles = Tiles::load(&self.pattern.tree, half_of_free_memory)?;
        budget.spend(tiles.transfer_work());
        Ok(tiles)
    }
}
