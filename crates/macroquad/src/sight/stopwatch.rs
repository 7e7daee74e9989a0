//! A small benchmark that times a visibility algorithm now and then, for display in the Sight scene.

/// The latest measurement of one algorithm: seconds per call, and the corners in its polygon.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch {
    pub seconds: f64,
    pub corners: usize,
    /// When to measure again.
    due: f64,
}

impl Stopwatch {
    /// Times `find_view`, which returns its number of corners, if that is due.
    ///
    /// A browser's clock is coarse, so a quick call is repeated. A slow one is timed so seldom that
    /// it takes a hundredth of the time at most.
    pub fn measure_if_due(
        &mut self,
        clock: impl Fn() -> f64,
        mut find_view: impl FnMut() -> usize,
    ) {
        const LONG_ENOUGH: f64 = 0.002;
        const MIN_PAUSE: f64 = 0.5;
        const PAUSE_PER_TIME_SPENT: f64 = 100.0;
        let start = clock();
        if start < self.due {
            return;
        }
        let mut repeats = 0;
        let mut spent = 0.0;
        while spent < LONG_ENOUGH {
            self.corners = find_view();
            repeats += 1;
            spent = clock() - start;
        }
        self.seconds = spent / f64::from(repeats);
        self.due = start + MIN_PAUSE.max(PAUSE_PER_TIME_SPENT * spent);
    }

    /// Makes the next measurement due at once.
    pub fn expire(&mut self) {
        self.due = f64::MIN;
    }
}
