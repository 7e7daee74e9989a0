//! The cave options that are enums, with their names for parsing: [`Preset`], [`Pockets`] (what to do
//! with disconnected floor) and [`Spot`] (the kind of cell that an item may be put on).

use core::str::FromStr;

use super::spec::choose;
use super::{CaveError, CaveOptions};

/// Gives an enum its names: `ALL`, `NAMES`, `name`, and `FromStr` in any letter case. `option` is
/// the option that a parse error names.
macro_rules! named {
    ($type:ident for $option:literal { $($variant:ident = $name:literal,)+ }) => {
        impl $type {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            /// The name of each of [`Self::ALL`].
            pub const NAMES: &[&str] = &[$($name),+];

            /// Its name in files and flags. It parses from that in any letter case.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl FromStr for $type {
            type Err = CaveError;

            fn from_str(text: &str) -> Result<Self, CaveError> {
                Ok(Self::ALL[choose($option, Self::NAMES, text)?])
            }
        }
    };
}

/// A named set of [`CaveOptions`] to start from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// [`CaveOptions::classic`].
    #[default]
    Classic,
    /// [`CaveOptions::playable`].
    Playable,
}

named!(Preset for "preset" {
    Classic = "classic",
    Playable = "playable",
});

impl Preset {
    /// Returns its options.
    #[must_use]
    pub fn options(self) -> CaveOptions {
        match self {
            Self::Classic => CaveOptions::classic(),
            Self::Playable => CaveOptions::playable(),
        }
    }

    /// One line that says what it makes.
    #[must_use]
    pub const fn help(self) -> &'static str {
        match self {
            Self::Classic => "Noise, smoothed, with only the largest chamber kept",
            Self::Playable => "A level in which a 2×2 body can go everywhere",
        }
    }
}

/// What becomes of floor that is cut off from the largest chamber.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pockets {
    /// It turns to rock, so that one connected cave remains.
    #[default]
    Fill,
    /// It stays.
    Keep,
    /// Short, winding tunnels join it all into one cave.
    Tunnel,
}

named!(Pockets for "pockets" {
    Fill = "fill",
    Tunnel = "tunnel",
    Keep = "keep",
});

/// A kind of floor cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spot {
    /// Any floor.
    #[default]
    Any,
    /// All eight neighbours are floor.
    Open,
    /// Rock shares a side with it.
    ByWall,
    /// Rock is directly above it.
    UnderRock,
    /// The tip of a blind alley. Let n be twice the passage width plus 4. No cell within n steps is
    /// the exit or is farther from the entrance, and the cells exactly n steps away span at most n/2.
    DeadEnd,
}

named!(Spot for "spot" {
    Any = "any",
    Open = "open",
    ByWall = "by-wall",
    UnderRock = "under-rock",
    DeadEnd = "dead-end",
});
