use alloc::vec::Vec;

use super::{Eye, SightError};
use crate::geometry::{Point, Rect, Segment, orient};

/// Walls within bounds, ready to be looked into.
///
/// Walls block from both sides, and may cross, overlap, touch, repeat or have no length. A wall
/// seen edge-on casts no shadow, two walls that touch leave no gap, and nothing is seen outside
/// the bounds.
///
/// ```
/// use cavelight_core::{Eye, Rect, Scene};
///
/// let scene = Scene::new(Rect::new(0.0, 0.0, 10.0, 10.0), [[5.0, 2.0, 5.0, 8.0]])?;
/// let eye = Eye::at((1.0, 5.0));
/// assert!(scene.sees(&eye, (4.0, 5.0))?);
/// assert!(!scene.sees(&eye, (6.0, 5.0))?);
/// # Ok::<(), cavelight_core::SightError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    bounds: Rect,
    walls: Vec<Segment>,
}

/// `point` if it is within the limits, with any coordinate too small for exact arithmetic made 0.
pub(super) fn checked(point: Point) -> Option<Point> {
    /// 2^-142.
    const SMALLEST: f64 = f64::from_bits((1023 - 142) << 52);
    let check = |value: f64| {
        (value.abs() <= Scene::MAX_COORDINATE).then_some(if value.abs() < SMALLEST {
            0.0
        } else {
            value
        })
    };
    Some(Point::new(check(point.x)?, check(point.y)?))
}

impl Scene {
    /// The most walls in a scene.
    pub const MAX_WALLS: usize = 2_000_000;
    /// How far from the origin a point may be, along either axis.
    pub const MAX_COORDINATE: f64 = 1e12;

    /// A scene of these walls.
    ///
    /// # Errors
    /// If the bounds have no area, a coordinate is out of range, or there are too many walls.
    pub fn new(
        bounds: Rect,
        walls: impl IntoIterator<Item = impl Into<Segment>>,
    ) -> Result<Self, SightError> {
        let bounds = checked(bounds.min)
            .zip(checked(bounds.max))
            .map(|(min, max)| Rect { min, max })
            .filter(|bounds| bounds.width() > 0.0 && bounds.height() > 0.0)
            .ok_or(SightError::Bounds(bounds))?;
        let mut scene = Self { bounds, walls: Vec::new() };
        for (index, wall) in walls.into_iter().map(Into::into).enumerate() {
            if index == Self::MAX_WALLS {
                return Err(SightError::TooManyWalls);
            }
            let end = |point| checked(point).ok_or(SightError::Wall { index, point });
            scene.walls.try_reserve(1)?;
            scene.walls.push(Segment::new(end(wall.a)?, end(wall.b)?));
        }
        Ok(scene)
    }

    /// The bounds.
    #[must_use]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The walls, as given.
    pub fn walls(&self) -> impl Iterator<Item = Segment> {
        self.walls.iter().copied()
    }

    /// Whether `point` is in the eye's cone and in its line of sight.
    ///
    /// # Errors
    /// If the eye or its cone is out of range.
    pub fn sees(&self, eye: &Eye, point: impl Into<Point>) -> Result<bool, SightError> {
        let ((from, cone), point) = (eye.check()?, point.into());
        Ok(self.line_of_sight(from, point) && cone.is_none_or(|cone| cone.contains(from, point)))
    }

    /// Whether two points see each other: a thin enough strip along one side of the line between
    /// them is clear. The answer is exact, and the same either way round.
    pub fn line_of_sight(&self, a: impl Into<Point>, b: impl Into<Point>) -> bool {
        let inside = |point| checked(point).filter(|&point| self.bounds.contains(point));
        let (Some(a), Some(b)) = (inside(a.into()), inside(b.into())) else { return false };
        let corners = self.bounds.corners().map(|corner| orient(a, b, corner));
        let mut left_clear = a == b || corners.iter().any(|&side| side < 0.0);
        let mut right_clear = corners.iter().any(|&side| side > 0.0);
        for wall in &self.walls {
            let (p, q) = (orient(a, b, wall.a), orient(a, b, wall.b));
            let (from, to) = (orient(wall.a, wall.b, a), orient(wall.a, wall.b, b));
            if p.min(q) <= 0.0 && p.max(q) >= 0.0 && from.min(to) < 0.0 && from.max(to) > 0.0 {
                left_clear &= p.min(q) == 0.0;
                right_clear &= p.max(q) == 0.0;
            }
        }
        left_clear || right_clear
    }
}
