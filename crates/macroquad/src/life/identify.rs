//! Classifies a Life pattern as a still life, oscillator, spaceship and so on. The search is spread
//! over frames, with a time budget for each.

use cavelight_core::{Identifier, Identity, Pattern};

const MAX_CELLS: u128 = 10_000;
const MAX_GENERATIONS: u64 = 2000;
/// Seconds to spend in a frame.
const FRAME_BUDGET: f64 = 0.002;
/// Past this many generations, the search gives up if one takes over `SLOW_GENERATION` seconds.
const MIN_GENERATIONS: u64 = 100;
const SLOW_GENERATION: f64 = 10.0 * FRAME_BUDGET;

#[derive(Default)]
pub struct Identification {
    /// `None` once the search has ended.
    identifier: Option<Identifier>,
    /// What is known so far, or `None` if the pattern is too large to identify.
    pub identity: Option<Identity>,
}

impl Identification {
    pub fn of(pattern: &Pattern) -> Self {
        if pattern.population() <= MAX_CELLS
            && let Ok(identifier) = Identifier::new(pattern)
        {
            Self { identifier: Some(identifier), identity: Some(Identity::Unsettled { after: 0 }) }
        } else {
            Self::default()
        }
    }

    /// Does one frame's share of the search.
    pub fn work(&mut self, clock: fn() -> f64) {
        let start = clock();
        let mut is_first_step = true;
        while clock() - start < FRAME_BUDGET
            && let Some(identifier) = &mut self.identifier
        {
            let Ok(identity) = identifier.step() else {
                self.identifier = None;
                return;
            };
            self.identity = Some(identity);
            let is_slow = is_first_step && clock() - start > SLOW_GENERATION;
            let limit = if is_slow { MIN_GENERATIONS + 1 } else { MAX_GENERATIONS };
            if !matches!(identity, Identity::Unsettled { after } if after < limit) {
                self.identifier = None;
            }
            is_first_step = false;
        }
    }
}
