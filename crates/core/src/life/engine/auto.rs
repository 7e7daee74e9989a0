//! Choosing an engine by the work that each has done.
//!
//! Tiles cost about the same for every generation, so their cost can be foreseen. HashLife starts
//! dear and may become almost free. It is therefore given credit: it may fall behind what tiles
//! would have cost by a small share of the whole job. If it pays that back it goes on. If not,
//! tiles take over until the job has grown enough to lend it more.

use super::Engine;
use super::tiles::{TILE_BYTES, TILE_WORK, TRANSFER_WORK};
use crate::life::tree::Tree;

/// HashLife's credit, as shares of what tiles have cost and are yet to. The latter is small,
/// because chaos calms down and a long job is large even so.
const PAST_SHARE: f64 = 0.05;
const FUTURE_SHARE: f64 = 0.01;
/// A few milliseconds, which nobody notices, are lent besides to any job that is longer than that.
const FREE_CREDIT: f64 = 4_000_000.0;
/// A trial that is shorter than this shows nothing.
const LEAST_TRIAL: f64 = 200_000.0;

#[derive(Clone, Debug, Default)]
pub(in crate::life) struct Judge {
    on_hash: bool,
    /// Work for one generation on tiles.
    tile_rate: f64,
    /// The blocks that had cells when that was last known.
    blocks: f64,
    /// What the generations so far cost on tiles, or would have.
    tile_cost: f64,
    /// How far HashLife is behind that.
    debt: f64,
    /// HashLife's work since it took over, and the amount at which the blocks are counted again.
    hash_work: f64,
    recount_at: f64,
}

impl Judge {
    pub(in crate::life) fn choice(&self) -> Engine {
        if self.on_hash { Engine::Hash } else { Engine::Tiles }
    }

    /// How much work may be done before the choice is looked at again.
    pub(in crate::life) fn stint(&self) -> u64 {
        (LEAST_TRIAL + if self.on_hash { self.hash_work } else { self.tile_cost } / 8.0) as u64
    }

    fn credit(&self, remaining: u64) -> f64 {
        let future = self.tile_rate * remaining as f64;
        PAST_SHARE * self.tile_cost + FUTURE_SHARE * future + FREE_CREDIT.min(future)
    }

    /// Tiles have run. Leaving them would take `transfer` work.
    pub(in crate::life) fn after_tiles(
        &mut self,
        work: u64,
        generations: u64,
        transfer: u64,
        remaining: u64,
    ) {
        self.tile_cost += work as f64;
        self.tile_rate = work as f64 / generations as f64;
        if self.credit(remaining) > 2.0 * self.debt + 4.0 * transfer as f64 + LEAST_TRIAL {
            self.debt += 2.0 * transfer as f64;
            (self.on_hash, self.blocks, self.hash_work, self.recount_at) = (true, 0.0, 0.0, 0.0);
        }
    }

    /// Tiles do not fit in memory, or are too many to be worth a try.
    pub(in crate::life) fn without_tiles(&mut self, tree: &Tree) {
        let blocks = tree.block_count() as f64;
        *self =
            Self { on_hash: true, tile_rate: blocks * TILE_WORK as f64, blocks, ..Self::default() };
    }

    /// Whether loading the tiles would cost more than the job is likely to on HashLife: the tree
    /// holds far more blocks than it has distinct ones.
    pub(in crate::life) fn is_repetitive(tree: &Tree) -> bool {
        tree.block_count().saturating_mul(TRANSFER_WORK.into())
            > 32 * tree.bytes_in_use() as u128 + 1_000_000
    }

    /// HashLife has run `generations`, and is working on a jump of `under_way` more.
    pub(in crate::life) fn after_hash(
        &mut self,
        tree: &Tree,
        work: u64,
        [generations, under_way]: [u64; 2],
        remaining: u64,
    ) {
        self.hash_work += work as f64;
        let saved = self.tile_rate * generations as f64;
        self.tile_cost += saved.min(work as f64);
        self.debt = (self.debt + work as f64 - saved).max(0.0);
        let is_overdrawn = |judge: &Self| {
            judge.debt - judge.tile_rate * under_way as f64
                > judge.credit(remaining) + judge.blocks * 2.0 * TRANSFER_WORK as f64
        };
        if self.hash_work >= self.recount_at || is_overdrawn(self) {
            // A pattern that has grown would cost tiles more.
            let blocks = (tree.block_count() as f64).max(1.0);
            self.tile_rate *= if self.blocks > 0.0 { blocks / self.blocks } else { 1.0 };
            (self.blocks, self.recount_at) = (blocks, 4.0 * self.hash_work);
            self.on_hash =
                !is_overdrawn(self) || blocks * 4.0 * TILE_BYTES as f64 > tree.cap as f64;
        }
    }
}
