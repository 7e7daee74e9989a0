//! The ray method: three rays at each wall end, joined in order of angle.

use alloc::vec::Vec;
use core::f64::consts::{PI, TAU};

use super::eye::far_point;
use super::{Eye, Scene, SightError};
use crate::geometry::{Point, Segment, orient};

/// How far to either side of a wall's end the outer two rays pass, in radians.
const SPREAD: f64 = 0.0001;
/// How many rays are spread over a cone, from edge to edge.
const CONE_RAYS: u32 = 17;

/// One ray of a [`RayView`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Its direction, in radians.
    pub angle: f64,
    /// The nearest point at which it meets a wall or the bounds.
    pub hit: Point,
}

/// What the ray method sees, and the rays that it cast.
///
/// ```
/// use cavelight_core::{Eye, Rect, Scene};
///
/// let scene = Scene::new(Rect::new(0.0, 0.0, 10.0, 10.0), [[5.0, 6.0, 8.0, 6.0]])?;
/// let view = scene.cast_rays(&Eye::at((5.0, 2.0)))?;
/// assert_eq!(view.rays().len(), 3 * (2 + 4)); // The wall's ends, and the corners of the bounds.
/// assert!((view.area() - 82.667).abs() < 0.01);
/// # Ok::<(), cavelight_core::SightError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct RayView {
    eye: Point,
    rays: Vec<Ray>,
    polygon: Vec<Point>,
}

impl RayView {
    /// The rays by increasing angle, from −π or from the cone's first edge.
    #[must_use]
    pub fn rays(&self) -> &[Ray] {
        &self.rays
    }

    /// The hits in order. With a cone, the eye comes first.
    #[must_use]
    pub fn polygon(&self) -> &[Point] {
        &self.polygon
    }

    /// The polygon as a fan of triangles, each starting at the eye.
    pub fn triangles(&self) -> impl Iterator<Item = [Point; 3]> {
        Segment::ring(&self.polygon).map(|side| [self.eye, side.a, side.b])
    }

    /// The area of the polygon.
    #[must_use]
    pub fn area(&self) -> f64 {
        self.triangles().fold(0.0, |sum, [eye, a, b]| sum + (a - eye).cross(b - eye)) / 2.0
    }
}

impl Scene {
    /// Looks by the ray method, which is easy to draw and to follow.
    ///
    /// Its time is quadratic in the walls. It is approximate beside each corner, and misses the
    /// points where walls cross. No ray slips between two walls that touch.
    ///
    /// # Errors
    /// If the eye or its cone is out of range.
    pub fn cast_rays(&self, eye: &Eye) -> Result<RayView, SightError> {
        let mut view = RayView::default();
        self.cast_rays_into(eye, &mut view)?;
        Ok(view)
    }

    /// [`Scene::cast_rays`] into a view whose memory is reused.
    ///
    /// # Errors
    /// If the eye or its cone is out of range.
    pub fn cast_rays_into(&self, eye: &Eye, view: &mut RayView) -> Result<(), SightError> {
        let (eye, cone) = eye.check()?;
        view.eye = eye;
        view.rays.clear();
        view.polygon.clear();
        if !self.bounds().contains(eye) {
            return Ok(());
        }

        let (start, width) = cone.map_or((-PI, TAU), |cone| (cone.start, cone.width));
        let ends = || self.walls().flat_map(|wall| [wall.a, wall.b]);
        let corners = self.bounds().corners().into_iter().filter(|&c| ends().all(|end| end != c));
        for end in ends().chain(corners).filter(|&end| end != eye) {
            let angle = (end - eye).angle();
            // The middle ray is aimed at the end itself, not along a rounded angle, so the exact
            // test finds it on every wall that ends there.
            let side = |angle| (angle, far_point(angle));
            for (angle, through) in [side(angle - SPREAD), (angle, end), side(angle + SPREAD)] {
                let turn = angle - start - TAU * libm::floor((angle - start) / TAU);
                if turn <= width {
                    view.rays
                        .push(Ray { angle: start + turn, hit: self.nearest_hit(eye, through) });
                }
            }
        }
        if cone.is_some() {
            view.polygon.push(eye);
            view.rays.extend((0..CONE_RAYS).map(|i| {
                let angle = start + width * f64::from(i) / f64::from(CONE_RAYS - 1);
                Ray { angle, hit: self.nearest_hit(eye, far_point(angle)) }
            }));
        }
        view.rays.sort_unstable_by(|a, b| a.angle.total_cmp(&b.angle));
        view.polygon.extend(view.rays.iter().map(|ray| ray.hit));
        Ok(())
    }

    fn nearest_hit(&self, eye: Point, through: Point) -> Point {
        let bounds = self.bounds();
        // From the edge of the bounds, a ray that points outward goes nowhere.
        let Some(limit) = bounds.sides().into_iter().find_map(|side| hit(eye, through, side))
        else {
            return eye;
        };
        let reach = |point: Point| (point - eye).dot(point - eye);
        let hits = self.walls().filter_map(|wall| hit(eye, through, wall));
        bounds
            .clamp(hits.fold(limit, |best, hit| if reach(hit) < reach(best) { hit } else { best }))
    }
}

/// Where the ray from `eye` by way of `through` meets `wall`, ends included.
/// A wall in line with the eye is never met.
fn hit(eye: Point, through: Point, Segment { a, b }: Segment) -> Option<Point> {
    let (side_a, side_b) = (orient(eye, through, a), orient(eye, through, b));
    if side_a.min(side_b) > 0.0 || side_a.max(side_b) < 0.0 {
        return None;
    }
    let turn = orient(eye, a, b);
    let ahead = if side_a < side_b { turn > 0.0 } else { turn < 0.0 };
    ahead.then(|| if side_b == 0.0 { b } else { a.lerp(b, side_a / (side_a - side_b)) })
}
