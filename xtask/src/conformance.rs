//! `cargo xtask conformance`: runs each Life pattern in Golly's collection both in Cavelight and in
//! `bgolly`, Golly's command line, and compares the cells.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use cavelight_core::{Bounds, LifeError, Pattern, PatternError, PatternErrorKind, Universe};

use crate::golly;
use crate::shell::{self, command};

const GENERATIONS: u64 = 1000;

pub fn run() -> Result<()> {
    let folder = golly::folder()?;
    let mut agreed = 0;
    let mut refused = 0;
    let mut failed = 0;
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

/// Whether the file was refused for a rule, board or format that is known not to be supported.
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

    let theirs = run_in_golly(folder, path, ours.generation())?;
    ensure!(
        theirs.generation() == ours.generation(),
        "bgolly stopped at generation {}",
        theirs.generation()
    );

    let describe =
        |population: u128, bounds: Option<Bounds>| format!("{population} cells in {bounds:?}");
    let here = describe(ours.population(), ours.bounds());
    let there = describe(theirs.population(), theirs.bounds());
    // Two sets of one size are equal if their union is no larger.
    ours.stamp(&theirs, 0, 0).context("bgolly's cells are off the board")?;
    ensure!(
        here == there && ours.population() == theirs.population(),
        "{here} here, but {there} in Golly"
    );
    Ok(())
}

fn run_in_golly(folder: &Path, path: &Path, last_generation: u64) -> Result<Pattern> {
    const HISTORY: &[u8] = b"LifeHistory";
    let result = shell::scratch("conformance")?.join("result.mc");
    let _ = fs::remove_file(&result);
    let is_history = fs::read(path)?.windows(HISTORY.len()).any(|bytes| bytes == HISTORY);
    let algorithm = if is_history { "RuleLoader" } else { "HashLife" };
    let mut bgolly =
        command(&format!("bgolly -q -q -a {algorithm} -m {last_generation} -i {GENERATIONS}"));
    bgolly.arg("-s").arg(folder.join("Rules/")).arg("-o").arg(&result).arg(path).output()?;
    // The cause is dropped, so that it is not taken for a refusal of the original file.
    let Ok(pattern) = golly::read(&result) else { bail!("bgolly gave no result that can be read") };
    Ok(pattern)
}
