//! The thief, who is the player's character. With the lantern open the thief runs, and is seen from
//! afar. With it shuttered the thief can only creep, and may tread on what lies in the dark.

use cavelight_core::{Eye, Point};

use crate::{Tool, Tools};

// In cells a second.
const RUNNING_PACE: f64 = 4.3;
const CREEPING_PACE: f64 = 2.5;
const OWL_PACE: f64 = 3.0;

// How far the thief makes out the ground with no light, in cells.
const NIGHT_SIGHT: f64 = 4.5;
const OWL_SIGHT: f64 = 7.5;

/// How well the thief is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    /// In the light of the lantern or of the cave: guards notice from afar.
    Lit,
    /// In the dark: guards notice only in the light of their torches.
    Dark,
    /// In the dark and keeping still: the same, but only from close by.
    Still,
    /// In the dark and in moss: guards notice only at arm's length.
    Moss,
}

/// The player's character.
#[derive(Clone, Copy, Debug)]
pub struct Thief {
    /// The position, in cells.
    pub at: Point,
    /// The direction last walked in, as a unit vector.
    pub heading: Point,
    /// Whether the thief is walking that way.
    pub is_walking: bool,
    /// How many cells the thief has walked.
    pub walked: f64,
    /// Whether the lantern is open, rather than shuttered.
    pub is_lantern_open: bool,
    /// How well the thief is hidden.
    pub cover: Cover,
    /// For how many more seconds nothing notices or harms the thief.
    pub grace: f64,
    /// How near the thief is to burning, from 0 to 1.
    pub heat: f64,
    /// How far a swing of the pick has come, from 0 to 1.
    pub swing: Option<f64>,
    /// The tools that have been chosen.
    pub tools: Tools,
}

impl Thief {
    /// The thief sees whatever is lit from this many cells away.
    pub const SIGHT_RANGE: f64 = 22.0;
    /// How far the open lantern lights, in cells.
    pub const LANTERN_RANGE: f64 = 10.0;

    pub(crate) fn new(at: Point) -> Self {
        Self {
            at,
            heading: Point::Y,
            is_walking: false,
            walked: 0.0,
            is_lantern_open: true,
            cover: Cover::Lit,
            grace: 0.0,
            heat: 0.0,
            swing: None,
            tools: Tools::default(),
        }
    }

    /// Returns how far the thief makes out the ground, by the lantern or without it.
    #[must_use]
    pub fn light_range(&self) -> f64 {
        if self.is_lantern_open {
            Self::LANTERN_RANGE
        } else if self.tools.has(Tool::Owl) {
            OWL_SIGHT
        } else {
            NIGHT_SIGHT
        }
    }

    pub(crate) fn pace(&self) -> f64 {
        if self.is_lantern_open {
            RUNNING_PACE
        } else if self.tools.has(Tool::Owl) {
            OWL_PACE
        } else {
            CREEPING_PACE
        }
    }

    pub(crate) fn lantern(&self) -> Option<Eye> {
        self.is_lantern_open.then(|| Eye::at(self.at).range(Self::LANTERN_RANGE))
    }

    pub(crate) fn can_be_noticed(&self) -> bool {
        self.grace <= 0.0
    }
}
