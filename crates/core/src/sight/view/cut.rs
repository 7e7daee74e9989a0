//! Clips a view by the *loose* walls: those that are not edges of the scene's triangulation.
//!
//! A *window* (a range of directions from the eye) is split at their endpoints until each wall spans
//! it or misses it. The part in front of the spanning walls, a *wedge*, is convex, so the points at
//! which walls cross are never needed to decide anything. A `Barrier` is a wall's segment and its id
//! (`mark`).

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::ops::Range;

use super::window::{Cover, Nearness, surely_nearer};
use super::{Barrier, Wedge, Wedges, Window};
use crate::fallible;
use crate::geometry::{Point, Segment};
use crate::sight::angles::{AXES, facing, far_along};
use crate::sight::{Scene, WallId};

/// With more walls than this in a window, it is split so as to halve them.
const MANY_WALLS: usize = if cfg!(fuzzing) { 2 } else { 32 };
/// The limit on splits that hide almost nothing. Splitting never separates walls that overlap or meet
/// at one point, so it has to give up.
const MOST_STALLS: u32 = 4;

/// A window that is still to be cut.
#[derive(Clone, Debug)]
struct Task {
    window: Window,
    /// The walls of the pool that may cross it.
    walls: Range<usize>,
    /// How many splits on the way to it have hidden almost nothing.
    stalls: u32,
}

/// Collects the loose walls that a window meets as it crosses triangles, and then cuts it into
/// wedges.
#[derive(Clone, Debug, Default)]
pub(super) struct Cutter {
    /// The loose walls met on the way to the present triangle.
    met: Vec<Barrier>,
    /// For each wall of the scene, where in `met` it is if it is there.
    places: Vec<u32>,
    tasks: Vec<Task>,
    /// The lists of walls of all the tasks, one after another.
    pool: Vec<Barrier>,
}

impl Cutter {
    /// Starts on a window that leaves the eye.
    pub(super) fn start(
        &mut self,
        scene: &Scene,
        eye: Point,
        window: Window,
    ) -> Result<(), TryReserveError> {
        self.met.clear();
        if self.places.len() < scene.walls.slots.len() {
            fallible::resize(&mut self.places, scene.walls.slots.len(), 0)?;
        }
        self.meet(scene, eye, window, scene.index.loose.everywhere())
    }

    /// How many walls have been met.
    #[inline]
    pub(super) fn met(&self) -> u32 {
        self.met.len() as u32
    }

    /// Backtracks: keeps only the first `met` walls that were met.
    pub(super) fn forget_after(&mut self, met: u32) {
        self.met.truncate(met as usize);
    }

    /// Notes the walls of the triangle of `edge` that cross the window.
    #[inline]
    pub(super) fn gather(
        &mut self,
        scene: &Scene,
        eye: Point,
        window: Window,
        edge: u32,
    ) -> Result<(), TryReserveError> {
        let triangle = scene.index.mesh.triangle(edge);
        self.meet(scene, eye, window, scene.index.loose.in_triangle(triangle))
    }

    /// Notes those of `walls` that cross the window, unless they have been met already.
    #[inline(always)]
    fn meet(
        &mut self,
        scene: &Scene,
        eye: Point,
        window: Window,
        walls: &[WallId],
    ) -> Result<(), TryReserveError> {
        for &id in walls {
            let place = &mut self.places[id.index()];
            let is_new = self.met.get(*place as usize).is_none_or(|known| known.mark != id.0);
            if is_new
                && let Some(segment) = facing(eye, scene.walls.segment(id))
                && window.cover(eye, segment) != Cover::Misses
            {
                *place = self.met.len() as u32;
                fallible::push(&mut self.met, Barrier { segment, mark: id.0 })?;
            }
        }
        Ok(())
    }

    /// Whether one of the walls met blocks the whole window, in front of `edge`.
    #[inline]
    pub(super) fn hides(&self, eye: Point, window: Window, edge: Segment) -> bool {
        let mut spanning =
            self.met.iter().filter(|wall| window.cover(eye, wall.segment) == Cover::Spans);
        spanning.any(|wall| {
            surely_nearer(window.nearness(eye, wall.segment), window.nearness(eye, edge))
        })
    }

