//! `cavelight life`: loads a pattern, runs it, and writes the result in one format.

mod options;
mod report;
mod runner;
mod watch;

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use cavelight_core::{Bounds, NamedPattern, Pattern, Universe};
use cavelight_io::LifeFrame;
pub use options::Options;
use options::{EXTENSIONS, Format};
use runner::Frames;
pub use runner::Interrupted;

use crate::message::{printable, usage};
use crate::output::Output;
use crate::{input, progress};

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
    let is_endless = options.watch && options.generations.is_none();
    if format == Format::Gif && (generations / step > MOST_GIF_FRAMES || is_endless) {
        return Err(usage(format!(
            "a GIF has at most {MOST_GIF_FRAMES} frames: give fewer --generations, or a larger --step"
        )));
    }

    let pattern = load(source)?;
    let start = || {
        Universe::with_options(&pattern, &options.universe()).with_context(|| input::name(source))
    };
    let goal = if is_endless { u64::MAX - pattern.generation() } else { generations };
    let step = (options.watch || format == Format::Gif).then_some(step);
    let run = play(Frames::new(start()?, goal, step)?, options, is_endless)?;
    let area = if format == Format::Gif { run.area } else { extent(&run.last) };
    let frame = LifeFrame::around(area.unwrap_or(ORIGIN), options.pixels, options.pixels);
    if format == Format::Gif {
        // The first run has found what the frame must hold. Keeping its states could take any amount
        // of memory, so it is run again.
        write_gif(Frames::new(start()?, goal, step)?, frame, options)
    } else {
        progress::task("working out the result");
        write(&run.last, frame, options, format)
    }
}

/// What is left of a run.
#[derive(Default)]
struct Run {
    last: Pattern,
    /// The box round all its frames.
    area: Option<Bounds>,
}

/// Runs to the end, on the screen if that is asked for. Ctrl-C is the normal end of an endless run.
fn play(frames: Frames, options: &Options, is_endless: bool) -> Result<Run> {
    let mut screen = options.watch.then(|| watch::Screen::new(options.fps));
    if screen.is_some() {
        progress::clear();
    }
    let mut run = Run::default();
    for frame in frames {
        run.last = match frame {
            Err(error) if is_endless && error.is::<Interrupted>() => break,
            frame => frame?,
        };
        if let Some(screen) = &mut screen {
            screen.show(&run.last)?;
        }
        run.area = run.area.into_iter().chain(extent(&run.last)).reduce(Bounds::union);
    }
    Ok(run)
}

fn write_gif(frames: Frames, frame: LifeFrame, options: &Options) -> Result<()> {
    // The writer takes only I/O errors, so the run's own is kept aside, for its exit status.
    let mut failure: Option<anyhow::Error> = None;
    let mut keep = |error| io::Error::other(failure.insert(error).to_string());
    let frames = frames.map(|pattern| pattern.map_err(&mut keep));
    let written = options.output.write(|out| frame.write_gif(frames, options.fps, out));
    failure.map_or(written, Err)
}

/// An existing file wins over a name.
fn load(source: &Path) -> Result<Pattern> {
    let is_name = |name: &&str| *name != "-" && !source.exists() && !name.contains(['.', '/']);
    let Some(name) = source.to_str().filter(is_name) else {
        return Pattern::from_bytes(&input::read(source)?).with_context(|| input::name(source));
    };
    let is_apgcode = name.starts_with('x') && name.contains('_');
    if is_apgcode {
        return name.parse().context(name.to_string());
    }
    NamedPattern::find(name).map(NamedPattern::pattern).with_context(|| {
        format!("{name} is neither a file nor a pattern in `cavelight life --list`")
    })
}

/// The board, or on the plane the box round the cells.
fn extent(pattern: &Pattern) -> Option<Bounds> {
    pattern.topology().bounds().or_else(|| pattern.bounds())
}

/// Every format but GIF.
fn write(last: &Pattern, frame: LifeFrame, options: &Options, format: Format) -> Result<()> {
    let output = &options.output;
    let text = |text: String| {
        output.write_text(|out| match output.is_terminal() {
            true => text.lines().try_for_each(|line| writeln!(out, "{}", printable(line))),
            false => out.write_all(text.as_bytes()),
        })
    };
    let identity = || options.identify.map(|generations| last.identify(generations)).transpose();
    match format {
        Format::Summary => text(report::summary(last, identity()?)),
        Format::Json => text(report::json(last, identity()?)),
        Format::Text if extent(last).is_none() => text(String::new()),
        Format::Text => {
            const ADVICE: &str = "the pattern is too large for text: use rle or mc";
            let Bounds { width, height, .. } = extent(last).unwrap_or(ORIGIN);
            Output::check_text((width + 1).saturating_mul(height)).context(ADVICE)?;
            let grid = last.to_grid().context(ADVICE)?;
            output.write_text(|out| write!(out, "{grid}"))
        }
        Format::Rle => text(last.to_rle()?),
        Format::Cells => text(last.to_plaintext()?),
        Format::Mc => text(last.to_macrocell()?),
        Format::Png | Format::Gif => output.write(|out| frame.write_png(last, out)),
    }
}
