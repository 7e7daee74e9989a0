//! A recipe as a command line.

use cavelight_core::CaveOptions;

use super::{Recipe, Source};
use crate::notation::write_pin;

/// The flags for the options that a preset sets.
fn flags(options: &CaveOptions) -> [(&'static str, String); 10] {
    [
        ("size", format!("{}x{}", options.width, options.height)),
        ("fill", options.fill.to_string()),
        ("steps", options.steps.to_string()),
        ("rule", options.rule.to_string()),
        ("pockets", options.pockets.name().into()),
        ("passage", options.passage.to_string()),
        ("min-chamber", options.min_chamber.to_string()),
        ("min-island", options.min_island.to_string()),
        ("loops", options.loops.to_string()),
        ("min-floor", options.min_floor.to_string()),
    ]
}

/// How many of those flags, from the first, an endless cave has.
const ENDLESS_FLAGS: usize = 4;

impl Recipe {
    /// The shortest `cavelight cave` command that makes this cave. No shell needs it quoted.
    ///
    /// It is `None` if the recipe has a starting grid or items, for which there is `--recipe`.
    #[must_use]
    pub fn to_command(&self) -> Option<String> {
        let changes = |start: String, preset: CaveOptions, count: usize| {
            let pairs = flags(&self.options).into_iter().zip(flags(&preset)).take(count);
            let changed = pairs.filter(|(ours, theirs)| ours != theirs);
            changed.fold(start, |line, ((flag, value), _)| format!("{line} --{flag} {value}"))
        };
        let options = match self.source {
            Source::Endless(x, y) => changes(
                format!(" --endless --origin {x},{y}"),
                CaveOptions::classic(),
                ENDLESS_FLAGS,
            ),
            Source::Noise if self.items.is_empty() => std::cmp::min_by_key(
                changes(String::new(), CaveOptions::classic(), usize::MAX),
                changes(" --preset playable".into(), CaveOptions::playable(), usize::MAX),
                String::len,
            ),
            _ => return None,
        };
        let pins: String =
            self.options.pins.iter().map(|pin| format!(" --pin {}", write_pin(pin))).collect();
        Some(format!("cavelight cave --seed {}{options}{pins}", self.seed))
    }
}
