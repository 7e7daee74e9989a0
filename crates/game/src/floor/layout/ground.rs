//! Lays on a floor the ground that is noisy to cross: water and bones.

use cavelight_core::Grid;

use super::Site;
use crate::floor::cells_around;
use crate::floor::theme::Plan;
use crate::route::random_direction;
use crate::{Brazier, IN_RANGE};

/// A pool is two discs of this radius, and as far apart.
const POOL_RADIUS: f64 = 2.6;
/// A brazier in a pool has an island of this radius.
const ISLAND_RADIUS: f64 = 1.6;
const BONE_PILE_RADIUS: f64 = 1.5;
/// The share of a pile's cells that have bones.
const BONE_SHARE: f64 = 0.6;

impl Site {
    pub(super) fn water(&mut self, plan: &Plan, braziers: &[Brazier]) -> Grid {
        let mut water = self.blank();
        for pool in self.features(plan.pools, false) {
            let beside = pool.center() + random_direction(&mut self.rng) * POOL_RADIUS;
            for cell in
                [pool.center(), beside].into_iter().flat_map(|at| cells_around(at, POOL_RADIUS))
            {
                water.set(cell, true);
            }
        }
        for cell in braziers.iter().flat_map(|brazier| cells_around(brazier.at, ISLAND_RADIUS)) {
            water.set(cell, false);
        }
        water
    }

    pub(super) fn bones(&mut self, plan: &Plan, water: &Grid) -> Grid {
        let mut bones = self.blank();
        for pile in self.features(plan.bone_piles, false) {
            for cell in cells_around(pile.center(), BONE_PILE_RADIUS) {
                bones.set(cell, true);
            }
        }
        bones.and(&self.noise(BONE_SHARE)).expect(IN_RANGE);
        bones.and_not(self.cave.walls()).expect(IN_RANGE);
        bones.and_not(water).expect(IN_RANGE);
        bones
    }
}
