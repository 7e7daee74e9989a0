use cavelight_core::{Point, Scene, Segment, Solid};

use super::{Paint, Picture, Shape, clip};
use crate::palette::{GUARD, LIGHT_FAR, LIGHT_MIDDLE, LIGHT_NEAR, NIGHT, Rgb, WALL, WALL_EDGE};

// As shares of the picture's longer side.
const MARGIN: f64 = 0.015;
const LINE_WIDTH: f64 = 0.0016;
const EYE_RADIUS: f64 = 0.006;

impl Picture {
    /// A scene, lit by each (eye, polygon) of `views`, in the Sight scene's colours.
    ///
    /// `solids` are those that the scene was built with. The longer side has `pixels` pixels, kept
    /// within 1 to [`Picture::MAX_SIDE`].
    #[must_use]
    pub fn of_sight(
        scene: &Scene,
        solids: &[Solid],
        views: &[(Point, &[Point])],
        pixels: u32,
    ) -> Self {
        let (bounds, side) = (scene.bounds(), f64::from(pixels.clamp(1, Self::MAX_SIDE)));
        let scale = side * (1.0 - 2.0 * MARGIN) / bounds.width().max(bounds.height());
        let place = |point: Point| (point - bounds.min) * scale + Point::new(side, side) * MARGIN;
        let ring = |ring: &[Point]| clip(ring, bounds).into_iter().map(place).collect::<Vec<_>>();
        let lines =
            |segments, color| Shape::Lines { segments, color, width: (side * LINE_WIDTH).max(1.0) };

        // Many lights are fainter, so that their overlaps show.
        let opacity = (2.0 / views.len() as f32).sqrt().clamp(0.25, 1.0);
        let lights =
            views.iter().filter(|(_, polygon)| !polygon.is_empty()).map(|&(eye, polygon)| {
                let radius =
                    polygon.iter().map(|&corner| eye.distance(corner) * scale).fold(1.0, f64::max);
                let stops = [(0.0, LIGHT_NEAR), (0.35, LIGHT_MIDDLE), (1.0, LIGHT_FAR)];
                let stops = stops.map(|(share, color)| (share, color, opacity));
                Shape::Area(vec![ring(polygon)], Paint::Glow { center: place(eye), radius, stops })
            });
        let mut shapes: Vec<_> = lights.collect();

        let outlines = scene.grid().and_then(|grid| grid.outlines().ok()).into_iter().flatten();
        let rock = outlines.map(|outline| ring(outline.corners())).collect();
        let solids = solids.iter().map(|solid| solid.rings().map(ring).collect());
        shapes.extend(solids.chain([rock]).map(|rings| Shape::Area(rings, Paint::Flat(WALL))));

        shapes.push(lines(Segment::ring(&ring(&bounds.corners())).collect(), WALL));
        let shut = scene.walls().filter(|&(id, _)| !scene.is_open(id));
        let parts = shut.filter_map(|(_, wall)| {
            Segment::ring(&ring(&[wall.a, wall.b]))
                .max_by(|p, q| p.a.distance(p.b).total_cmp(&q.a.distance(q.b)))
        });
        shapes.push(lines(parts.collect(), WALL_EDGE));

        for &(eye, _) in views.iter().filter(|(eye, _)| bounds.contains(*eye)) {
            let disc = |share: f64, color| Shape::Disc {
                center: place(eye),
                radius: side * EYE_RADIUS * share,
                color,
            };
            shapes.extend([disc(1.0, Rgb([255; 3])), disc(0.72, GUARD)]);
        }
        let [width, height] = [bounds.width(), bounds.height()]
            .map(|length| ((length * scale + 2.0 * MARGIN * side).round() as u32).max(1));
        Self { width, height, background: NIGHT, shapes }
    }
}
