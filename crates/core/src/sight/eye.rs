use core::f64::consts::{PI, TAU};

use super::SightError;
use super::scene::checked;
use crate::geometry::{Point, orient};

/// Where something looks from, and which way. It is checked when it is used.
///
/// ```
/// use cavelight_core::Eye;
///
/// let guard = Eye::at((140.0, 92.0)).cone(0.0, 60_f64.to_radians());
/// assert_eq!(guard.position().x, 140.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    position: Point,
    facing: f64,
    width: f64,
}

impl Eye {
    /// An eye that sees all round.
    #[must_use]
    pub fn at(position: impl Into<Point>) -> Self {
        Self { position: position.into(), facing: 0.0, width: TAU }
    }

    /// Narrows sight to a cone of this full `width` about `facing`, both in radians.
    /// A width of a whole turn or more is no cone.
    #[must_use]
    pub fn cone(self, facing: f64, width: f64) -> Self {
        Self { facing, width, ..self }
    }

    /// Where the eye is.
    #[must_use]
    pub fn position(&self) -> Point {
        self.position
    }

    pub(super) fn check(&self) -> Result<(Point, Option<Cone>), SightError> {
        let Self { position, facing, width } = *self;
        let position = checked(position).ok_or(SightError::Eye(position))?;
        if !facing.is_finite() || width.is_nan() || width <= 0.0 {
            return Err(SightError::Cone { facing, width });
        }
        let start = libm::remainder(facing, TAU) - width / 2.0;
        let cone = (width < TAU).then(|| Cone {
            start,
            width,
            first: far_point(start),
            last: far_point(start + width),
        });
        Ok((position, cone))
    }
}

/// A point so far off at this angle that it lies in that direction from anywhere in a scene.
/// Directions can then go through the same exact test as corners.
pub(super) fn far_point(angle: f64) -> Point {
    const FAR: f64 = 1e36;
    Point::from_angle(angle) * FAR
}

/// A cone narrower than a whole turn. It includes its edges.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    /// The angle of the first edge.
    pub(super) start: f64,
    pub(super) width: f64,
    first: Point,
    last: Point,
}

impl Cone {
    pub(super) fn contains(&self, eye: Point, point: Point) -> bool {
        let after_first = orient(eye, self.first, point) >= 0.0;
        let before_last = orient(eye, self.last, point) <= 0.0;
        if self.width > PI {
            return after_first || before_last;
        }
        after_first && before_last && (self.width > 1.0 || self.first.dot(point - eye) >= 0.0)
    }
}
