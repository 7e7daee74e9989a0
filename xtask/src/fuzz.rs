//! `cargo xtask fuzz`: the targets in `crates/fuzz`, under libFuzzer.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{self, root};

#[derive(clap::Args)]
pub struct Options {
    /// How long each target runs
    #[arg(long, default_value_t = 180)]
    seconds: u32,
    /// The targets to run [default: all]
    targets: Vec<String>,
}

/// A cargo command in that crate, with the workspace's versions.
pub fn cargo(line: &str) -> Result<Command> {
    let folder = root().join("crates/fuzz");
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    Ok(shell::cargo_in(&folder, line))
}

pub fn run(Options { seconds, targets }: &Options) -> Result<()> {
    ensure!(shell::find("cargo-fuzz").is_some(), "this needs cargo-fuzz: cargo install cargo-fuzz");
    let all = shell::read(&mut cargo("fuzz list --fuzz-dir .")?)?;
    let targets = if targets.is_empty() { &all.lines().map(Into::into).collect() } else { targets };
    for target in targets {
        // Stable Rust has no sanitizer, and these crates have no unsafe code for one to watch.
        let mut fuzz =
            cargo(&format!("fuzz run --fuzz-dir . --sanitizer none --codegen-units 16 {target}"))?;
        let seeds = root().join("crates/fuzz/seeds").join(target);
        fuzz.arg(shell::scratch(&format!("corpus/{target}"))?)
            .args(seeds.is_dir().then_some(seeds));
        shell::run(fuzz.args([
            "--",
            "-max_len=1024",
            "-timeout=20",
            &format!("-max_total_time={seconds}"),
        ]))?;
    }
    Ok(())
}
