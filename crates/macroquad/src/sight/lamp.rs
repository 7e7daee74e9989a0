//! Coloured lamps, and the wandering that they and the cave's guard do.

use std::f64::consts::TAU;

use cavelight_core::{Eye, Point, Scene, View};

use super::yard::Yard;
use crate::dice::Dice;
use crate::scene::TICK;

/// How much room a lamp or a wanderer takes, in cells of the cave.
pub const BODY: f64 = 0.4;
/// A soft shadow is the sum of the hard ones from this many points round the flame.
const SOFT_SAMPLES: usize = 12;
/// The cave's lamps are small and many, and need fewer.
const CAVE_SAMPLES: usize = 4;

/// Something that roams the cave.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wander {
    /// Radians a second.
    turning: f64,
}

impl Wander {
    /// Drifts on, turning away from whatever is just ahead.
    pub fn tick(&mut self, yard: &Yard, position: &mut Point, heading: &mut f64, dice: &mut Dice) {
        const SPEED: f64 = 4.0;
        const FORESIGHT: f64 = 1.6;
        const SHARP_TURN: f64 = 5.0;
        let way = Point::from_angle(*heading);
        let next = *position + way * SPEED * TICK;
        let fits = yard.fits(next, BODY);
        self.turning = if fits && yard.fits(*position + way * FORESIGHT, BODY) {
            self.turning * 0.96 + dice.swing() * 0.4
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
    /// As of the last [`Lamp::shine`]. They share the lamp's brightness.
    pub views: Vec<View>,
    heading: f64,
    wander: Wander,
}

impl Lamp {
    pub fn new(yard: &Yard, near: Point, hue: usize, dice: &mut Dice) -> Self {
        let range = if yard.is_cave() { 10.0 } else { 110.0 };
        Self {
            position: yard.nearest_fit(near, BODY),
            range,
            hue,
            heading: dice.swing() * TAU,
            ..Self::default()
        }
    }

    pub fn tick(&mut self, yard: &Yard, dice: &mut Dice) {
        self.wander.tick(yard, &mut self.position, &mut self.heading, dice);
    }

    pub fn shine(&mut self, yard: &Yard, scene: &Scene, soft: bool) {
        let (samples, flame) =
            if yard.is_cave() { (CAVE_SAMPLES, 0.3) } else { (SOFT_SAMPLES, 1.8) };
        self.views.resize_with(if soft { samples } else { 1 }, View::default);
        for (index, view) in self.views.iter_mut().enumerate() {
            let beside = self.position
                + Point::from_angle(TAU * (index as f64 + 0.3) / samples as f64) * flame;
            // Part of a flame that pokes through a wall must not light the far side.
            let at = if soft && scene.line_of_sight(self.position, beside) {
                beside
            } else {
                self.position
            };
            // The light has faded by the range, so a rough circle will do.
            scene
                .view_into(&Eye::at(at).range(self.range).tolerance(0.02), view)
                .expect("the lamp is on the map");
        }
    }
}
