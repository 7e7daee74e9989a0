use std::io::{self, Write};

use cavelight_core::Point;
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, PathBuilder, Pixmap, RadialGradient, Shader,
    SpreadMode, Stroke, Transform,
};

use super::{Paint, Picture, Shape};
use crate::palette::Rgb;

fn color(Rgb([red, green, blue]): Rgb, opacity: f32) -> Color {
    Color::from_rgba8(red, green, blue, (opacity * 255.0).round() as u8)
}

fn trace<'a>(lines: impl Iterator<Item = &'a [Point]>) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for (index, point) in lines.flat_map(|line| line.iter().enumerate()) {
        let step = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
        step(&mut path, point.x as f32, point.y as f32);
    }
    path.finish()
}

fn brush(paint: &Paint) -> Option<tiny_skia::Paint<'static>> {
    let shader = match *paint {
        Paint::Flat(rgb) => Shader::SolidColor(color(rgb, 1.0)),
        Paint::Glow { center, radius, stops, opacity } => {
            let center = tiny_skia::Point::from_xy(center.x as f32, center.y as f32);
            let stops =
                stops.map(|(offset, rgb)| GradientStop::new(offset, color(rgb, opacity))).into();
            RadialGradient::new(
                center,
                0.0,
                center,
                radius as f32,
                stops,
                SpreadMode::Pad,
                Transform::identity(),
            )?
        }
    };
    Some(tiny_skia::Paint { shader, ..Default::default() })
}

/// A shape with no extent gives `None`, and draws nothing.
fn draw(pixmap: &mut Pixmap, shape: &Shape) -> Option<()> {
    let (path, paint) = match shape {
        Shape::Area(rings, paint) => (trace(rings.iter().map(Vec::as_slice))?, brush(paint)?),
        Shape::Disc { center, radius, color } => (
            PathBuilder::from_circle(center.x as f32, center.y as f32, *radius as f32)?,
            brush(&Paint::Flat(*color))?,
        ),
        Shape::Lines { segments, color, width } => {
            /// The rasteriser slows down sharply on one path of very many edges.
            const BATCH: usize = 256;
            let stroke =
                Stroke { width: *width as f32, line_cap: LineCap::Round, ..Stroke::default() };
            let ends: Vec<_> = segments.iter().map(|segment| [segment.a, segment.b]).collect();
            for path in
                ends.chunks(BATCH).filter_map(|batch| trace(batch.iter().map(|pair| &pair[..])))
            {
                pixmap.stroke_path(
                    &path,
                    &brush(&Paint::Flat(*color))?,
                    &stroke,
                    Transform::identity(),
                    None,
                );
            }
            return Some(());
        }
    };
    pixmap.fill_path(&path, &paint, FillRule::EvenOdd, Transform::identity(), None);
    Some(())
}

impl Picture {
    /// Writes it as PNG.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_png(&self, mut out: impl Write) -> io::Result<()> {
        let mut pixmap = Pixmap::new(self.width, self.height).ok_or(io::ErrorKind::OutOfMemory)?;
        pixmap.fill(color(self.background, 1.0));
        for shape in &self.shapes {
            draw(&mut pixmap, shape);
        }
        out.write_all(&pixmap.encode_png().map_err(io::Error::other)?)
    }
}
