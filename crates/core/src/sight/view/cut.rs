//! Cutting loose walls into a view.
//!
//! A window is split at their ends until each one spans it or misses it. What is left of it is
//! convex, so the points at which walls cross are never needed to decide anything.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Barrier, Wedge, Wedges, Window};
use crate::geometry::{Point, Segment, orient};
use crate::sight::angles::{AXES, facing, far_along};
use crate::sight::{Scene, WallId};

/// How a wall that faces the eye lies across a window.
#[derive(PartialEq)]
enum Cover {
    Misses,
    Spans,
    /// This end is strictly inside.
    Ends(Point),
}

impl Window {
    fn holds(self, eye: Point, point: Point) -> bool {
        orient(eye, self.low, point) > 0.0 && orient(eye, self.high, point) < 0.0
    }

    fn cover(self, eye: Point, wall: Segment) -> Cover {
        if orient(eye, self.low, wall.a) > 0.0 {
            if orient(eye, self.high, wall.a) < 0.0 { Cover::Ends(wall.a) } else { Cover::Misses }
        } else if orient(eye, self.low, wall.b) <= 0.0 {
            Cover::Misses
        } else if orient(eye, self.high, wall.b) < 0.0 {
            Cover::Ends(wall.b)
        } else {
            Cover::Spans
        }
    }

    /// A direction about which the crossings of these spanning walls are spread, from a sample.
    /// Splitting there changes no answer, so it need not be exact.
    fn among_crossings(self, eye: Point, walls: &[Barrier], luck: usize) -> Point {
        const SAMPLES: usize = 8;
        let sample = |index: usize| {
            let wall = walls[(luck + index * walls.len() / (2 * SAMPLES)) % walls.len()];
            self.nearness(eye, wall.segment).map(|nearness| nearness.least)
        };
        let mut sum = Point::default();
        for index in 0..SAMPLES {
            let (a, b) = (sample(index), sample(index + SAMPLES));
            let (at_low, at_high) = (a[0] - b[0], a[1] - b[1]);
            // Where the two are equally near, or the middle if they do not cross here.
            let weights = if at_low * at_high < 0.0 {
                [at_high.abs(), at_low.abs()]
            } else {
                [self.high, self.low].map(|way| eye.distance(way))
            };
            let way = (self.low - eye) * weights[0] + (self.high - eye) * weights[1];
            sum = sum + way / way.length();
        }
        far_along(eye, sum / sum.length())
    }

    /// Bounds on the nearness of a wall's line at the window's two edges.
    fn nearness(self, eye: Point, wall: Segment) -> [Nearness; 2] {
        let cross = |a: Point, b: Point| {
            let error = 8.0 * f64::EPSILON * ((a.x * b.y).abs() + (a.y * b.x).abs());
            (a.cross(b) - error, a.cross(b) + error)
        };
        let along = wall.b - wall.a;
        let (thinnest, thickest) = cross(wall.a - eye, along);
        [self.low, self.high].map(|way| {
            let (low, high) = cross(way - eye, along);
            Nearness {
                least: low / thickest,
                most: if thinnest > 0.0 { high.max(0.0) / thinnest } else { f64::INFINITY },
            }
        })
    }
}

/// Bounds on the inverse of the distance along a ray. Across a window it changes linearly, so a
/// line that is nearer at both edges is nearer throughout. Being unsure only keeps a wall longer.
#[derive(Clone, Copy)]
struct Nearness {
    least: f64,
    most: f64,
}

fn surely_nearer(a: [Nearness; 2], b: [Nearness; 2]) -> bool {
    a[0].least > b[0].most && a[1].least > b[1].most
}

/// With more walls than this in a window, it is split so as to halve them.
const CROWD: usize = if cfg!(fuzzing) { 2 } else { 32 };
/// Walls that lie along one another, or meet at a point, are never parted by splitting.
const MOST_STALLS: u32 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Cutter {
    /// The loose walls met on the way to the present triangle.
    met: Vec<Barrier>,
    /// For each wall of the scene, where in `met` it is if it is there.
    places: Vec<u32>,
    /// Windows still to be cut, each with the part of `pool` that may cross it, and how many splits
    /// on the way to it have hidden almost nothing.
    stack: Vec<(Window, Range<usize>, u32)>,
    pool: Vec<Barrier>,
}

impl Cutter {
    pub(super) fn start(&mut self, scene: &Scene) {
        self.met.clear();
        self.places.resize(scene.walls.slots.len().max(self.places.len()), 0);
    }

    #[inline]
    pub(super) fn met(&self) -> u32 {
        self.met.len() as u32
    }

