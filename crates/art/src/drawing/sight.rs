//! Draws a visibility scene: the polygon that each eye (viewpoint) sees, as a light; then the solids
//! and walls; and last the eyes.

use cavelight_core::{Point, Rect, Scene, Segment, Solid};

use super::{Drawing, Glow, GradientStop, Paint, Shape};
use crate::palette::{GUARD, LIGHT_FAR, LIGHT_MIDDLE, LIGHT_NEAR, NIGHT, WALL, WALL_EDGE, WHITE};

// As shares of the drawing's longer side.
const MARGIN: f64 = 0.015;
const LINE_WIDTH: f64 = 0.0016;
const EYE_RADIUS: f64 = 0.006;

/// The mapping from a scene to pixels.
struct Viewport {
    bounds: Rect,
    /// The drawing's longer side.
    side: f64,
    /// Pixels to a unit of the scene.
    scale: f64,
}

impl Drawing {
    /// Draws a scene and its `solids`, lit by each (eye, polygon) of `views`. The longer side has
    /// `pixels` pixels.
    #[must_use]
    pub fn of_sight(
        scene: &Scene,
        solids: &[Solid],
        views: &[(Point, &[Point])],
        pixels: u32,
    ) -> Self {
        let bounds = scene.bounds();
        let viewport = Viewport::new(bounds, pixels.into());
        let mut shapes = Vec::new();

        // Many lights are fainter, so that their overlaps show.
        let opacity = (2.0 / views.len() as f32).sqrt().clamp(0.25, 1.0);
        for &(eye, polygon) in views.iter().filter(|(_, polygon)| !polygon.is_empty()) {
            shapes.push(viewport.light(eye, polygon, opacity));
        }

        let filled = |rings| Shape::Area { rings, paint: Paint::Flat(WALL) };
        for solid in solids {
            shapes.push(filled(solid.rings().map(|ring| viewport.ring(ring)).collect()));
        }
        let rock = scene.grid().and_then(|grid| grid.outlines().ok()).into_iter().flatten();
        shapes.push(filled(rock.map(|outline| viewport.ring(outline.corners())).collect()));

        let width = (viewport.side * LINE_WIDTH).max(1.0);
        let frame = Segment::ring(&viewport.ring(&bounds.corners())).collect();
        shapes.push(Shape::Lines { segments: frame, color: WALL, width });
        let shut = scene.walls().filter(|&(id, _)| !scene.is_open(id));
        let walls = shut.filter_map(|(_, wall)| viewport.segment(wall)).collect();
        shapes.push(Shape::Lines { segments: walls, color: WALL_EDGE, width });

        for &(eye, _) in views.iter().filter(|(eye, _)| bounds.contains(*eye)) {
            let center = viewport.point(eye);
            let radius = viewport.side * EYE_RADIUS;
            shapes.push(Shape::Disc { center, radius, color: WHITE });
            shapes.push(Shape::Disc { center, radius: radius * 0.72, color: GUARD });
        }
        let [width, height] =
            [bounds.width(), bounds.height()].map(|side| viewport.with_margins(side));
        Self { width, height, background: NIGHT, shapes }
    }
}

impl Viewport {
    fn new(bounds: Rect, side: f64) -> Self {
        let scale = side * (1.0 - 2.0 * MARGIN) / bounds.width().max(bounds.height());
        Self { bounds, side, scale }
    }

    /// The pixels that a length of the scene takes, with a margin at each end.
    fn with_margins(&self, length: f64) -> u32 {
        ((length * self.scale + 2.0 * MARGIN * self.side).round() as u32).max(1)
    }

    fn point(&self, point: Point) -> Point {
        (point - self.bounds.min) * self.scale + Point::new(self.side, self.side) * MARGIN
    }

    /// The part of a ring that is in bounds. Renderers work in `f32`, and cannot be given far points.
    fn ring(&self, ring: &[Point]) -> Vec<Point> {
        let mut ring = ring.to_vec();
        for side in self.bounds.sides() {
            ring = clip(&ring, side);
        }
        ring.into_iter().map(|point| self.point(point)).collect()
    }

    /// The part of a segment that is in bounds. It is clipped as a ring of two points, and the longest
    /// side of the result is taken.
    fn segment(&self, segment: Segment) -> Option<Segment> {
        let length = |side: &Segment| side.a.distance(side.b);
        Segment::ring(&self.ring(&[segment.a, segment.b]))
            .max_by(|p, q| length(p).total_cmp(&length(q)))
    }

    fn light(&self, eye: Point, polygon: &[Point], opacity: f32) -> Shape {
        let distances = polygon.iter().map(|&corner| eye.distance(corner) * self.scale);
        let stops = [
            GradientStop { offset: 0.0, color: LIGHT_NEAR, opacity },
            GradientStop { offset: 0.35, color: LIGHT_MIDDLE, opacity },
            GradientStop { offset: 1.0, color: LIGHT_FAR, opacity },
        ];
        let glow = Glow { center: self.point(eye), radius: distances.fold(1.0, f64::max), stops };
        Shape::Area { rings: vec![self.ring(polygon)], paint: Paint::Glow(glow) }
    }
}

/// One step of Sutherland–Hodgman clipping: the part of a ring on the inner side of `side`.
fn clip(ring: &[Point], side: Segment) -> Vec<Point> {
    let depth = |point: Point| (side.b - side.a).cross(point - side.a);
    let mut kept = Vec::new();
    for Segment { a, b } in Segment::ring(ring) {
        if depth(a) >= 0.0 {
            kept.push(a);
        }
        if (depth(a) < 0.0) != (depth(b) < 0.0) {
            kept.push(a.lerp(b, depth(a) / (depth(a) - depth(b))));
        }
    }
    kept
}
