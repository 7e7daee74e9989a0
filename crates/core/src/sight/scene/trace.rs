//! Following one ray: line of sight, and ray casts.

use super::Scene;
use crate::geometry::{Point, Segment, orient};
use crate::sight::angles::{Strip, facing, meet};
use crate::sight::limits::checked;
use crate::sight::mesh::CLEAR;
use crate::sight::{Eye, SightError, WallId};

/// Where a ray stops.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point.
    pub point: Point,
    /// How far the ray went.
    pub distance: f64,
    /// The wall, or `None` at the bare bounds.
    pub wall: Option<WallId>,
    /// The unit vector out of the wall, on the side that the ray came from.
    pub normal: Point,
}

impl Scene {
    /// Whether `point` is in the eye's cone, range and line of sight. It agrees with
    /// [`View::contains`](crate::View::contains), without finding the whole view.
    ///
    /// # Errors
    /// If something about the eye is out of range.
    pub fn sees(&self, eye: &Eye, point: impl Into<Point>) -> Result<bool, SightError> {
        let gaze = eye.check()?;
        let point = checked(point.into()).filter(|&point| !gaze.is_shut() && gaze.reaches(point));
        Ok(match point {
            None => false,
            Some(point) if point == gaze.eye => {
                self.view(&eye.range(f64::MIN_POSITIVE))?.contains(point)
            }
            Some(point) => Strip::both(gaze.eye, point)
                .into_iter()
                .any(|strip| gaze.takes_in(strip) && self.is_clear(strip)),
        })
    }

    /// Whether two points see each other: a thin enough strip along one side of the line between
    /// them is clear. The answer is exact, and the same either way round.
    pub fn line_of_sight(&self, a: impl Into<Point>, b: impl Into<Point>) -> bool {
        self.sees(&Eye::at(a), b) == Ok(true)
    }

    /// The last point that can be seen from `from` on the ray that passes `through`.
    ///
    /// A ray that grazes a corner goes on, as sight does. There is no hit if the ray starts into
    /// rock or out of bounds, or if the two points are the same or out of range.
    pub fn ray_cast(&self, from: impl Into<Point>, through: impl Into<Point>) -> Option<Hit> {
        let (from, through) = (checked(from.into())?, checked(through.into())?);
        let strips = Strip::both(from, through)
            .into_iter()
            .filter(|&strip| from != through && !self.rock.stops(strip));
        strips
            .filter_map(|strip| self.first_hit(strip))
            .max_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The loose walls in the triangle of `exit` that the strip crosses, facing its start.
    fn loose_across(&self, strip: Strip, exit: u32) -> impl Iterator<Item = (WallId, Segment)> {
        let listed = self.index.loose.in_triangle(self.index.mesh.triangle(exit)).iter();
        listed.filter_map(move |&id| {
            Some((
                id,
                facing(strip.from, self.walls.segment(id)).filter(|&wall| strip.crosses(wall))?,
            ))
        })
    }

    /// Whether the strip gets as far as the point that it passes through.
    fn is_clear(&self, strip: Strip) -> bool {
        let mesh = &self.index.mesh;
        let outcome = |exit: u32| {
            if self
                .loose_across(strip, exit)
                .any(|(_, wall)| orient(wall.a, wall.b, strip.through) < 0.0)
            {
                Some(false)
            } else if mesh.is_beyond(exit, strip.through) {
                (mesh.edge(exit).mark != CLEAR).then_some(false)
            } else {
                Some(true)
            }
        };
        !self.rock.stops(strip) && mesh.exits(strip).find_map(outcome) == Some(true)
    }

    fn first_hit(&self, strip: Strip) -> Option<Hit> {
        let mesh = &self.index.mesh;
        let hit = |(wall, side): (Option<WallId>, Segment)| {
            let (point, along) = (meet(strip.from, strip.through, side), side.b - side.a);
            let (point, distance) = (self.bounds().clamp(point), strip.from.distance(point));
            Hit {
                point,
                distance,
                wall,
                normal: Point::new(0.0 - along.y, along.x) / along.length(),
            }
        };
        let mut nearest: Option<Hit> = None;
        mesh.exits(strip).find_map(|exit| {
            let loose = self.loose_across(strip, exit).map(|(id, wall)| hit((Some(id), wall)));
            nearest = loose.chain(nearest).min_by(|a, b| a.distance.total_cmp(&b.distance));
            let mark = mesh.edge(exit).mark;
            let at_exit = (mark != CLEAR || nearest.is_some())
                .then(|| hit((WallId::of_mark(mark), mesh.segment(exit))))?;
            nearest
                .filter(|hit| hit.distance <= at_exit.distance)
                .or((mark != CLEAR).then_some(at_exit))
        })
    }
}
