//! The guard's patrol: a figure of eight, with detours round whatever is in the way.

use std::f64::consts::{PI, TAU};

use cavelight_core::{Point, Segment};

use super::yard::Yard;
use crate::scene::TICK;

pub const RADIUS: f64 = 3.5;
/// Seconds for one lap.
const LAP_TIME: f64 = 14.0;
/// How far ahead on the route, in ticks, the guard notices a block and rejoins after one.
const FORESIGHT: usize = 30;
/// The share of the way to its direction of travel that the heading turns in a second.
const TURN_RATE: f64 = 9.0;
/// Ticks between tries when the guard is shut in.
const PATIENCE: u32 = 30;

/// The figure of eight, bent to clear the blocks where they first stand.
#[rustfmt::skip]
const WAYPOINTS: [(f64, f64); 27] = [
    (193.0, 45.0), (190.0, 75.0), (181.0, 93.0), (155.0, 99.0), (137.0, 116.0), (126.0, 140.0),
    (112.0, 154.0), (75.0, 151.0), (45.0, 144.0), (30.0, 128.0), (32.0, 95.0), (36.0, 60.0),
    (44.0, 31.0), (62.0, 27.0), (86.0, 32.0), (98.0, 60.0), (106.0, 90.0), (117.0, 108.0),
    (140.0, 113.0), (168.0, 130.0), (200.0, 150.0), (232.0, 148.0), (248.0, 122.0), (247.0, 92.0),
    (230.0, 70.0), (222.0, 50.0), (208.0, 32.0),
];

/// The guard's place at each tick of a lap: a Catmull-Rom curve, walked at an even pace.
fn route() -> Vec<Point> {
    const PIECES: usize = 32;
    let waypoint = |index: usize| Point::from(WAYPOINTS[index % WAYPOINTS.len()]);
    let curve: Vec<_> = (0..WAYPOINTS.len() * PIECES)
        .map(|sample| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|ahead| waypoint(sample / PIECES + ahead));
            let t = (sample % PIECES) as f64 / PIECES as f64;
            b + ((c - a) + ((a * 2.0 - b * 5.0 + c * 4.0 - d) + ((b - c) * 3.0 + d - a) * t) * t)
                * t
                / 2.0
        })
        .collect();
    let stride = Segment::ring(&curve).map(|s| s.a.distance(s.b)).sum::<f64>() * TICK / LAP_TIME;
    let (mut route, mut walked) = (Vec::new(), 0.0);
    for Segment { a, b } in Segment::ring(&curve) {
        let length = a.distance(b);
        while (route.len() as f64 + 0.5) * stride < walked + length {
            route.push(a.lerp(b, ((route.len() as f64 + 0.5) * stride - walked) / length));
        }
        walked += length;
    }
    route
}

pub struct Guard {
    pub position: Point,
    pub heading: f64,
    route: Vec<Point>,
    /// The place on the route where the guard is, or where its detour ends.
    progress: usize,
    /// The corners still to pass, last first.
    detour: Vec<Point>,
    waiting: u32,
}

impl Guard {
    pub fn new() -> Self {
        let route = route();
        let heading = (route[1] - route[0]).angle();
        Self { position: route[0], heading, route, progress: 0, detour: Vec::new(), waiting: 0 }
    }

    /// Puts the guard as near to `point` as it fits. It will walk back to its route from there.
    pub fn place(&mut self, yard: &Yard, point: Point) {
        self.position = yard.nearest_fit(point, RADIUS);
        let distance = |index: usize| self.route[index].distance(self.position);
        self.progress =
            (0..self.route.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        self.detour.clear();
    }

    pub fn turn_toward(&mut self, direction: Point, share: f64) {
        if direction.length() > 1e-6 {
            self.heading += ((direction.angle() - self.heading + PI).rem_euclid(TAU) - PI) * share;
        }
    }

    pub fn tick(&mut self, yard: &Yard) {
        let from = self.position;
        let fits = |ticks| yard.fits(self.ahead(ticks), RADIUS);
        if self.detour.is_empty() && from == self.ahead(0) && fits(1) && fits(FORESIGHT / 2) {
            self.position = self.ahead(1);
            self.progress = (self.progress + 1) % self.route.len();
        } else if let Some(&corner) = self.detour.last() {
            let stride = self.route[0].distance(self.route[1]);
            let arrives = from.distance(corner) <= stride;
            let next =
                if arrives { corner } else { from.lerp(corner, stride / from.distance(corner)) };
            if yard.passes(from, corner, RADIUS) {
                self.position = next;
                self.detour.truncate(self.detour.len() - usize::from(arrives));
            } else {
                self.progress = (self.progress + self.route.len() - FORESIGHT) % self.route.len();
                self.detour.clear();
            }
        } else if self.waiting > 0 {
            self.waiting -= 1;
        } else {
            self.plan(yard);
        }
        self.turn_toward(self.position - from, TURN_RATE * TICK);
    }

    fn ahead(&self, ticks: usize) -> Point {
        self.route[(self.progress + ticks) % self.route.len()]
    }

    /// Finds the shortest way to the first point ahead on the route that can be reached, by
    /// Dijkstra's algorithm over the places just off each corner.
    fn plan(&mut self, yard: &Yard) {
        const BERTH: f64 = RADIUS + 0.6;
        let beside = |end: Point| {
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|d| end + Point::from(d) * BERTH)
        };
        let mut open: Vec<Stop> = Vec::new();
        for at in yard.corners().flat_map(beside) {
            if yard.fits(at, RADIUS) && open.iter().all(|stop| stop.at != at) {
                open.push(Stop { at, cost: f64::INFINITY, from: None });
            }
        }
        open.push(Stop { at: self.position, cost: 0.0, from: None });
        let mut reached: Vec<Stop> = Vec::new();
        while let Some(index) = (0..open.len())
            .filter(|&i| open[i].cost.is_finite())
            .min_by(|&a, &b| open[a].cost.total_cmp(&open[b].cost))
        {
            let stop = open.swap_remove(index);
            for next in &mut open {
                if stop.cost_to(next.at) < next.cost && yard.passes(stop.at, next.at, RADIUS) {
                    (next.cost, next.from) = (stop.cost_to(next.at), Some(reached.len()));
                }
            }
            reached.push(stop);
        }

        for ticks in (FORESIGHT..self.route.len()).step_by(FORESIGHT / 2) {
            let goal = self.ahead(ticks);
            let ways = reached.iter().filter(|stop| yard.passes(stop.at, goal, RADIUS));
            if let Some(last) = ways.min_by(|a, b| a.cost_to(goal).total_cmp(&b.cost_to(goal))) {
                let way = std::iter::successors(Some(last), |stop| Some(&reached[stop.from?]));
                self.detour = [goal]
                    .into_iter()
                    .chain(way.filter(|stop| stop.from.is_some()).map(|stop| stop.at))
                    .collect();
                self.progress = (self.progress + ticks) % self.route.len();
                return;
            }
        }
        self.waiting = PATIENCE;
    }
}

/// A place on a possible detour.
struct Stop {
    at: Point,
    cost: f64,
    from: Option<usize>,
}

impl Stop {
    fn cost_to(&self, point: Point) -> f64 {
        self.cost + self.at.distance(point)
    }
}
