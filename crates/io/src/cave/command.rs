//! Writes a recipe (a cave's seed and options) as the `cavelight cave` command that makes it.

use cavelight_core::notation::write_pin;
use cavelight_core::{CaveOptions, CaveRecipe, OptionPhase, Preset, Source, Spelling};

/// Returns the shortest `cavelight cave` command that makes this cave. No shell needs it quoted.
///
/// It is `None` if the recipe has a starting grid or items, for which there is `--recipe`.
#[must_use]
pub fn recipe_to_command(recipe: &CaveRecipe) -> Option<String> {
    let flags = match recipe.source {
        Source::Endless(x, y) => {
            format!(" --endless --origin {x},{y}{}", changes(recipe, Preset::default()))
        }
        Source::Noise if recipe.items.is_empty() => {
            Preset::ALL.iter().map(|&preset| changes(recipe, preset)).min_by_key(String::len)?
        }
        _ => return None,
    };
    let mut command = format!("cavelight cave --seed {}{flags}", recipe.seed);
    for pin in &recipe.options.pins {
        command += &format!(" --pin {}", write_pin(pin));
    }
    Some(command)
}

/// The flags that choose `preset`, and then change its options to the recipe's.
fn changes(recipe: &CaveRecipe, preset: Preset) -> String {
    let start = preset.options();
    let mut flags = String::new();
    if preset != Preset::default() {
        flags += &format!(" --preset {}", preset.name());
    }
    let (width, height) = recipe.size();
    if (width, height) != (start.width, start.height) {
        flags += &format!(" --size {width}x{height}");
    }
    let is_endless = recipe.source.origin().is_some();
    for spec in CaveOptions::SPECS {
        let value = spec.get(&recipe.options);
        let has_effect = !is_endless || spec.phase() != OptionPhase::Shaping;
        if has_effect && value != spec.get(&start) {
            flags += &format!(" {} {value}", Spelling::Flag.of(spec.name()));
        }
    }
    flags
}
