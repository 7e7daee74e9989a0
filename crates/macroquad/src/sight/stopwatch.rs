//! How long each method takes on the guard's own view.

/// The cost of one method.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch {
    pub seconds: f64,
    pub corners: usize,
    /// When to measure again.
    due: f64,
}

impl Stopwatch {
    /// Times `look`, which returns its number of corners, if that is due.
    ///
    /// A browser's clock is coarse, so a quick look is repeated. A slow one is timed so seldom that
    /// it takes a hundredth of the time at most.
    pub fn measure(&mut self, clock: impl Fn() -> f64, mut look: impl FnMut() -> usize) {
        const LONG_ENOUGH: f64 = 0.002;
        const PAUSE: f64 = 0.5;
        let start = clock();
        if start < self.due {
            return;
        }
        let (mut looks, mut spent) = (0, 0.0);
        while spent < LONG_ENOUGH {
            self.corners = look();
            (looks, spent) = (looks + 1, clock() - start);
        }
        self.seconds = spent / f64::from(looks);
        self.due = start + PAUSE.max(100.0 * spent);
    }

    /// Makes the next measurement due at once.
    pub fn expire(&mut self) {
        self.due = f64::MIN;
    }
}
