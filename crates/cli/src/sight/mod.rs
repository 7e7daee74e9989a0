//! `cavelight sight`: reads a scene of walls, finds the visibility polygon (the view) from each
//! viewpoint (an eye), and writes the views in one format.

mod values;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cavelight_core::{Eye, Point, RayView, Scene, SightError, View};
use cavelight_io::{Picture, SceneFile};
use clap::ValueEnum;

use crate::message::tell;
use crate::output::Output;
use crate::values::whole;
use crate::{input, progress};

#[derive(clap::Args)]
#[command(after_help = r#"A scene is a grid of # and ., or JSON in which every key is optional:
  {"bounds": [x, y, w, h], "walls": [[x1, y1, x2, y2]], "solids": [[[x, y], ...]], "eyes": [[x, y]]}

Examples:
  cavelight sight scene.json --format areas
  cavelight sight cave.txt --eye 36.5,22.5 --range 12 -o light.png"#)]
pub struct Options {
    /// The scene's file, or - for standard input
    scene: PathBuf,
    /// A point to look from, in place of the scene's eyes; may be repeated. A cell's centre is like 3.5,4.5
    #[arg(long, value_name = "X,Y", value_parser = values::point, allow_hyphen_values = true)]
    eye: Vec<Point>,
    /// How far each eye sees
    #[arg(long, value_name = "R", value_parser = values::range, allow_hyphen_values = true)]
    range: Option<f64>,
    /// The full width of each eye's cone
    #[arg(long, value_name = "DEG", value_parser = values::fov, allow_hyphen_values = true)]
    fov: Option<f64>,
    /// The middle of the cone: 0 is right, and 90 is down
    #[arg(long, value_name = "DEG", value_parser = values::facing, allow_hyphen_values = true, default_value = "0", requires = "fov")]
    facing: f64,
    /// How far the chords of an arc may fall short, as a share of the range
    #[arg(long, value_name = "SHARE", value_parser = values::tolerance, default_value_t = Eye::DEFAULT_TOLERANCE)]
    tolerance: f64,
    /// How to look
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    method: Method,
    /// What to write [default: json]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// The length of a picture's longer side
    #[arg(long, value_name = "N", default_value_t = 1200, value_parser = whole(16..=Picture::MAX_SIDE))]
    pixels: u32,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Method {
    /// Triangular expansion
    #[default]
    Exact,
    /// Three rays at each wall end: slow and approximate
    Rays,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    /// Each eye, its area and its polygon
    #[default]
    Json,
    /// One area a line
    Areas,
    /// A picture
    Svg,
    /// The same picture, in pixels
    Png,
}

const EXTENSIONS: [(&str, Format); 5] = [
    ("json", Format::Json),
    ("areas", Format::Areas),
    ("txt", Format::Areas),
    ("svg", Format::Svg),
    ("png", Format::Png),
];

/// The most polygon corners in all views. In JSON, they would fill 256 MiB even if each were `[0, 0],
/// `.
const MOST_CORNERS: usize = 1 << 25;

/// Buffers that are reused from one eye to the next.
#[derive(Default)]
struct Buffers {
    view: View,
    rays: RayView,
}

struct Seen {
    eye: Point,
    area: f64,
    polygon: Vec<Point>,
}

pub fn run(options: &Options) -> Result<()> {
    let Options { output, .. } = options;
    let format = output.format(options.format, &EXTENSIONS)?;
    if format == Format::Png {
        output.check_binary()?;
    }
    let name = input::name(&options.scene);
    let file = SceneFile::from_bytes(&input::read(&options.scene)?).context(name.clone())?;
    for key in &file.unknown_keys {
        tell(format!(
            "warning: {name}: {key:?} is not used; a scene has bounds, walls, solids and eyes"
        ));
    }
    progress::task("building the scene");
    let scene = file.scene().context(name.clone())?;
    let eyes = if options.eye.is_empty() { &file.eyes } else { &options.eye };
    ensure!(!eyes.is_empty(), "{name} has no eye: give --eye X,Y");

    let bar = progress::counted_task(eyes.len() as u64, "views");
    let mut buffers = Buffers::default();
    let mut views = Vec::new();
    let mut corners = 0;
    for (index, &eye) in eyes.iter().enumerate() {
        let seen = look(&scene, eye, options, format, &mut buffers)
            .with_context(|| format!("{name}: eye {index}"))?;
        corners += seen.polygon.len();
        ensure!(
            corners <= MOST_CORNERS,
            "the views have more than the limit of {MOST_CORNERS} corners in all: give fewer eyes, a shorter --range, a larger --tolerance, or --format areas"
        );
        views.push(seen);
        bar.inc(1);
    }
    let blind = views.iter().filter(|view| view.area == 0.0).count();
    if blind > 0 {
        tell(format!(
            "note: {blind} of {} eyes see nothing: are they in a solid, or out of bounds?",
            views.len()
        ));
    }

    let picture = || {
        let lit: Vec<_> = views.iter().map(|view| (view.eye, &view.polygon[..])).collect();
        Picture::of_sight(&scene, &file.solids, &lit, options.pixels)
    };
    match format {
        Format::Json => output.write_text(|out| write_json(out, &views)),
        Format::Areas => output
            .write_text(|out| views.iter().try_for_each(|view| writeln!(out, "{}", view.area))),
        Format::Svg => output.write_text(|out| picture().write_svg(out)),
        Format::Png => output.write(|out| picture().write_png(out)),
    }
}

fn look(
    scene: &Scene,
    at: Point,
    options: &Options,
    format: Format,
    Buffers { view, rays }: &mut Buffers,
) -> Result<Seen, SightError> {
    let eye = Eye::at(at).cone(options.facing, options.fov.unwrap_or(Eye::DEFAULT_FOV));
    let eye = eye.range(options.range.unwrap_or(Eye::DEFAULT_RANGE)).tolerance(options.tolerance);
    let (area, polygon) = match options.method {
        Method::Exact => scene.view_into(&eye, view).map(|()| (view.area(), view.polygon()))?,
        Method::Rays => scene.cast_rays_into(&eye, rays).map(|()| (rays.area(), rays.polygon()))?,
    };
    Ok(Seen {
        eye: at,
        area,
        polygon: if format == Format::Areas { Vec::new() } else { polygon.to_vec() },
    })
}

/// Writes one view a line. The values are all finite numbers, which Rust prints as valid JSON.
fn write_json(out: &mut dyn Write, views: &[Seen]) -> io::Result<()> {
    let separator = |index: usize, between| if index == 0 { "" } else { between };
    write!(out, r#"{{"views": ["#)?;
    for (index, Seen { eye, area, polygon }) in views.iter().enumerate() {
        write!(
            out,
            r#"{}{{"eye": [{}, {}], "area": {area}, "polygon": ["#,
            separator(index, ",\n"),
            eye.x,
            eye.y
        )?;
        for (index, corner) in polygon.iter().enumerate() {
            write!(out, "{}[{}, {}]", separator(index, ", "), corner.x, corner.y)?;
        }
        write!(out, "]}}")?;
    }
    writeln!(out, "]}}")
}
