//! The five floors: the cave that each is made from, and how much is put in it.

use cavelight_core::{CaveOptions, Cell, Preset};

/// The dragon's lair is an oval with these radii, in cells.
pub(super) const LAIR_RADII: (i32, i32) = (11, 8);

/// One of the floors of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Theme {
    /// Pools, patrols, and braziers to put out.
    Grotto,
    /// An open cavern, where moss and hanging roots are the only cover.
    Garden,
    /// Tunnels with locked doors, carts, and rock that can be dug.
    Mine,
    /// Furnaces, from which fire spreads.
    Forge,
    /// The dragon, and the way back out.
    Hoard,
}

/// How many things of each kind a floor has.
#[derive(Default)]
pub(super) struct Plan {
    pub gems: u32,
    pub gems_needed: u32,
    pub guards: u32,
    pub braziers: u32,
    pub bone_piles: u32,
    pub pools: u32,
    pub vents: u32,
    pub curtains: u32,
    pub carts: u32,
    /// Gems within the rock, besides the others.
    pub buried_gems: u32,
}

impl Theme {
    /// The floors, from the top.
    pub const ALL: [Self; 5] = [Self::Grotto, Self::Garden, Self::Mine, Self::Forge, Self::Hoard];

    /// Returns which floor it is, from 1.
    #[must_use]
    pub fn number(self) -> u32 {
        self as u32 + 1
    }

    pub(crate) fn below(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    /// How fast a fresh guard chases, in cells a second: between the thief's creeping and running.
    pub(crate) fn chase_pace(self) -> f64 {
        match self {
            Self::Grotto | Self::Mine => 3.5,
            Self::Garden => 3.9,
            Self::Forge | Self::Hoard => 4.0,
        }
    }

    pub(super) fn plan(self) -> Plan {
        let base = Plan { gems: 8, gems_needed: 5, bone_piles: 14, ..Plan::default() };
        match self {
            Self::Grotto => Plan {
                gems: 8,
                gems_needed: 6,
                guards: 3,
                braziers: 7,
                pools: 11,
                bone_piles: 8,
                ..base
            },
            Self::Garden => Plan {
                gems: 9,
                gems_needed: 6,
                guards: 13,
                pools: 3,
                vents: 20,
                curtains: 32,
                ..base
            },
            Self::Mine => Plan {
                gems: 5,
                gems_needed: 5,
                buried_gems: 3,
                guards: 4,
                braziers: 7,
                carts: 7,
                ..base
            },
            Self::Forge => Plan { guards: 5, braziers: 3, vents: 6, ..base },
            Self::Hoard => {
                Plan { gems: 3, gems_needed: 0, guards: 4, braziers: 6, bone_piles: 22, ..base }
            }
        }
    }

    /// The middle of the dragon's lair.
    pub(super) fn lair(self) -> Option<Cell> {
        (self == Self::Hoard).then_some(Cell::new(124, 30))
    }

    pub(super) fn cave_options(self) -> CaveOptions {
        let options = match self {
            Self::Grotto => Preset::Playable.options().size(94, 58).fill(0.455).min_floor(0.45),
            Self::Garden => Preset::Boulders.options().size(116, 72),
            Self::Mine => Preset::Warrens.options().size(84, 54).fill(0.5).locks(2),
            Self::Forge => Preset::River.options().size(132, 54).fill(0.53).min_floor(0.35),
            Self::Hoard => Preset::Halls.options().size(140, 60).fill(0.47).min_floor(0.4),
        };
        let options = options.passage(if self == Self::Mine { 4 } else { 3 }).loops(1.0);
        let Some(Cell { x, y }) = self.lair() else { return options };
        // A wide rectangle and a tall one, which smoothing rounds into an oval.
        let (across, down) = LAIR_RADII;
        let wide = (x - across, y - down + 3, 2 * across as u32, 2 * down as u32 - 6);
        let tall = (x - across + 4, y - down, 2 * across as u32 - 8, 2 * down as u32);
        options.pin_floor(wide).pin_floor(tall).exit((x, y))
    }
}
