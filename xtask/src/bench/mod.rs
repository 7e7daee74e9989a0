//! `cargo xtask bench`: Cavelight and its peers in one run, as ratios.

mod life;
mod sight;

use std::env;
use std::time::Instant;

use anyhow::Result;

use crate::shell::{self, command};

#[derive(clap::Subcommand)]
pub enum Suite {
    /// Life beside Golly's bgolly
    Life,
    /// One HashLife run in a process of its own, so that its memory can be measured
    #[command(hide = true)]
    Jump { file: std::path::PathBuf, generations: u64 },
    /// Sight beside CGAL and npm's visibility-polygon
    Sight {
        /// A folder of scene files with eyes, to use in place of the built-in scenes
        scenes: Option<std::path::PathBuf>,
    },
}

pub fn run(suite: &Suite) -> Result<()> {
    if cfg!(debug_assertions) {
        let mut optimised = command("cargo run --quiet --release --package xtask --");
        return shell::run(optimised.args(env::args_os().skip(1)).current_dir(env::current_dir()?));
    }
    println!("SIMD: {}\n", cavelight_core::simd_level());
    match suite {
        Suite::Life => life::run(),
        Suite::Jump { file, generations } => life::jump(file, *generations),
        Suite::Sight { scenes } => sight::run(scenes.as_deref()),
    }
}

/// The least time of several runs, in seconds, and the last run's result.
fn fastest<T>(runs: u32, mut job: impl FnMut() -> Result<T>) -> Result<(f64, T)> {
    let mut timed = || {
        let start = Instant::now();
        job().map(|result| (start.elapsed().as_secs_f64(), result))
    };
    (1..runs)
        .try_fold(timed()?, |(best, _), _| timed().map(|(time, result)| (best.min(time), result)))
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// A peer's time over ours, or a dash if the peer is missing.
fn ratio(ratio: Option<f64>) -> String {
    ratio.map_or("-".into(), |ratio| format!("{ratio:.*}×", usize::from(ratio < 20.0)))
}
