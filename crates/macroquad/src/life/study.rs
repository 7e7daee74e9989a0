//! Finding out what a pattern is, a little in each frame.

use cavelight_core::{Identifier, Identity, Pattern};

const MOST_CELLS: u128 = 10_000;
const MOST_GENERATIONS: u64 = 2000;
/// Seconds to spend in a frame. The search ends if one generation takes several times that.
const BUDGET: f64 = 0.002;

#[derive(Default)]
pub struct Study {
    identifier: Option<Identifier>,
    /// `None` if the pattern is too large to study.
    pub identity: Option<Identity>,
}

impl Study {
    pub fn of(pattern: &Pattern) -> Self {
        let identifier =
            (pattern.population() <= MOST_CELLS).then(|| Identifier::new(pattern).ok()).flatten();
        Self { identity: identifier.as_ref().map(|_| Identity::Unsettled { after: 0 }), identifier }
    }

    pub fn work(&mut self, clock: fn() -> f64) {
        let (start, mut steps) = (clock(), 0);
        while let Some(identifier) = self.identifier.as_mut().filter(|_| clock() - start < BUDGET) {
            let found = identifier.step().ok();
            (self.identity, steps) = (found.or(self.identity), steps + 1);
            let is_slow = |after| steps == 1 && after > 100 && clock() - start > 10.0 * BUDGET;
            if !matches!(found, Some(Identity::Unsettled { after }) if after < MOST_GENERATIONS && !is_slow(after))
            {
                self.identifier = None;
            }
        }
    }
}