    /// Adds the wedges of a window whose expansion has ended, at `barrier` or behind a loose wall.
    pub(super) fn cut(
        &mut self,
        eye: Point,
        window: Window,
        barrier: Option<Barrier>,
        wedges: &mut Wedges,
    ) -> Result<(), TryReserveError> {
        self.pool.clear();
        self.pool.try_reserve(self.met.len() + 1)?;
        self.pool.extend_from_slice(&self.met);
        self.pool.extend(barrier);
        fallible::push(&mut self.tasks, Task { window, walls: 0..self.pool.len(), stalls: 0 })?;
        while let Some(Task { window, walls: inherited, mut stalls }) = self.tasks.pop() {
            self.pool.truncate(inherited.end);
            let kept = self.keep_visible(eye, window, inherited.clone())?;
            let walls = &self.pool[kept.clone()];

            // A pseudo-random pivot, so that no order of walls is always a bad one.
            let salt = ((self.pool.len() as u32).wrapping_mul(0x9e37_79b1) >> 8) as usize;
            let mut split = end_to_split_at(eye, window, walls, salt);
            if split.is_none() {
                let hid_little = kept.len() > inherited.len() / 8 * 7;
                stalls += u32::from(hid_little);
                split = split_among_spanning(eye, window, walls, salt, stalls);
            }

            if let Some(split) = split {
                let upper = Window { low: split, ..window };
                let lower = Window { high: split, ..window };
                fallible::push(
                    &mut self.tasks,
                    Task { window: upper, walls: kept.clone(), stalls },
                )?;
                fallible::push(&mut self.tasks, Task { window: lower, walls: kept, stalls })?;
            } else {
                let first = wedges.others.len() as u32;
                fallible::extend(&mut wedges.others, walls[1..].iter().copied())?;
                let others = first..wedges.others.len() as u32;
                fallible::push(&mut wedges.list, Wedge { window, barrier: walls[0], others })?;
            }
        }
        Ok(())
    }

    /// Copies to the end of the pool those of `walls` that cross the window and may be seen in it.
    fn keep_visible(
        &mut self,
        eye: Point,
        window: Window,
        walls: Range<usize>,
    ) -> Result<Range<usize>, TryReserveError> {
        let spanning = self.pool[walls.clone()]
            .iter()
            .filter(|wall| window.cover(eye, wall.segment) == Cover::Spans);
        // The spanning wall that is likeliest to hide the others.
        let front = spanning.map(|wall| window.nearness(eye, wall.segment)).max_by(|a, b| {
            let merit = |[low, high]: &[Nearness; 2]| low.least.max(0.0) * high.least.max(0.0);
            merit(a).total_cmp(&merit(b))
        });
        let is_hidden = |wall: Segment| {
            front.is_some_and(|front| surely_nearer(front, window.nearness(eye, wall)))
        };
        let first = self.pool.len();
        for index in walls {
            let wall = self.pool[index];
            if window.cover(eye, wall.segment) != Cover::Misses && !is_hidden(wall.segment) {
                fallible::push(&mut self.pool, wall)?;
            }
        }
        Ok(first..self.pool.len())
    }
}

/// The end of one of `walls` that lies inside the window, if any does.
#[inline]
fn end_to_split_at(eye: Point, window: Window, walls: &[Barrier], salt: usize) -> Option<Point> {
    let mut ends = walls.iter().filter_map(|wall| match window.cover(eye, wall.segment) {
        Cover::Ends(end) => Some((wall.segment, end)),
        Cover::Misses | Cover::Spans => None,
    });
    if walls.len() > MANY_WALLS {
        // One at random halves them, on average.
        let count = ends.clone().count();
        return ends.nth(salt % count.max(1)).map(|(_, end)| end);
    }
    // The nearest wall is the likeliest to hide the others.
    let ends = ends.map(|(wall, end)| (eye.distance(wall.nearest(eye)), end));
    ends.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, end)| end)
}

/// Where to split a window that all of `walls` span, if it is too wide or they are too many.
#[inline]
fn split_among_spanning(
    eye: Point,
    window: Window,
    walls: &[Barrier],
    salt: usize,
    stalls: u32,
) -> Option<Point> {
    // Crossings are later found by interpolating between a window's edges, which fails if those point
    // in nearly opposite directions. So split a window of over 90° at an axis.
    let is_wide = walls.len() > 1 && (window.low - eye).dot(window.high - eye) < 0.0;
    if is_wide {
        for axis in AXES {
            let split = far_along(eye, axis);
            if window.holds(eye, split) {
                return Some(split);
            }
        }
    }
    if walls.len() > MANY_WALLS && stalls < MOST_STALLS {
        let split = window.among_crossings(eye, walls, salt);
        if window.holds(eye, split) {
            return Some(split);
        }
    }
    None
}
