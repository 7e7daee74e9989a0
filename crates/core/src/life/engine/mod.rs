//! The algorithms that simulate Life: sparse 64×64 tiles and HashLife for the unbounded plane, a
//! selector that switches between those two, and a runner for bounded boards. [`Engine`] is the
//! user's choice.

mod board;
mod budget;
mod hash;
mod kernel;
mod selector;
mod tiles;

pub(super) use board::BoardRunner;
pub(super) use budget::Budget;
pub(super) use hash::HashLife;
pub(super) use kernel::Kernel;
pub(super) use selector::{EngineSelector, SliceReport};
pub(super) use tiles::Tiles;

/// How a [`Universe`](super::Universe) runs the plane. The results are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "algorithm")]
pub enum Engine {
    /// Whichever of the others is doing less work, checked as it goes.
    #[default]
    Auto,
    /// Bit-sliced 64×64 tiles, which are skipped while still or of period 2: best for chaotic patterns.
    #[doc(alias = "QuickLife")]
    Tiles,
    /// HashLife: best for patterns that repeat in space or time.
    #[doc(alias = "HashLife")]
    Hash,
}

impl Engine {
    /// Every choice. New ones are added at the end, so an index here can stand for an engine.
    pub const ALL: &[Self] = &[Self::Auto, Self::Tiles, Self::Hash];

    /// Returns its name in flags and options: `auto`, `tiles` or `hash`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Tiles => "tiles",
            Self::Hash => "hash",
        }
    }

    /// Returns the engine of this name, in any letter case.
    #[must_use]
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|engine| engine.name().eq_ignore_ascii_case(name))
    }
}
