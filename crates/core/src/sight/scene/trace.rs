//! Line of sight and ray casts: follows one ray through a scene, from triangle to triangle.
//!
//! A *strip* is a ray shifted sideways by an infinitesimal, so that it never passes exactly through a
//! point. Each ray is tried as two strips, one on each side. A *loose* wall is one that is not an
//! edge of the triangulation, and is listed in the triangles that it crosses. An edge's *mark* names
//! the wall along it, or is `CLEAR`.

use super::Scene;
use crate::geometry::{Point, Segment, orient};
use crate::sight::angles::{Strip, facing, intersect};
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
    /// The wall, or `None` if the ray reached the bounds where there is no wall.
    pub wall: Option<WallId>,
    /// The unit vector out of the wall, on the side that the ray came from.
    pub normal: Point,
}

impl Scene {
    /// Whether `point` is in the eye's cone, range and line of sight. It agrees with
    /// [`View::contains`](crate::View::contains), without finding the whole view.
    ///
    /// # Errors
    /// If something about the eye is out of range, or memory runs out.
    #[doc(alias = "can_see", alias = "is_visible")]
    pub fn sees(&self, eye: &Eye, point: impl Into<Point>) -> Result<bool, SightError> {
        let viewer = eye.check()?;
        let Some(point) = checked(point.into()) else { return Ok(false) };
        if viewer.sees_nothing() || !viewer.reaches(point) {
            return Ok(false);
        }
        if point == viewer.eye {
            // An eye sees itself if it sees anything.
            return Ok(self.view(&eye.range(f64::MIN_POSITIVE))?.contains(point));
        }
        let mut strips = Strip::both(viewer.eye, point).into_iter();
        Ok(strips.any(|strip| viewer.cone_contains(strip) && self.is_clear(strip)))
    }

    /// Whether two points see each other: a thin enough strip along one side of the line between
    /// them is clear. The answer is exact, and the same either way round.
    #[doc(alias = "los", alias = "line of sight")]
    pub fn line_of_sight(&self, a: impl Into<Point>, b: impl Into<Point>) -> bool {
        matches!(self.sees(&Eye::at(a), b), Ok(true))
    }

    /// [`Scene::line_of_sight`], but returns an error instead of `false` if memory runs out.
    ///
    /// # Errors
    /// If memory runs out. It allocates only when `a` and `b` are the same point.
    pub fn try_line_of_sight(
        &self,
        a: impl Into<Point>,
        b: impl Into<Point>,
    ) -> Result<bool, SightError> {
        match self.sees(&Eye::at(a), b) {
            Err(SightError::Eye(_)) => Ok(false),
            answer => answer,
        }
    }

    /// Returns the last point that can be seen from `from` on the ray that passes `through`.
    ///
    /// A ray that grazes a corner goes on, as sight does. There is no hit if the ray starts into
    /// rock or out of bounds, or if the two points are the same or out of range.
    #[doc(alias = "raycast", alias = "hitscan", alias = "cast_ray")]
    pub fn ray_cast(&self, from: impl Into<Point>, through: impl Into<Point>) -> Option<Hit> {
        let (from, through) = (checked(from.into())?, checked(through.into())?);
        if from == through {
            return None;
        }
        let strips = Strip::both(from, through).into_iter();
        strips
            .filter(|&strip| !self.rock.blocks(strip))
            .filter_map(|strip| self.first_hit(strip))
            .max_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The loose walls that are listed in the triangle of the half-edge `exit`.
    #[inline]
    fn loose_in(&self, exit: u32) -> &[WallId] {
        self.index.loose.in_triangle(self.index.mesh.triangle(exit))
    }

    /// Those of `walls` that the strip crosses, each turned to face the strip's start.
    #[inline]
    fn crossed(&self, strip: Strip, walls: &[WallId]) -> impl Iterator<Item = (WallId, Segment)> {
        walls.iter().filter_map(move |&id| {
            let wall = facing(strip.from, self.walls.segment(id))?;
            strip.crosses(wall).then_some((id, wall))
        })
    }

    /// Whether the strip crosses one of `walls` before it reaches `strip.through`.
    #[inline(always)]
    fn is_cut_short(&self, strip: Strip, walls: &[WallId]) -> bool {
        let comes_first = |(_, wall): (_, Segment)| orient(wall.a, wall.b, strip.through) < 0.0;
        !walls.is_empty() && self.crossed(strip, walls).any(comes_first)
    }

    /// Whether the strip reaches `strip.through` unblocked.
    fn is_clear(&self, strip: Strip) -> bool {
        let mesh = &self.index.mesh;
        if self.rock.blocks(strip) || self.is_cut_short(strip, self.index.loose.everywhere()) {
            return false;
        }
        for exit in mesh.exits(strip) {
            if self.is_cut_short(strip, self.loose_in(exit)) {
                return false;
            }
            if !mesh.is_beyond(exit, strip.through) {
                break;
            }
            if mesh.edge(exit).mark != CLEAR {
                return false;
            }
        }
        true
    }

    /// Where the strip first meets a wall or the bounds.
    fn first_hit(&self, strip: Strip) -> Option<Hit> {
        let mesh = &self.index.mesh;
        // A loose wall may be hit beyond the triangle that lists it, so the nearest is carried along.
        let mut nearest_loose = self.nearest_of(strip, self.index.loose.everywhere(), None);
        for exit in mesh.exits(strip) {
            let listed = self.loose_in(exit);
            if !listed.is_empty() {
                nearest_loose = self.nearest_of(strip, listed, nearest_loose);
            }
            let mark = mesh.edge(exit).mark;
            if mark == CLEAR && nearest_loose.is_none() {
                continue;
            }
            let at_exit = self.hit(strip, WallId::of_mark(mark), mesh.segment(exit));
            if nearest_loose.is_some_and(|hit| hit.distance <= at_exit.distance) {
                return nearest_loose;
            }
            if mark != CLEAR {
                return Some(at_exit);
            }
        }
        None
    }

    /// The nearest of the strip's hits on `walls` and the hit `so_far`.
    #[inline]
    fn nearest_of(&self, strip: Strip, walls: &[WallId], so_far: Option<Hit>) -> Option<Hit> {
        let hits = self.crossed(strip, walls).map(|(id, wall)| self.hit(strip, Some(id), wall));
        hits.chain(so_far).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Where the strip meets `side`, which faces its start and is part of `wall`.
    #[inline]
    fn hit(&self, strip: Strip, wall: Option<WallId>, side: Segment) -> Hit {
        let point = intersect(strip.from, strip.through, side);
        let along = side.b - side.a;
        Hit {
            point: self.bounds().clamp(point),
            distance: strip.from.distance(point),
            wall,
            normal: along.perp() / along.length(),
        }
    }
}
