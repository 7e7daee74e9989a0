use core::f64::consts::{PI, TAU};

use super::SightError;
use super::angles::{Compass, Strip, far_point};
use super::limits::checked;
use crate::geometry::{Point, orient};

/// Where something looks from, which way, and how far. It is checked when it is used.
///
/// ```
/// use cavelight_core::Eye;
///
/// let guard = Eye::at((140.0, 92.0)).cone(0.0, 60_f64.to_radians()).range(50.0);
/// assert_eq!(guard.position().x, 140.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    position: Point,
    facing: f64,
    width: f64,
    range: f64,
    tolerance: f64,
}

impl Eye {
    /// An eye that sees all round, without limit.
    #[must_use]
    pub fn at(position: impl Into<Point>) -> Self {
        Self {
            position: position.into(),
            facing: 0.0,
            width: TAU,
            range: f64::INFINITY,
            tolerance: 0.001,
        }
    }

    /// Narrows sight to a cone of this full width, `fov`, about `facing`, both in radians.
    /// A width of a whole turn or more is no cone.
    #[must_use]
    pub fn cone(self, facing: f64, fov: f64) -> Self {
        Self { facing, width: fov, ..self }
    }

    /// Limits sight to a circle of this radius, its edge included. Infinity is no limit.
    #[must_use]
    pub fn range(self, range: f64) -> Self {
        Self { range, ..self }
    }

    /// How far inside the range's circle a chord of the polygon may be, as a share of the range.
    /// It is 0.001 unless set, and may be 1e-8 to 0.5.
    #[must_use]
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Where the eye is.
    #[must_use]
    pub fn position(&self) -> Point {
        self.position
    }

    pub(super) fn check(&self) -> Result<Gaze, SightError> {
        let Self { position, facing, width, range, tolerance } = *self;
        let eye = checked(position).ok_or(SightError::Eye(position))?;
        if !facing.is_finite() || width.is_nan() || width <= 0.0 {
            return Err(SightError::Cone { facing, fov: width });
        }
        if range.is_nan() || range < 0.0 {
            return Err(SightError::Range(range));
        }
        if !(1e-8..=0.5).contains(&tolerance) {
            return Err(SightError::Tolerance(tolerance));
        }
        Ok(Gaze { eye, cone: Cone::new(eye, facing, width), range, tolerance })
    }
}

/// An [`Eye`] that has been checked.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gaze {
    pub(super) eye: Point,
    pub(super) cone: Option<Cone>,
    pub(super) range: f64,
    pub(super) tolerance: f64,
}

impl Gaze {
    /// Whether the range or the cone leaves no area at all.
    pub(super) fn is_shut(&self) -> bool {
        let no_width =
            |cone: Cone| cone.width < 1.0 && orient(self.eye, cone.first, cone.last) <= 0.0;
        self.range == 0.0 || self.cone.is_some_and(no_width)
    }

    #[inline]
    pub(super) fn reaches(&self, point: Point) -> bool {
        (point - self.eye).dot(point - self.eye) <= self.range * self.range
    }

    /// Whether a strip from the eye lies in the cone.
    pub(super) fn takes_in(&self, strip: Strip) -> bool {
        let Some(Cone { first, last, .. }) = self.cone else { return true };
        let order = |other| Compass { eye: self.eye, zero: first }.compare(strip.through, other);
        if strip.above { order(last).is_lt() } else { order(first).is_gt() && order(last).is_le() }
    }

    /// How many equal chords go round the range's circle: a multiple of 4, to meet the axes.
    pub(super) fn chords(&self) -> usize {
        // A chord across the angle 2a lies within a²/2 of the unit circle.
        (libm::ceil(PI / libm::sqrt(2.0 * self.tolerance) / 4.0) as usize).max(2) * 4
    }
}

/// A cone narrower than a whole turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    /// The angle of the first edge.
    pub(super) start: f64,
    pub(super) width: f64,
    pub(super) first: Point,
    pub(super) last: Point,
}

impl Cone {
    fn new(eye: Point, facing: f64, width: f64) -> Option<Self> {
        if width >= TAU {
            return None;
        }
        let start = libm::remainder(facing, TAU) - width / 2.0;
        let (first, last) = (far_point(eye, start), far_point(eye, start + width));
        let rounds_to_a_turn = width > TAU - 1.0 && orient(eye, first, last) >= 0.0;
        (!rounds_to_a_turn).then_some(Self { start, width, first, last })
    }
}
