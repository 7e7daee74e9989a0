//! The settings of the Sight scene, a demo of what a guard can see, and their ranges.

use std::ops::RangeInclusive;

/// Fields of view, in degrees.
pub const FOVS: RangeInclusive<u32> = 30..=360;
/// How far the guard can see, in the courtyard map's units. The maximum means unlimited.
pub const RANGES: RangeInclusive<u32> = 20..=300;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Whether the rays are drawn.
    pub rays: bool,
    /// The field of view, in degrees.
    pub fov: u32,
    /// Whether walls stop the light.
    pub shadows: bool,
    /// Whether the guard's view is found by the exact method, rather than by rays.
    pub exact: bool,
    pub range: u32,
    /// Whether the map is the cave, rather than the courtyard.
    pub cave: bool,
    /// Whether the lamps' shadows are soft.
    pub soft: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rays: true,
            fov: *FOVS.end(),
            shadows: true,
            exact: false,
            range: *RANGES.end(),
            cave: false,
            soft: true,
        }
    }
}

impl Settings {
    pub fn is_range_limited(&self) -> bool {
        self.range < *RANGES.end()
    }
}
