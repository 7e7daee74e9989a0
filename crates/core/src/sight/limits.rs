//! The range of coordinates within which the exact tests neither overflow nor underflow.

use crate::geometry::Point;

pub(super) const MAX_COORDINATE: f64 = super::Scene::MAX_COORDINATE;
/// 2^-142.
const SMALLEST: f64 = f64::from_bits((1023 - 142) << 52);

/// `point` if it is within the limits, with any coordinate that is too small made 0.
#[inline]
pub(super) fn checked(point: Point) -> Option<Point> {
    let check = |value: f64| {
        (value.abs() <= MAX_COORDINATE).then_some(if value.abs() < SMALLEST { 0.0 } else { value })
    };
    Some(Point::new(check(point.x)?, check(point.y)?))
}
