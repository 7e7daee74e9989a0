//! A picture as a list of shapes, so that SVG and PNG show the same.

mod cave;
mod ground_curves;
#[cfg(feature = "png")]
mod ground_pixels;
#[cfg(feature = "png")]
mod png;
mod sight;
mod svg;

use cavelight_core::{Point, Rect, Segment};

use crate::palette::Rgb;

/// Something drawn, ready to be written as SVG or PNG.
///
/// ```
/// use cavelight_core::{Cave, CaveOptions};
/// use cavelight_io::Picture;
///
/// let (cave, mut svg) = (Cave::generate(42, &CaveOptions::playable())?, Vec::new());
/// Picture::of_cave(cave.walls(), &[], 16)?.write_svg(&mut svg)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    width: u32,
    height: u32,
    background: Rgb,
    /// From back to front, in pixels.
    shapes: Vec<Shape>,
}

#[derive(Clone, Debug)]
enum Shape {
    /// It covers the whole picture.
    Ground(cave::Ground),
    /// Rings, filled even-odd.
    Area(Vec<Vec<Point>>, Paint),
    Lines {
        segments: Vec<Segment>,
        color: Rgb,
        width: f64,
    },
    Disc {
        center: Point,
        radius: f64,
        color: Rgb,
    },
}

#[derive(Clone, Debug)]
enum Paint {
    Flat(Rgb),
    /// Colours and opacities at shares of `radius` from `center`.
    Glow {
        center: Point,
        radius: f64,
        stops: [(f32, Rgb, f32); 3],
    },
}

impl Picture {
    /// The most pixels along a side.
    pub const MAX_SIDE: u32 = 16_384;

    /// The width and height in pixels.
    #[must_use]
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }
}

/// The part of a ring that is inside `frame`. Renderers work in `f32`, and cannot be given far points.
fn clip(ring: &[Point], frame: Rect) -> Vec<Point> {
    frame.sides().into_iter().fold(ring.to_vec(), |ring, side| {
        let depth = |point: Point| (side.b - side.a).cross(point - side.a);
        let keep = |Segment { a, b }| {
            let crossing = ((depth(a) < 0.0) != (depth(b) < 0.0))
                .then(|| a.lerp(b, depth(a) / (depth(a) - depth(b))));
            (depth(a) >= 0.0).then_some(a).into_iter().chain(crossing)
        };
        Segment::ring(&ring).flat_map(keep).collect()
    })
}
