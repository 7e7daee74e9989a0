//! `cargo xtask conformance`: Golly's whole collection, run here and by `bgolly`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use cavelight_core::{Bounds, LifeError, Pattern, PatternError, PatternErrorKind, Universe};

use crate::golly;
use crate::shell::{self, command};

const GENERATIONS: u64 = 1000;

pub fn run() -> Result<()> {
    let folder = golly::folder()?;
    let (mut agreed, mut refused, mut failed) = (0, 0, 0);
    for path in shell::files_under(&folder.join("Patterns"))? {
        let name = path.strip_prefix(&folder)?.display().to_string();
        if [".zip", ".lua"].iter().any(|ending| name.ends_with(ending)) {
            println!("not a pattern  {name}");
            continue;
        }
        match compare(&folder, &path) {
            Ok(()) => agreed += 1,
            Err(error) if is_refusal(&error) => {
                refused += 1;
                println!("refused        {name}: {error}");
            }
            Err(error) => {
                failed += 1;
                println!("FAILED         {name}: {error:#}");
            }
        }
    }
    println!(
        "\n{agreed} agree after {GENERATIONS} generations, {refused} are refused by name, {failed} fail"
    );
    ensure!(failed == 0 && agreed > 0, "the collection does not conform");
    Ok(())
}

fn is_refusal(error: &anyhow::Error) -> bool {
    use PatternErrorKind::{HistoryBoundary, Rule, Topology, UnsupportedFormat};
    let kind = error.downcast_ref().map(PatternError::kind);
    matches!(kind, Some(Rule(_) | Topology(_) | HistoryBoundary | UnsupportedFormat(_)))
        || matches!(error.downcast_ref(), Some(LifeError::BirthOnZero(_)))
}

/// Golly reads the file for itself, and every cell is compared, at its own coordinates.
fn compare(folder: &Path, path: &Path) -> Result<()> {
    let pattern = golly::read(path)?;
    let mut ours = Universe::new(&pattern)?;
    ours.advance(GENERATIONS)?;

    let result = shell::scratch("conformance")?.join("result.mc");
    let _ = fs::remove_file(&result);
    let is_history = fs::read(path)?.windows(11).any(|bytes| bytes == b"LifeHistory");
    let algorithm = if is_history { "RuleLoader" } else { "HashLife" };
    let mut bgolly =
        command(&format!("bgolly -q -q -a {algorithm} -m {} -i {GENERATIONS}", ours.generation()));
    bgolly.arg("-s").arg(folder.join("Rules/")).arg("-o").arg(&result).arg(path).output()?;
    let Ok(theirs) = golly::read(&result) else { bail!("bgolly gave no result that can be read") };
    ensure!(
        theirs.generation() == ours.generation(),
        "bgolly stopped at generation {}",
        theirs.generation()
    );

    let describe =
        |population: u128, bounds: Option<Bounds>| format!("{population} cells in {bounds:?}");
    let (here, there) = (
        describe(ours.population(), ours.bounds()),
        describe(theirs.population(), theirs.bounds()),
    );
    ours.stamp(&theirs, 0, 0).ok().context("bgolly's cells are off the board")?;
    ensure!(
        here == there && ours.population() == Pattern::population(&theirs),
        "{here} here, but {there} in Golly"
    );
    Ok(())
}
