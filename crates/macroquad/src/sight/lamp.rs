//! The coloured lamps of the Sight scene (the visibility demo): their soft shadows, made by adding up
//! several visibility polygons, and the random walk that they and the guard take on the cave map.

use std::f64::consts::TAU;

use cavelight_core::{Eye, Point, Scene, View};

use super::map::Map;
use crate::random::Random;
use crate::scene::TICK;

/// The collision radius of a lamp, or of the guard in the cave, in cells.
pub const RADIUS: f64 = 0.4;
/// A soft shadow is the sum of the hard ones from this many points round the flame.
const SOFT_SAMPLES: usize = 12;
/// The cave's lamps are small and many, and need fewer.
const CAVE_SAMPLES: usize = 4;
/// The points are turned by this share of the angle between two, so that none lies along a wall.
const SAMPLE_PHASE: f64 = 0.3;
/// The tolerance for approximating the light's circular rim. It can be coarse, as the rim is dark.
const RIM_TOLERANCE: f64 = 0.02;

// In each map's own units.
const RANGE: f64 = 110.0;
const CAVE_RANGE: f64 = 10.0;
const FLAME_RADIUS: f64 = 1.8;
const CAVE_FLAME_RADIUS: f64 = 0.3;

/// A random walk through the cave.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wander {
    /// Radians a second.
    turning: f64,
}

impl Wander {
    /// Drifts on, turning away from whatever is just ahead.
    pub fn tick(
        &mut self,
        map: &Map,
        position: &mut Point,
        heading: &mut f64,
        random: &mut Random,
    ) {
        /// Cells a second.
        const SPEED: f64 = 4.0;
        const LOOKAHEAD: f64 = 1.6;
        const SHARP_TURN: f64 = 5.0;
        /// In the open, each tick keeps this share of its turning, and adds up to this much at random.
        const STEADINESS: f64 = 0.96;
        const JITTER: f64 = 0.4;
        let direction = Point::from_angle(*heading);
        let next = *position + direction * SPEED * TICK;
        let fits = map.fits(next, RADIUS);
        self.turning = if fits && map.fits(*position + direction * LOOKAHEAD, RADIUS) {
            self.turning * STEADINESS + random.signed_unit() * JITTER
        } else {
            SHARP_TURN.copysign(self.turning)
        };
        *heading = (*heading + self.turning * TICK) % TAU;
        if fits {
            *position = next;
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Lamp {
    pub position: Point,
    pub range: f64,
    /// Which of the palette's lamp colours it has.
    pub hue: usize,
    /// The visibility polygon of each sample point, as of the last [`Lamp::update_views`]. The lamp's
    /// brightness is divided among them.
    pub views: Vec<View>,
    heading: f64,
    wander: Wander,
}

impl Lamp {
    pub fn new(map: &Map, near: Point, hue: usize, random: &mut Random) -> Self {
        let range = if map.is_cave() { CAVE_RANGE } else { RANGE };
        Self {
            position: map.nearest_fit(near, RADIUS),
            range,
            hue,
            heading: random.signed_unit() * TAU,
            ..Self::default()
        }
    }

    pub fn tick(&mut self, map: &Map, random: &mut Random) {
        self.wander.tick(map, &mut self.position, &mut self.heading, random);
    }

    pub fn update_views(&mut self, map: &Map, scene: &Scene, is_soft: bool) {
        let samples = if map.is_cave() { CAVE_SAMPLES } else { SOFT_SAMPLES };
        let flame_radius = if map.is_cave() { CAVE_FLAME_RADIUS } else { FLAME_RADIUS };
        self.views.resize_with(if is_soft { samples } else { 1 }, View::default);
        for (index, view) in self.views.iter_mut().enumerate() {
            let angle = TAU * (index as f64 + SAMPLE_PHASE) / samples as f64;
            let sample = self.position + Point::from_angle(angle) * flame_radius;
            // Part of a flame that pokes through a wall must not light the far side.
            let uses_sample = is_soft && scene.line_of_sight(self.position, sample);
            let at = if uses_sample { sample } else { self.position };
            let eye = Eye::at(at).range(self.range).tolerance(RIM_TOLERANCE);
            scene.view_into(&eye, view).expect("the lamp is on the map");
        }
    }
}
