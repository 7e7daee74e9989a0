//! `Point`: a position or a vector in the plane, with its arithmetic.

use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A position, or the difference of two. x grows right and y down.
///
/// ```
/// use cavelight_core::Point;
///
/// let (a, b) = (Point::from([1.0, 2.0]), Point::from((4.0, 6.0)));
/// assert_eq!(a.distance(b), 5.0);
/// assert_eq!(<[f64; 2]>::from(a.lerp(b, 0.5)), [2.5, 4.0]);
///
/// let mut player = a;
/// player += 10.0 * (b - a).normalize_or_zero();
/// assert_eq!(player, Point::new(7.0, 10.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "Vec2", alias = "vector")]
pub struct Point {
    /// Distance to the right of the origin.
    pub x: f64,
    /// Distance below the origin.
    pub y: f64,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// The unit vector to the right.
    pub const X: Self = Self::new(1.0, 0.0);
    /// The unit vector downward.
    pub const Y: Self = Self::new(0.0, 1.0);

    /// The point (`x`, `y`).
    #[must_use]
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector at `angle` radians: 0 is +x, and angles grow toward +y.
    #[must_use]
    pub fn from_angle(angle: f64) -> Self {
        let (y, x) = libm::sincos(angle);
        Self { x, y }
    }

    /// The direction of this vector, from −π to π.
    #[must_use]
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// The dot product.
    #[must_use]
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when the angle from `self` to `other` is between 0 and π.
    #[must_use]
    #[inline]
    #[doc(alias = "perp_dot")]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The length of this vector.
    #[must_use]
    #[inline]
    #[doc(alias = "magnitude", alias = "norm")]
    pub fn length(self) -> f64 {
        libm::sqrt(self.dot(self))
    }

    /// The distance to `other`.
    #[must_use]
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The point that lies the fraction `t` of the way to `other`.
    #[must_use]
    #[inline]
    pub fn lerp(self, other: Self, t: f64) -> Self {
        self + (other - self) * t
    }

    /// The square of the length, which is quicker to compare.
    #[must_use]
    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// The square of the distance to `other`.
    #[must_use]
    #[inline]
    pub fn distance_squared(self, other: Self) -> f64 {
        (other - self).length_squared()
    }

    /// The unit vector in this direction, or `None` if this is zero or not finite.
    #[must_use]
    #[doc(alias = "normalize", alias = "unit")]
    pub fn try_normalize(self) -> Option<Self> {
        // Scaling first keeps the squares of huge and tiny vectors in range.
        let scaled = self / self.x.abs().max(self.y.abs());
        let unit = scaled / scaled.length();
        unit.is_finite().then_some(unit)
    }

    /// The unit vector in this direction, or zero if there is none.
    #[must_use]
    pub fn normalize_or_zero(self) -> Self {
        self.try_normalize().unwrap_or(Self::ZERO)
    }

    /// This vector, shortened to the length `max` if it is longer.
    #[must_use]
    pub fn clamp_length_max(self, max: f64) -> Self {
        if self.length() > max { self.normalize_or_zero() * max } else { self }
    }

    /// The point `step` nearer to `target`, or `target` itself if it is within that.
    #[must_use]
    pub fn move_towards(self, target: Self, step: f64) -> Self {
        if self.distance(target) <= step {
            return target;
        }
        self + (target - self).normalize_or_zero() * step
    }

    /// This vector rotated by 90°, from +x toward +y.
    #[must_use]
    #[inline]
    #[doc(alias = "perpendicular", alias = "normal")]
    pub fn perp(self) -> Self {
        // Unlike `-self.y`, this gives no negative zero.
        Self::new(0.0 - self.y, self.x)
    }

    /// This vector turned by `angle` radians, from +x toward +y.
    #[must_use]
    #[doc(alias = "rotate")]
    pub fn rotated(self, angle: f64) -> Self {
        let turn = Self::from_angle(angle);
        self * turn.x + self.perp() * turn.y
    }

    /// The angle by which this vector must turn to point along `other`, from −π to π.
    #[must_use]
    pub fn angle_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other), self.dot(other))
    }

    /// This vector after it bounces off a surface whose unit normal is `normal`.
    #[must_use]
    #[doc(alias = "bounce")]
    pub fn reflect(self, normal: Self) -> Self {
        self - normal * (2.0 * self.dot(normal))
    }

    /// The lesser x and the lesser y of the two.
    #[must_use]
    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The greater x and the greater y of the two.
    #[must_use]
    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// Whether neither coordinate is infinite or NaN.
    #[must_use]
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The coordinates rounded to `f32`, for drawing.
    #[must_use]
    #[inline]
    pub fn to_f32(self) -> [f32; 2] {
        [self.x as f32, self.y as f32]
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Point {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<Point> for f64 {
    type Output = Point;
    #[inline]
    fn mul(self, point: Point) -> Point {
        point * self
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f64> for Point {
    #[inline]
    fn mul_assign(&mut self, factor: f64) {
        *self = *self * factor;
    }
}

impl DivAssign<f64> for Point {
    #[inline]
    fn div_assign(&mut self, divisor: f64) {
        *self = *self / divisor;
    }
}

impl Sum for Point {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Self> for Point {
    fn sum<I: Iterator<Item = &'a Self>>(points: I) -> Self {
        points.copied().sum()
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl From<Point> for (f64, f64) {
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}
