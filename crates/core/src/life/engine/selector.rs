//! Chooses which Life algorithm `Engine::Auto` runs: *tiles* (direct simulation of the active 64×64
//! squares) or HashLife. It compares their *work*, a deterministic count of about 1 ns a unit.
//!
//! Tiles cost about the same for every generation, so their cost can be predicted. HashLife is
//! expensive at first and may become almost free. It therefore gets an allowance: it may cost more
//! than tiles would have, by a small share of the whole job. While its excess is within the
//! allowance it goes on. If not, tiles take over until the allowance has grown enough for a new trial.

use super::Engine;
use super::tiles::{TILE_BYTES, TILE_WORK, TRANSFER_WORK};
use crate::life::memory::AllocError;
use crate::life::tree::Tree;

/// HashLife's allowance, as fractions of the tiles' past cost and predicted future cost. The second
/// is small, because chaotic patterns get cheaper as they settle, and a long job gives a large
/// allowance anyway.
const PAST_SHARE: f64 = 0.05;
const FUTURE_SHARE: f64 = 0.01;
/// A further allowance of a few milliseconds, too short to notice. A shorter job gets only its own cost.
const BASE_ALLOWANCE: f64 = 4_000_000.0;
/// The least work that makes a trial of HashLife informative.
const MIN_TRIAL: f64 = 200_000.0;
/// A time slice grows by this share of the work that the engine has done.
const SLICE_SHARE: f64 = 0.125;
/// The blocks are counted again when HashLife's work has grown by this factor.
const RECOUNT_GROWTH: f64 = 4.0;
/// Do not switch back to tiles unless the memory cap is at least this many times what they would take.
const TILE_HEADROOM: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub(in crate::life) struct EngineSelector {
    /// Present while HashLife is the choice.
    trial: Option<HashTrial>,
    /// The work of one generation on tiles.
    tile_rate: f64,
    /// What the generations so far cost on tiles, or would have.
    tile_cost: f64,
    /// How much more than that HashLife has cost.
    excess: f64,
}

/// HashLife's record since it took over.
#[derive(Clone, Copy, Debug, Default)]
struct HashTrial {
    work: f64,
    /// The blocks that had live cells when they were last counted, or 0 before that.
    blocks: f64,
    /// The amount of `work` at which they are counted again.
    recount_at: f64,
}

/// What an engine did in one time slice.
#[derive(Clone, Copy)]
pub(in crate::life) struct SliceReport {
    pub(in crate::life) work: u64,
    pub(in crate::life) generations_done: u64,
    /// The generations that the whole job still needs.
    pub(in crate::life) generations_left: u64,
}

impl EngineSelector {
    pub(in crate::life) fn choice(&self) -> Engine {
        if self.trial.is_some() { Engine::Hash } else { Engine::Tiles }
    }

    /// How much work may be done before the choice is looked at again.
    pub(in crate::life) fn time_slice(&self) -> u64 {
        let work_so_far = self.trial.map_or(self.tile_cost, |trial| trial.work);
        (MIN_TRIAL + SLICE_SHARE * work_so_far) as u64
    }

    fn allowance(&self, generations_left: u64) -> f64 {
        let future_cost = self.tile_rate * generations_left as f64;
        PAST_SHARE * self.tile_cost + FUTURE_SHARE * future_cost + BASE_ALLOWANCE.min(future_cost)
    }

    /// Records a slice on tiles, and starts a trial of HashLife if the allowance covers one.
    /// `transfer_work` is the cost of saving or loading the tiles.
    pub(in crate::life) fn record_tiles(&mut self, slice: SliceReport, transfer_work: u64) {
        self.tile_cost += slice.work as f64;
        self.tile_rate = slice.work as f64 / slice.generations_done as f64;
        // Exponential back-off: a new trial must be able to cost as much as all earlier ones together.
        let round_trip = 2.0 * transfer_work as f64;
        let needed = 2.0 * self.excess + 2.0 * round_trip + MIN_TRIAL;
        if self.allowance(slice.generations_left) > needed {
            self.excess += round_trip;
            self.trial = Some(HashTrial::default());
        }
    }

    /// Records a slice of HashLife, and goes back to tiles if it has passed its allowance.
    /// `unfinished_jump` is the length of a jump that it has begun, or 0.
    pub(in crate::life) fn record_hash(
        &mut self,
        slice: SliceReport,
        unfinished_jump: u64,
        tree: &Tree,
    ) -> Result<(), AllocError> {
        let mut trial = self.trial.unwrap_or_default();
        let work = slice.work as f64;
        let cost_on_tiles = self.tile_rate * slice.generations_done as f64;
        trial.work += work;
        self.tile_cost += cost_on_tiles.min(work);
        self.excess = (self.excess + work - cost_on_tiles).max(0.0);

        let is_over_allowance = |selector: &Self, blocks: f64| {
            let excess_after_jump = selector.excess - selector.tile_rate * unfinished_jump as f64;
            let round_trip = blocks * 2.0 * TRANSFER_WORK as f64;
            excess_after_jump > selector.allowance(slice.generations_left) + round_trip
        };
        if trial.work < trial.recount_at && !is_over_allowance(self, trial.blocks) {
            self.trial = Some(trial);
            return Ok(());
        }

        // A pattern that has grown would cost tiles more.
        let blocks = (tree.block_count()? as f64).max(1.0);
        if trial.blocks > 0.0 {
            self.tile_rate *= blocks / trial.blocks;
        }
        trial.blocks = blocks;
        trial.recount_at = RECOUNT_GROWTH * trial.work;
        let tiles_fit = blocks * TILE_HEADROOM * TILE_BYTES as f64 <= tree.cap as f64;
        self.trial = if tiles_fit && is_over_allowance(self, blocks) { None } else { Some(trial) };
        Ok(())
    }

    /// Starts afresh on HashLife, because tiles do not fit in memory or are too many to be worth a try.
    pub(in crate::life) fn switch_to_hash(&mut self, tree: &Tree) -> Result<(), AllocError> {
        let blocks = tree.block_count()? as f64;
        *self = Self {
            trial: Some(HashTrial { blocks, ..HashTrial::default() }),
            tile_rate: blocks * TILE_WORK as f64,
            ..Self::default()
        };
        Ok(())
    }

    /// Whether just loading the tiles would probably cost more than the whole job on HashLife. That
    /// is so when the tree consists of many copies of a few distinct 64×64 blocks.
    pub(in crate::life) fn is_too_repetitive_for_tiles(tree: &Tree) -> Result<bool, AllocError> {
        const HASH_WORK_PER_BYTE: u128 = 32;
        const NEGLIGIBLE_WORK: u128 = 1_000_000;
        let load_work = tree.block_count()?.saturating_mul(TRANSFER_WORK.into());
        Ok(load_work > HASH_WORK_PER_BYTE * tree.bytes_in_use() as u128 + NEGLIGIBLE_WORK)
    }
}
