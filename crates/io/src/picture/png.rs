use std::io::{self, Write};

use cavelight_core::Point;
use tiny_skia::{
    Color, FillRule, GradientStop, IntSize, LineCap, PathBuilder, Pixmap, RadialGradient, Shader,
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
        Paint::Glow { center, radius, stops } => {
            let center = tiny_skia::Point::from_xy(center.x as f32, center.y as f32);
            let stops = stops
                .map(|(offset, rgb, opacity)| GradientStop::new(offset, color(rgb, opacity)))
                .into();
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

/// Draws on the band of the picture that starts at row `top`. A shape with no extent gives `None`.
fn draw(pixmap: &mut Pixmap, top: u32, shape: &Shape) -> Option<()> {
    let up = Transform::from_translate(0.0, -(top as f32));
    let (path, paint) = match shape {
        Shape::Ground(ground) => {
            ground.paint(top, pixmap.data_mut());
            return Some(());
        }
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
                pixmap.stroke_path(&path, &brush(&Paint::Flat(*color))?, &stroke, up, None);
            }
            return Some(());
        }
    };
    pixmap.fill_path(&path, &paint, FillRule::EvenOdd, up, None);
    Some(())
}

impl Picture {
    /// Writes it as PNG.
    ///
    /// # Errors
    /// If `out` fails, or memory runs out.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        /// A large picture is drawn in bands of this many pixels, to save memory.
        const BAND: u32 = 1 << 23;
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        if self.width * self.height > BAND {
            encoder.set_compression(png::Compression::Fast);
        }
        let mut writer = encoder.write_header()?;
        let (mut stream, rows) = (writer.stream_writer()?, BAND / self.width);
        for top in (0..self.height).step_by(rows as usize) {
            stream.write_all(&self.band(top, rows.min(self.height - top))?)?;
        }
        stream.finish()?;
        Ok(writer.finish()?)
    }

    /// The opaque RGBA pixels of this many `rows`, from row `top`.
    pub(crate) fn band(&self, top: u32, rows: u32) -> io::Result<Vec<u8>> {
        let (mut bytes, length) = (Vec::new(), self.width as usize * rows as usize * 4);
        bytes.try_reserve_exact(length)?;
        bytes.resize(length, 0);
        let pixmap =
            IntSize::from_wh(self.width, rows).and_then(|size| Pixmap::from_vec(bytes, size));
        let mut pixmap = pixmap.ok_or(io::ErrorKind::InvalidInput)?;
        pixmap.fill(color(self.background, 1.0));
        for shape in &self.shapes {
            draw(&mut pixmap, top, shape);
        }
        Ok(pixmap.take())
    }
}
