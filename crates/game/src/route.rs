//! How guards and the dragon get about: along the core's shortest paths, turning as they go.

use cavelight_core::{PathQuery, Pathfinder, Point, Scene};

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

/// Returns `facing` after one step of turning toward `direction`, at `speed` radians a second.
pub(crate) fn turned(facing: f64, direction: Point, speed: f64) -> f64 {
    if direction == Point::ZERO {
        return facing;
    }
    let turn = Point::from_angle(facing).angle_to(direction);
    facing + turn.clamp(-speed * TICK, speed * TICK)
}
