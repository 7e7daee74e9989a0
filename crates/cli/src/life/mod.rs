//! `cavelight life`.

mod report;
mod runner;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cavelight_core::{Bounds, NamedPattern, Pattern, Universe};
use cavelight_io::LifeFrame;
use clap::{ValueEnum, value_parser};
use runner::Runner;
pub use runner::{INTERRUPTED, Interrupted};

use crate::output::Output;
use crate::{input, values};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cavelight life acorn --generations 5206
  cavelight life gun.rle --generations 2^40 -o later.mc
  cavelight life r-pentomino --watch")]
pub struct Options {
    /// A file, a name from --list, an apgcode, or - for standard input
    #[arg(value_name = "FILE|NAME|-", required_unless_present = "list")]
    pattern: Option<PathBuf>,
    /// Lists the library's patterns
    #[arg(long, exclusive = true)]
    list: bool,
    /// How far to run, on from the file's own generation, such as 1000, 2^40 or 1e6 [default: 0]
    #[arg(short, long, value_name = "N", value_parser = values::count, allow_hyphen_values = true)]
    generations: Option<u64>,
    /// A rule in place of the file's, such as B36/S23, HighLife or B3/S23:T64,48
    #[arg(long, value_name = "R", value_parser = values::rule)]
    rule: Option<String>,
    /// How to run the plane
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,
    /// The most memory to run in
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u32).range(1..))]
    memory: u32,
    /// Adds to a summary or JSON what the result is, or becomes within N generations
    #[arg(long, value_name = "N", value_parser = values::count, num_args = 0..=1, require_equals = true, default_missing_value = "1000")]
    identify: Option<u64>,
    /// Animates the run in the terminal: until Ctrl-C, unless --generations is given
    #[arg(long)]
    watch: bool,
    /// Generations to a frame of --watch or a GIF [default: 1, or enough to keep to 200 frames]
    #[arg(long, value_name = "N", value_parser = values::count)]
    step: Option<u64>,
    /// Frames a second of --watch or a GIF
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = value_parser!(u16).range(1..=50))]
    fps: u16,
    /// The most pixels along a picture's side
    #[arg(long, value_name = "N", default_value_t = 800, value_parser = value_parser!(u32).range(16..=16_384))]
    pixels: u32,
    /// What to write [default: summary]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Engine {
    /// Whichever is doing less work
    #[default]
    Auto,
    /// Best for chaos
    Tiles,
    /// HashLife: best for patterns that repeat
    Hash,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    /// The rule, generation, population and bounds
    #[default]
    Summary,
    /// The same, as JSON
    Json,
    /// The cells as # and .
    Text,
    /// Run-length encoding
    Rle,
    /// Plaintext
    Cells,
    /// Macrocell, for huge patterns
    Mc,
    /// A picture of the result
    Png,
    /// An animation of the run
    Gif,
}

const EXTENSIONS: [(&str, Format); 7] = [
    ("json", Format::Json),
    ("txt", Format::Text),
    ("rle", Format::Rle),
    ("cells", Format::Cells),
    ("mc", Format::Mc),
    ("png", Format::Png),
    ("gif", Format::Gif),
];
const USUAL_FRAMES: u64 = 200;
const MOST_GIF_FRAMES: u64 = 5000;
/// What stands for the bounds of nothing.
const ORIGIN: Bounds = Bounds { x: 0, y: 0, width: 1, height: 1 };

