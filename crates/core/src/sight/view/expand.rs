//! Triangular expansion: a window spreads from triangle to triangle, and splits at each corner
//! that it holds.

use alloc::vec::Vec;

use super::cut::Cutter;
use super::{Barrier, Wedge, Wedges, Window};
use crate::geometry::{Point, Segment, orient, orient_both};
use crate::sight::Scene;
use crate::sight::angles::{Compass, Strip};
use crate::sight::eye::Gaze;
use crate::sight::mesh::CLEAR;
use crate::sort::sort_by;

/// A window that has reached an edge.
#[derive(Clone, Copy, Debug)]
struct Front {
    window: Window,
    edge: u32,
    /// How many loose walls it has met.
    met: u32,
}

/// The memory that a walk reuses.
#[derive(Clone, Debug, Default)]
pub(super) struct Walker {
    /// The directions at which sight may start or stop.
    breaks: Vec<Point>,
    stack: Vec<Front>,
    cutter: Cutter,
}

impl Walker {
    /// Goes round the eye's own triangles, and follows each window that is in the cone and does
    /// not start in rock.
    pub(super) fn expand(&mut self, scene: &Scene, gaze: &Gaze, wedges: &mut Wedges) {
        let (mesh, eye) = (&scene.index.mesh, gaze.eye);
        wedges.list.clear();
        wedges.others.clear();
        if gaze.is_shut() || !scene.bounds().contains(eye) {
            return;
        }
        let strip = |through| Strip { from: eye, through, above: true };
        let mut edge = mesh.rim(eye);
        let mut low = mesh.segment(edge).a;
        if let Some(cone) = gaze.cone {
            (edge, low) = (mesh.first_exit(edge, strip(cone.first)), cone.first);
        }
        self.find_breaks(scene, gaze, low);

        let mut open = !scene.rock.stops(strip(low));
        while let Some(&next_break) = self.breaks.last() {
            let corner = mesh.segment(edge).b;
            let to_corner = orient(eye, next_break, corner);
            let at_break = to_corner >= 0.0 && orient(eye, low, next_break) > 0.0;
            let high = if at_break { next_break } else { corner };
            if open {
                let front = Front { window: Window { low, high }, edge, met: 0 };
                if gaze.range.is_finite() || !scene.index.loose.is_empty() {
                    self.follow::<true>(scene, gaze, front, wedges);
                } else {
                    self.follow::<false>(scene, gaze, front, wedges);
                }
            }
            if !at_break || to_corner == 0.0 {
                edge = mesh.next_on_rim(edge, eye);
            }
            if at_break {
                self.breaks.pop();
                open = !self.breaks.is_empty() && !scene.rock.stops(strip(high));
            }
            low = high;
        }
    }

    /// The breaks after `first`, last first. The last of all is where the cone or the turn ends.
    fn find_breaks(&mut self, scene: &Scene, gaze: &Gaze, first: Point) {
        let compass = Compass { eye: gaze.eye, zero: first };
        let last = gaze.cone.map(|cone| cone.last);
        self.breaks.clear();
        scene.rock.edges_at(gaze.eye, &mut self.breaks);
        self.breaks.retain(|&way| {
            compass.compare(way, first).is_gt()
                && last.is_none_or(|last| compass.compare(way, last).is_lt())
        });
        let by_place = |a: Point, b: Point| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
        sort_by(&mut self.breaks, |&a, &b| compass.compare(b, a).then(by_place(a, b)));
        self.breaks.dedup_by(|a, b| compass.compare(*a, *b).is_eq());
        self.breaks.insert(0, last.unwrap_or(first));
    }

    /// Follows one window to its ends, lower angles first. Without `FULL`, there is no range to
    /// watch and no loose wall.
    fn follow<const FULL: bool>(
        &mut self,
        scene: &Scene,
        gaze: &Gaze,
        first: Front,
        wedges: &mut Wedges,
    ) {
        let (mesh, eye) = (&scene.index.mesh, gaze.eye);
        let has_loose = FULL && !scene.index.loose.is_empty();
        let horizon = horizon(scene, gaze);
        if has_loose {
            self.cutter.start(scene);
            self.cutter.gather(scene, eye, first.window, first.edge);
        }
        self.stack.push(Front { met: self.cutter.met(), ..first });
        while let Some(Front { mut window, mut edge, met }) = self.stack.pop() {
            if has_loose {
                self.cutter.forget_after(met);
            }
            let barrier = loop {
                let beyond = mesh.edge(edge ^ 1);
                if beyond.mark != CLEAR || (FULL && is_farther(mesh.segment(edge), eye, horizon)) {
                    break Some(Barrier { segment: mesh.segment(edge), mark: beyond.mark });
                }
                if has_loose {
                    if self.cutter.hides(eye, window, mesh.segment(edge)) {
                        break None;
                    }
                    self.cutter.gather(scene, eye, window, edge ^ 1);
                }
                let apex = mesh.point(beyond.apex);
                // Neither branch can be foreseen, so both tests are under way before the first.
                let [from_low, from_high] = orient_both(eye, [window.low, window.high], apex);
                if from_low <= 0.0 {
                    edge = beyond.prev;
                } else {
                    if from_high < 0.0 {
                        let met = if has_loose { self.cutter.met() } else { 0 };
                        self.stack.push(Front {
                            window: Window { low: apex, ..window },
                            edge: beyond.prev,
                            met,
                        });
                        window.high = apex;
                    }
                    edge = beyond.next;
                }
            };
            match barrier {
                Some(barrier) if !has_loose || self.cutter.met() == 0 => {
                    wedges.list.push(Wedge { window, barrier, others: 0..0 });
                }
                _ => self.cutter.cut(eye, window, barrier, wedges),
            }
        }
    }
}

/// The square of a distance past the range by more than [`is_farther`] can be wrong.
fn horizon(scene: &Scene, gaze: &Gaze) -> f64 {
    let size = scene.bounds().width() + scene.bounds().height();
    let distance = gaze.range + 16.0 * f64::EPSILON * (gaze.range + size);
    distance * distance
}

/// Whether all of `edge` is farther from `eye` than the distance whose square is given.
#[inline]
fn is_farther(edge: Segment, eye: Point, square: f64) -> bool {
    let (a, b, along) = (edge.a - eye, edge.b - eye, edge.b - edge.a);
    a.dot(a).min(b.dot(b)) > square
        && (a.dot(along) >= 0.0
            || b.dot(along) <= 0.0
            || a.cross(along) * a.cross(along) > square * along.dot(along))
}
