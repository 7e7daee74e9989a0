//! How guards and the dragon get about: along the core's shortest paths, turning as they go.

use std::f64::consts::TAU;

use cavelight_core::{Collider, PathQuery, Pathfinder, Point, Scene};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::Rng;

use crate::{IN_RANGE, TICK};

/// The radius of the thief and of a guard, in cells.
pub(crate) const BODY_RADIUS: f64 = 0.33;

/// What stops bodies and sound on a floor, which is its rock, doors and carts, and the ways among it.
pub(crate) struct Ways {
    pub scene: Scene,
    finder: Pathfinder,
}

impl Ways {
    pub fn new(scene: Scene) -> Self {
        Self { finder: Pathfinder::new(&scene).expect(IN_RANGE), scene }
    }

    /// The shortest route for a body. It is empty if there is none.
    pub fn route(&mut self, from: Point, to: Point, radius: f64) -> Route {
        let query = PathQuery::new(from, to).radius(radius);
        let path = self.finder.path(&self.scene, &query).expect(IN_RANGE);
        Route { corners: path.points().iter().skip(1).rev().copied().collect() }
    }

    /// Where a body ends up after `motion`. With none, that is the nearest place where it fits.
    pub fn slide(&self, from: Point, motion: Point, radius: f64) -> Point {
        self.scene.slide(&Collider::new(from, radius), motion).expect(IN_RANGE).center()
    }

    /// Whether a noise that carries `loudness` cells gets round the rock from one point to the other.
    pub fn carries(&mut self, from: Point, to: Point, loudness: f64) -> bool {
        if from.distance(to) > loudness {
            return false;
        }
        let path = self.finder.path(&self.scene, &PathQuery::new(from, to)).expect(IN_RANGE);
        path.length().is_some_and(|length| length <= loudness)
    }
}

/// What is left of a way to walk.
#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    /// The next is last.
    pub corners: Vec<Point>,
}

impl Route {
    pub fn is_done(&self) -> bool {
        self.corners.is_empty()
    }

    /// Goes `distance` along it from `at`, and returns the point reached.
    pub fn advance(&mut self, mut at: Point, mut distance: f64) -> Point {
        while let Some(&corner) = self.corners.last() {
            let leg = at.distance(corner);
            if leg > distance {
                return at.move_towards(corner, distance);
            }
            distance -= leg;
            at = corner;
            self.corners.pop();
        }
        at
    }
}

/// A unit vector in any direction.
pub(crate) fn random_direction(rng: &mut SplitMix64) -> Point {
    Point::from_angle(TAU * rng.next_u64() as f64 / u64::MAX as f64)
}

/// Returns `facing` after one step of turning toward `direction`, at `speed` radians a second.
pub(crate) fn turned(facing: f64, direction: Point, speed: f64) -> f64 {
    if direction == Point::ZERO {
        return facing;
    }
    let turn = Point::from_angle(facing).angle_to(direction);
    facing + turn.clamp(-speed * TICK, speed * TICK)
}
