//! The two ways to run the plane, and the choice between them.
//!
//! Both count their work in one unit, which is about a nanosecond on a desktop processor.

mod auto;
mod hash;
mod kernel;
mod tiles;

pub(super) use auto::Judge;
pub(super) use hash::HashLife;
pub(super) use kernel::Kernel;
pub(super) use tiles::Tiles;

/// How a [`Universe`](super::Universe) runs the plane. The results are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever of the others is doing less work, checked as it goes.
    #[default]
    Auto,
    /// Bit-sliced tiles that sleep while still or of period 2: best for chaos.
    Tiles,
    /// HashLife: best for patterns that repeat in space or time.
    Hash,
}

impl Engine {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Auto, Self::Tiles, Self::Hash];

    /// What flags and options call it: `auto`, `tiles` or `hash`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Tiles => "tiles",
            Self::Hash => "hash",
        }
    }
}