pub fn run(options: &Options) -> Result<()> {
    let output = &options.output;
    let Some(source) = &options.pattern else { return output.write_text(report::library) };
    let format = output.format(options.format, &EXTENSIONS)?;
    let generations = options.generations.unwrap_or(0);
    let step = options.step.unwrap_or(generations.div_ceil(USUAL_FRAMES)).max(1);
    if matches!(format, Format::Png | Format::Gif) {
        output.check_binary()?;
    }
    if format == Format::Gif
        && (generations / step > MOST_GIF_FRAMES
            || (options.watch && options.generations.is_none()))
    {
        return Err(crate::usage(format!(
            "a GIF has at most {MOST_GIF_FRAMES} frames: give fewer --generations, or a larger --step"
        )));
    }

    let mut pattern = load(source)?;
    if let Some(rule) = &options.rule {
        pattern = pattern.with_rule(rule).with_context(|| input::name(source))?;
    }
    let mut universe = Universe::new(&pattern).with_context(|| input::name(source))?;
    universe.set_memory(usize::try_from(u64::from(options.memory) << 20).unwrap_or(usize::MAX));
    universe.set_engine(match options.engine {
        Engine::Auto => cavelight_core::Engine::Auto,
        Engine::Tiles => cavelight_core::Engine::Tiles,
        Engine::Hash => cavelight_core::Engine::Hash,
    });
    let frames = play(universe, options, step, format == Format::Gif)?;
    write(&frames, options, format)
}

/// An existing file wins over a name.
fn load(source: &Path) -> Result<Pattern> {
    if let Some(name) = source
        .to_str()
        .filter(|&name| name != "-" && !source.exists() && !name.contains(['.', '/']))
    {
        let is_apgcode = name.starts_with('x') && name.contains('_');
        let found = if is_apgcode {
            Some(name.parse().context(name.to_string())?)
        } else {
            NamedPattern::find(name).map(NamedPattern::pattern)
        };
        return found.with_context(|| {
            format!("{name} is neither a file nor a pattern in `cavelight life --list`")
        });
    }
    Pattern::from_bytes(&input::read(source)?).with_context(|| input::name(source))
}

/// Runs the universe. Returns its last state, after every earlier frame's if those are wanted.
fn play(
    universe: Universe,
    options: &Options,
    step: u64,
    keep_frames: bool,
) -> Result<Vec<Pattern>> {
    let endless = options.watch && options.generations.is_none();
    let mut left =
        options.generations.unwrap_or(if endless { u64::MAX - universe.generation() } else { 0 });
    let mut runner = Runner::new(universe, left, !options.watch)?;
    let mut screen = options.watch.then(|| watch::Screen::new(options.fps));
    let mut frames = Vec::new();
    loop {
        if !keep_frames {
            frames.clear();
        }
        if left == 0 || keep_frames || options.watch {
            frames.push(runner.universe.to_pattern()?);
        }
        screen.as_mut().zip(frames.last()).map(|(screen, frame)| screen.show(frame)).transpose()?;
        if left == 0 {
            return Ok(frames);
        }
        let stride = if keep_frames || options.watch { step.min(left) } else { left };
        left = match runner.advance(stride) {
            Err(error) if endless && error.is::<Interrupted>() => 0,
            result => result.map(|()| left - stride)?,
        };
    }
}

fn extent(pattern: &Pattern) -> Option<Bounds> {
    pattern.topology().bounds().or_else(|| pattern.bounds())
}

fn write(frames: &[Pattern], options: &Options, format: Format) -> Result<()> {
    let (output, last) = (&options.output, frames.last().context("there is no result")?);
    let text = |text: String| output.write_text(|out| out.write_all(text.as_bytes()));
    let identity = || options.identify.map(|generations| last.identify(generations)).transpose();
    let frame = || {
        let area = frames.iter().filter_map(extent).reduce(Bounds::union).unwrap_or(ORIGIN);
        LifeFrame::around(area, options.pixels, options.pixels)
    };
    match format {
        Format::Summary => text(report::summary(last, identity()?)),
        Format::Json => text(report::json(last, identity()?)),
        Format::Text if extent(last).is_none() => text(String::new()),
        Format::Text => {
            let grid =
                last.to_grid().context("the pattern is too large for text: use rle or mc")?;
            output.write_text(|out| write!(out, "{grid}"))
        }
        Format::Rle => text(last.to_rle()?),
        Format::Cells => text(last.to_plaintext()?),
        Format::Mc => text(last.to_macrocell()?),
        Format::Png => output.write(|out| frame().write_png(last, out)),
        Format::Gif => output.write(|out| frame().write_gif(frames, options.fps, out)),
    }
}
