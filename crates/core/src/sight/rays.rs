//! The ray method: three rays at each wall end, joined in order of angle.

use alloc::vec::Vec;
use core::f64::consts::{PI, TAU};

use super::angles::{Strip, facing, far_point, meet};
use super::eye::Gaze;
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
    /// The nearest point at which it meets a wall, the bounds or the range.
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
    /// The walls in range that are not seen edge-on, facing the eye.
    walls: Vec<Segment>,
}

impl RayView {
    /// The most walls within the eye's range. Each ray is tried against each of them.
    pub const MAX_WALLS: usize = 20_000;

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
        super::view::area(self.triangles())
    }
}

impl Scene {
    /// Looks by the ray method, which is easy to draw and to follow. For real use, prefer
    /// [`Scene::view`].
    ///
    /// Its time is quadratic in the walls. It is approximate beside each corner, and misses the
    /// points where walls cross. No ray slips between two walls that touch.
    ///
    /// # Errors
    /// If something about the eye is out of range, or it has over [`RayView::MAX_WALLS`] in range.
    pub fn cast_rays(&self, eye: &Eye) -> Result<RayView, SightError> {
        let mut view = RayView::default();
        self.cast_rays_into(eye, &mut view)?;
        Ok(view)
    }

    /// [`Scene::cast_rays`] into a view whose memory is reused.
    ///
    /// # Errors
    /// If something about the eye is out of range, or it has over [`RayView::MAX_WALLS`] in range.
    pub fn cast_rays_into(&self, eye: &Eye, view: &mut RayView) -> Result<(), SightError> {
        let gaze @ Gaze { eye, cone, range, .. } = eye.check()?;
        view.eye = eye;
        let RayView { rays, polygon, walls, .. } = view;
        rays.clear();
        polygon.clear();
        walls.clear();
        if gaze.is_shut() || !self.bounds().contains(eye) {
            return Ok(());
        }
        let in_range = || {
            let blocking =
                self.walls.slots.iter().filter(|wall| wall.blocks()).map(|wall| wall.segment);
            blocking.filter(|wall| gaze.reaches(wall.nearest(eye)))
        };
        if in_range().nth(RayView::MAX_WALLS).is_some() {
            return Err(SightError::TooManyRays);
        }
        walls.extend(in_range().chain(self.bounds().sides()).filter_map(|wall| facing(eye, wall)));

        let (start, width) = cone.map_or((-PI, TAU), |cone| (cone.start, cone.width));
        let ends = || in_range().flat_map(|wall| [wall.a, wall.b]);
        let corners = self.bounds().corners().into_iter().filter(|&c| ends().all(|end| end != c));
        for end in ends().chain(corners).filter(|&end| end != eye) {
            let angle = (end - eye).angle();
            // The middle ray is aimed at the end itself, not along a rounded angle, so the exact
            // test finds it on every wall that ends there.
            let side = |angle| (angle, far_point(eye, angle));
            for (angle, through) in [side(angle - SPREAD), (angle, end), side(angle + SPREAD)] {
                let turn = angle - start - TAU * libm::floor((angle - start) / TAU);
                if turn <= width {
                    rays.push(Ray {
                        angle: start + turn,
                        hit: self.nearest_hit(&gaze, through, walls),
                    });
                }
            }
        }
        // Evenly spread rays give a cone its edges, and the range its curve.
        let for_range = if range.is_finite() {
            libm::ceil(gaze.chords() as f64 * width / TAU) as u32
        } else {
            0
        };
        let gaps = if cone.is_some() { for_range.max(CONE_RAYS - 1) } else { for_range };
        rays.extend((0..gaps + u32::from(cone.is_some())).map(|i| {
            let angle = start + width * f64::from(i) / f64::from(gaps);
            Ray { angle, hit: self.nearest_hit(&gaze, far_point(eye, angle), walls) }
        }));

        if rays.iter().all(|ray| ray.hit == eye) {
            rays.clear();
            return Ok(());
        }
        rays.sort_unstable_by(|a, b| a.angle.total_cmp(&b.angle));
        polygon.extend(cone.map(|_| eye).into_iter().chain(rays.iter().map(|ray| ray.hit)));
        Ok(())
    }

    /// A wall's ends count as part of it.
    fn nearest_hit(&self, gaze: &Gaze, through: Point, walls: &[Segment]) -> Point {
        let eye = gaze.eye;
        if Strip::both(eye, through).into_iter().all(|strip| self.rock.stops(strip)) {
            return eye;
        }
        let met = walls.iter().filter(|wall| {
            orient(eye, through, wall.a) <= 0.0 && orient(eye, through, wall.b) >= 0.0
        });
        let hits = met.map(|&wall| meet(eye, through, wall));
        let hit = hits
            .min_by(|&a, &b| (a - eye).dot(a - eye).total_cmp(&(b - eye).dot(b - eye)))
            .unwrap_or(eye);
        self.bounds().clamp(if gaze.reaches(hit) {
            hit
        } else {
            eye.lerp(hit, gaze.range / eye.distance(hit))
        })
    }
}
