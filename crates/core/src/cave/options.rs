use super::CaveError;

/// What becomes of floor that is cut off from the largest chamber.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pockets {
    /// It turns to rock, so that one connected cave remains.
    #[default]
    Fill,
    /// It stays.
    Keep,
}

/// The recipe for a [`Cave`](super::Cave), but for its seed. It is checked when it is used.
///
/// ```
/// use cavelight_core::CaveOptions;
///
/// let options = CaveOptions::classic().size(120, 80).fill(0.45);
/// assert_eq!(options.steps, 5);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CaveOptions {
    /// The number of columns, border included.
    pub width: u32,
    /// The number of rows, border included.
    pub height: u32,
    /// The chance that a cell starts as wall, 0 to 1. Useful caves lie between 0.38 and 0.56.
    pub fill: f64,
    /// How many times the noise is smoothed, up to [`CaveOptions::MAX_STEPS`].
    pub steps: u32,
    /// What becomes of cut-off floor.
    pub pockets: Pockets,
}

impl CaveOptions {
    /// The most smoothing steps.
    pub const MAX_STEPS: u32 = 1000;

    /// The textbook recipe, and the default: 72×45, fill 0.47, 5 steps, pockets filled.
    #[must_use]
    pub const fn classic() -> Self {
        Self { width: 72, height: 45, fill: 0.47, steps: 5, pockets: Pockets::Fill }
    }

    /// Sets the width and height.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { width, height, ..self }
    }

    /// Sets the chance that a cell starts as wall.
    #[must_use]
    pub fn fill(self, fill: f64) -> Self {
        Self { fill, ..self }
    }

    /// Sets the number of smoothing steps.
    #[must_use]
    pub fn steps(self, steps: u32) -> Self {
        Self { steps, ..self }
    }

    /// Sets what becomes of cut-off floor.
    #[must_use]
    pub fn pockets(self, pockets: Pockets) -> Self {
        Self { pockets, ..self }
    }

    pub(super) fn check(&self) -> Result<(), CaveError> {
        if !(0.0..=1.0).contains(&self.fill) {
            return Err(CaveError::Fill(self.fill));
        }
        if self.steps > Self::MAX_STEPS {
            return Err(CaveError::Steps(self.steps));
        }
        Ok(())
    }
}

impl Default for CaveOptions {
    fn default() -> Self {
        Self::classic()
    }
}
