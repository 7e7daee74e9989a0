//! Digs one tunnel between two places. It follows a sine wave, and bulges now and then on each side,
//! so that it looks natural.
//!
//! A tunnel is dug by clearing a square (the *body*) at each position (*place*) along its course. The
//! `allowed` places are those at which that clears neither the border nor a wall that the user
//! pinned.

use alloc::vec::Vec;
use core::f64::consts::{PI, TAU};
use core::ops::Range;

use super::digger::Digger;
use crate::fallible;
use crate::geometry::Point;
use crate::grid::{Cell, Grid, GridError, push};

// In cells.
const WAVELENGTHS: Range<f64> = 9.0..15.0;
const BULGE_SPACINGS: Range<usize> = 6..11;
const BULGE_LENGTH: usize = 2;
const MAX_AMPLITUDE: f64 = 3.0;
/// The amplitude of a short tunnel, as a share of its length.
const RELATIVE_AMPLITUDE: f64 = 0.25;
/// A tunnel through less rock than this is only a doorway, and has no bulges.
const DOORWAY: usize = 3;

impl Digger {
    /// Digs a winding tunnel between the ends of `path`, or along it where pins leave no room to wind.
    /// Returns the places along its middle.
    pub(super) fn dig_winding(
        &mut self,
        walls: &mut Grid,
        path: &[Cell],
    ) -> Result<Vec<Cell>, GridError> {
        let (Some(&from), Some(&to)) = (path.first(), path.last()) else { return Ok(Vec::new()) };
        let mut course = self.meander(from, to)?;
        if !course.iter().all(|&place| self.allowed.has(place)) {
            course.clear();
            course.try_reserve(path.len())?;
            course.extend_from_slice(path);
        }
        let spacing = BULGE_SPACINGS.start + self.draws.below(BULGE_SPACINGS.len());
        // Each side bulges out of step with the other.
        let phases = [self.draws.below(spacing), self.draws.below(spacing)];
        let is_long = path.len() > DOORWAY + self.body.0 as usize;
        let is_horizontal = (to.x - from.x).abs() > (to.y - from.y).abs();
        for (step, &place) in course.iter().enumerate() {
            self.dig(walls, place);
            for (side, phase) in [1, -1].into_iter().zip(phases) {
                let beside =
                    if is_horizontal { place.offset(0, side) } else { place.offset(side, 0) };
                if is_long && (phase + step) % spacing < BULGE_LENGTH && self.allowed.has(beside) {
                    self.dig(walls, beside);
                }
            }
        }
        Ok(course)
    }

    /// Places from `from` to `to`, each a step from the last, along a wave that dies out at both ends.
    fn meander(&mut self, from: Cell, to: Cell) -> Result<Vec<Cell>, GridError> {
        let (start, end) = (from.center(), to.center());
        let length = start.distance(end);
        let amplitude = Point::new(start.y - end.y, end.x - start.x)
            * RELATIVE_AMPLITUDE.min(MAX_AMPLITUDE / length);
        let turn = TAU * length / self.draws.between(WAVELENGTHS.start, WAVELENGTHS.end);
        let phase = self.draws.between(0.0, TAU);

        let (before, after) = self.body.reach();
        let (width, height) = self.allowed.size();
        let within = |value: i32, side: u32| value.min(side as i32 - 2 - after).max(1 + before);
        let mut course = fallible::collect([from])?;
        let mut here = from;
        let samples = length as u32;
        for sample in 1..=samples {
            let share = f64::from(sample) / f64::from(samples);
            let wave = libm::sin(PI * share) * libm::sin(phase + turn * share);
            let aim = Cell::containing(start.lerp(end, share) + amplitude * wave);
            let aim = Cell::new(within(aim.x, width), within(aim.y, height));
            while here != aim {
                let (dx, dy) = (aim.x - here.x, aim.y - here.y);
                here = if dx.abs() > dy.abs() {
                    here.offset(dx.signum(), 0)
                } else {
                    here.offset(0, dy.signum())
                };
                push(&mut course, here)?;
            }
        }
        Ok(course)
    }
}
