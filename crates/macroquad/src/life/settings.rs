//! What can be chosen in the Life scene.

use std::ops::RangeInclusive;

use cavelight_core::{NamedPattern, Rule};

use super::boards::Surface;

pub const RATES: RangeInclusive<u32> = 1..=240;
pub const LEAPS: RangeInclusive<u32> = 0..=48;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The library pattern that the universe started from, until it is edited.
    pub pattern: Option<&'static NamedPattern>,
    /// Generations a second, unless `leap` is above 0.
    pub rate: u32,
    /// 2^this generations a frame.
    pub leap: u32,
    /// `None` leaves the first board with dead edges, and a pattern on the plane.
    pub surface: Option<Surface>,
    pub rule: Rule,
    pub forecast: bool,
    pub follow: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            pattern: None,
            rate: 1,
            leap: 0,
            surface: None,
            rule: Rule::LIFE,
            forecast: false,
            follow: false,
        }
    }
}