    pub(super) fn forget_after(&mut self, met: u32) {
        self.met.truncate(met as usize);
    }

    /// Notes the walls of the triangle of `edge` that cross the window.
    #[inline]
    pub(super) fn gather(&mut self, scene: &Scene, eye: Point, window: Window, edge: u32) {
        for &id @ WallId(mark) in scene.index.loose.in_triangle(scene.index.mesh.triangle(edge)) {
            let place = &mut self.places[id.index()];
            if self.met.get(*place as usize).is_none_or(|known| known.mark != mark)
                && let Some(segment) = facing(eye, scene.walls.segment(id))
                && window.cover(eye, segment) != Cover::Misses
            {
                *place = self.met.len() as u32;
                self.met.push(Barrier { segment, mark });
            }
        }
    }

    /// Whether one of the walls met shuts off the whole window before `edge`.
    #[inline]
    pub(super) fn hides(&self, eye: Point, window: Window, edge: Segment) -> bool {
        let mut spanning =
            self.met.iter().filter(|wall| window.cover(eye, wall.segment) == Cover::Spans);
        spanning.any(|wall| {
            surely_nearer(window.nearness(eye, wall.segment), window.nearness(eye, edge))
        })
    }

    /// Adds the wedges of a window whose walk has ended, at `barrier` or behind a loose wall.
    pub(super) fn cut(
        &mut self,
        eye: Point,
        window: Window,
        barrier: Option<Barrier>,
        wedges: &mut Wedges,
    ) {
        self.pool.clear();
        self.pool.extend(self.met.iter().chain(&barrier));
        self.stack.push((window, 0..self.pool.len(), 0));
        while let Some((window, inherited, stalls)) = self.stack.pop() {
            self.pool.truncate(inherited.end);
            let kept = self.keep_visible(eye, window, inherited.clone());
            let walls = &self.pool[kept.clone()];

            let ends = walls.iter().filter_map(|wall| match window.cover(eye, wall.segment) {
                Cover::Ends(end) => Some((wall.segment, end)),
                _ => None,
            });
            let (is_crowd, luck) =
                (walls.len() > CROWD, (self.pool.len() as u32).wrapping_mul(0x9e37_79b1) >> 8);
            let end = if is_crowd {
                ends.clone().nth(luck as usize % ends.count().max(1)).map(|(_, end)| end)
            } else {
                // The nearest wall is the likeliest to hide the others.
                let ends = ends.map(|(wall, end)| (eye.distance(wall.nearest(eye)), end));
                ends.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, end)| end)
            };
            let stalls = stalls + u32::from(end.is_none() && kept.len() > inherited.len() / 8 * 7);
            let halving = (end.is_none() && is_crowd && stalls < MOST_STALLS)
                .then(|| window.among_crossings(eye, walls, luck as usize));
            // Crossings are placed by blending a window's edges, which must not point nearly apart.
            let is_wide = walls.len() > 1 && (window.low - eye).dot(window.high - eye) < 0.0;
            let axes = AXES.into_iter().filter(|_| is_wide).map(|axis| far_along(eye, axis));
            if let Some(split) =
                end.into_iter().chain(axes).chain(halving).find(|&way| window.holds(eye, way))
            {
                self.stack.push((Window { low: split, ..window }, kept.clone(), stalls));
                self.stack.push((Window { high: split, ..window }, kept, stalls));
            } else {
                let first = wedges.others.len() as u32;
                wedges.others.extend(&walls[1..]);
                wedges.list.push(Wedge {
                    window,
                    barrier: walls[0],
                    others: first..wedges.others.len() as u32,
                });
            }
        }
    }

    /// Copies to the end of the pool those of `walls` that cross the window and may be seen in it.
    fn keep_visible(&mut self, eye: Point, window: Window, walls: Range<usize>) -> Range<usize> {
        let spanning = self.pool[walls.clone()]
            .iter()
            .filter(|wall| window.cover(eye, wall.segment) == Cover::Spans);
        let front = spanning.map(|wall| window.nearness(eye, wall.segment)).max_by(|a, b| {
            let merit = |[low, high]: &[Nearness; 2]| low.least.max(0.0) * high.least.max(0.0);
            merit(a).total_cmp(&merit(b))
        });
        let first = self.pool.len();
        for index in walls {
            let wall = self.pool[index];
            let hidden = || {
                front.is_some_and(|front| surely_nearer(front, window.nearness(eye, wall.segment)))
            };
            if window.cover(eye, wall.segment) != Cover::Misses && !hidden() {
                self.pool.push(wall);
            }
        }
        first..self.pool.len()
    }
}
