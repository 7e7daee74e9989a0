//! A long run: its progress bar, and Ctrl-C.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use cavelight_core::{LifeError, Pattern, Universe};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The exit status that shells use for Ctrl-C.
pub const INTERRUPTED: u8 = 130;
/// About a tenth of a second.
const SLICE_OF_WORK: u64 = 100_000_000;
/// A run that is over sooner shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(400);

/// While this is set, Ctrl-C clears it. Otherwise Ctrl-C ends the program at once.
static RUNNING: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub struct Interrupted {
    generation: u64,
    target: u64,
    population: u128,
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { generation, target, population } = self;
        write!(
            f,
            "interrupted at generation {generation} of {target}, with population {population}; nothing was written"
        )
    }
}

impl std::error::Error for Interrupted {}

pub struct Runner {
    pub universe: Universe,
    start: u64,
    target: u64,
    /// It draws only on a terminal.
    bar: ProgressBar,
}

impl Runner {
    pub fn new(universe: Universe, generations: u64, with_bar: bool) -> Result<Self> {
        let start = universe.generation();
        let target = start.checked_add(generations).ok_or(LifeError::GenerationOverflow)?;
        let style = ProgressStyle::with_template(
            "{wide_bar} {human_pos} of {human_len} generations, {elapsed}, {msg}",
        )?;
        let bar = if with_bar { ProgressBar::new(generations) } else { ProgressBar::hidden() };
        RUNNING.store(true, Ordering::SeqCst);
        ctrlc::set_handler(|| {
            if !RUNNING.swap(false, Ordering::SeqCst) {
                std::process::exit(INTERRUPTED.into());
            }
        })?;
        Ok(Self {
            universe,
            start,
            target,
            bar: bar.with_style(style).with_finish(ProgressFinish::AndClear),
        })
    }

    /// The state now and after every `step` up to the target, or with no step only the last one.
    pub fn frames(&mut self, step: Option<u64>) -> impl Iterator<Item = Result<Pattern>> {
        let mut stride = Some(if step.is_some() { 0 } else { self.target - self.start });
        std::iter::from_fn(move || {
            let frame =
                self.advance(stride.take()?).and_then(|()| Ok(self.universe.to_pattern()?));
            let left = self.target - self.universe.generation();
            stride = step.filter(|_| left > 0 && frame.is_ok()).map(|step| step.min(left));
            Some(frame)
        })
    }

    fn advance(&mut self, mut left: u64) -> Result<()> {
        let Self { universe, start, target, bar } = self;
        while left > 0 {
            if !RUNNING.load(Ordering::SeqCst) {
                return Err(Interrupted {
                    generation: universe.generation(),
                    target: *target,
                    population: universe.population(),
                }
                .into());
            }
            let done = universe.advance_within(left, SLICE_OF_WORK);
            left -=
                done.with_context(|| format!("stopped at generation {}", universe.generation()))?;
            if bar.elapsed() > QUIET_TIME {
                bar.set_position(universe.generation() - *start);
                bar.set_message(format!("{} MiB", universe.memory_in_use() >> 20));
            }
        }
        Ok(())
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        RUNNING.store(false, Ordering::SeqCst);
    }
}
