//! The shape of a tunnel: it meanders, and swells and narrows, like the bed of a stream.

use alloc::vec::Vec;
use core::f64::consts::{PI, TAU};

use super::digger::Digger;
use crate::geometry::Point;
use crate::grid::{Cell, Grid};

// In cells.
const WAVELENGTHS: (f64, f64) = (9.0, 15.0);
const POOL_SPACINGS: (usize, usize) = (6, 11);
const POOL_LENGTH: usize = 2;
const WIDEST_SWING: f64 = 3.0;
/// The swing of a short tunnel, as a share of its length.
const SWING: f64 = 0.25;
/// A tunnel through less rock than this is only a doorway, and has no pools.
const DOORWAY: usize = 3;

impl Digger {
    /// Digs a winding tunnel between the ends of `path`, or along it where pins leave no room to wind.
    /// Returns the places along its middle.
    pub(super) fn wind(&mut self, walls: &mut Grid, path: &[Cell]) -> Vec<Cell> {
        let (Some(&from), Some(&to)) = (path.first(), path.last()) else { return Vec::new() };
        let meander = self.meander(from, to);
        let course = if meander.iter().all(|&place| self.allowed.has(place)) {
            meander
        } else {
            path.to_vec()
        };
        let spacing = POOL_SPACINGS.0 + self.draws.below(POOL_SPACINGS.1 - POOL_SPACINGS.0);
        let phases = [(); 2].map(|()| self.draws.below(spacing));
        let is_long = path.len() > DOORWAY + self.body.0 as usize;
        for (step, &place) in course.iter().enumerate() {
            self.dig(walls, place);
            // Each bank gives way in its own rhythm.
            let across =
                if (to.x - from.x).abs() > (to.y - from.y).abs() { (0, 1) } else { (1, 0) };
            for (side, phase) in [1, -1].into_iter().zip(phases) {
                let bank = place.offset(side * across.0, side * across.1);
                if is_long && (phase + step) % spacing < POOL_LENGTH && self.allowed.has(bank) {
                    self.dig(walls, bank);
                }
            }
        }
        course
    }

    /// Places from `from` to `to`, each a step from the last, along a wave that dies out at both ends.
    fn meander(&mut self, from: Cell, to: Cell) -> Vec<Cell> {
        let (start, end) = (from.center(), to.center());
        let length = start.distance(end);
        let swing = Point::new(start.y - end.y, end.x - start.x) * SWING.min(WIDEST_SWING / length);
        let turn = TAU * length / self.draws.between(WAVELENGTHS.0, WAVELENGTHS.1);
        let phase = self.draws.between(0.0, TAU);

        let ((before, after), (width, height)) = (self.body.reach(), self.allowed.size());
        let within = |value: i32, side: u32| value.min(side as i32 - 2 - after).max(1 + before);
        let (mut course, mut here) = (Vec::from([from]), from);
        let samples = length as u32;
        for sample in 1..=samples {
            let share = f64::from(sample) / f64::from(samples);
            let wave = libm::sin(PI * share) * libm::sin(phase + turn * share);
            let aim = Cell::containing(start.lerp(end, share) + swing * wave);
            let aim = Cell::new(within(aim.x, width), within(aim.y, height));
            while here != aim {
                let (dx, dy) = (aim.x - here.x, aim.y - here.y);
                here = if dx.abs() > dy.abs() {
                    here.offset(dx.signum(), 0)
                } else {
                    here.offset(0, dy.signum())
                };
                course.push(here);
            }
        }
        course
    }
}
