//! `cargo xtask bench life`: times Cavelight's Life against two other programs, Golly and lifelib, and
//! prints Markdown tables.
//!
//! The kernel is the routine that steps a fixed-size board. The engines run the unbounded plane:
//! `Tiles` steps the active tiles of cells, `Hash` is HashLife, and `Auto` switches between the two.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use cavelight_core::{
    Board, Edges, Engine, Grid, NamedPattern, Pattern, Rule, Universe, UniverseOptions,
};

use super::{fastest, geometric_mean, ratio, watch};
use crate::golly;
use crate::shell::{self, command};

const LIDKA: &str = "Life/Methuselahs/lidka-predecessor.rle";
/// Files of Golly's collection, and the log2 of the generations to run each for.
const STRUCTURED: [(&str, u32); 5] = [
    (LIDKA, 15),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20),
    ("HashLife/metapixel-galaxy.mc.gz", 20),
    ("HashLife/metacatacryst.mc", 26),
    ("Life/Breeders/switch-engine-ping-pong.rle", 24),
];
const MEMORY_MIB: u32 = 2000;

/// Each time is the fastest of this many runs. Golly's slow jobs get fewer.
const KERNEL_RUNS: u32 = 9;
const RUNS: u32 = 7;
const SLOW_RUNS: u32 = 4;

/// Prints the seconds that lifelib takes to run a file.
const LIFELIB: &str = "import sys, time, lifelib
pattern = lifelib.load_rules('b3s23').lifetree(n_layers=1, memory=2000).load(sys.argv[1])
start = time.perf_counter()
pattern.advance(int(sys.argv[2]))
print(time.perf_counter() - start)";

pub fn run() -> Result<()> {
    let folder = golly::folder()?.join("Patterns");
    print_kernel_rates()?;
    print_soups()?;
    print_sparse(&folder)?;
    print_structured(&folder)
}

/// Runs a file on HashLife. The benchmark starts this in a process of its own, to measure its memory.
pub fn jump(path: &Path, generations: u64) -> Result<()> {
    advance(&golly::read(path)?, Engine::Hash, generations)?;
    Ok(())
}

fn print_kernel_rates() -> Result<()> {
    let high_life = "B36/S23".parse()?;
    for (rule, side, generations) in
        [(Rule::LIFE, 1024, 1000), (high_life, 1024, 1000), (Rule::LIFE, 16_384, 4)]
    {
        let mut board = Board::new(Grid::random(side, side, 0.5, 1)?, rule, Edges::Wrap)?;
        let (seconds, ()) = fastest(KERNEL_RUNS, || {
            for _ in 0..generations {
                board.step();
            }
            Ok(())
        })?;
        let billions_a_second = f64::from(side * side * generations) / seconds / 1e9;
        println!("{rule} on a {side}² torus: {billions_a_second:.0} G cell updates/s");
    }
    Ok(())
}

/// Times soups, which are random squares of cells.
fn print_soups() -> Result<()> {
    println!("\n| Soup | Generations | Auto, s | QuickLife, unbounded | Auto over tiles |");
    println!("|---|---|---|---|---|");
    for (side, generations, board) in
        [(2048, 512, ":T2048,2048"), (2048, 512, ""), (1024, 16_384, "")]
    {
        let soup = Pattern::from_grid(&Grid::random(side, side, 0.5, 1)?, 0, 0)?;
        let file = save("soup.rle", &soup.to_rle()?)?;
        let golly = time_golly("QuickLife", &file, generations, RUNS)?;
        let soup = soup.with_rule(&format!("B3/S23{board}"))?;
        let auto = time_ours(&soup, Engine::Auto, generations)?;
        let tiles = time_ours(&soup, Engine::Tiles, generations)?;
        let surface = if board.is_empty() { "plane" } else { "torus" };
        println!(
            "| {side}² on the {surface} | {generations} | {auto:.3} | {} | {:.2} |",
            ratio(Some(golly.seconds / auto)),
            auto / tiles
        );
    }
    Ok(())
}

/// Times sparse patterns. They are the tile engine's worst case, since a lone glider makes it step a
/// whole tile.
fn print_sparse(folder: &Path) -> Result<()> {
    const POWER: u32 = 15;
    let gun = NamedPattern::find("Gosper glider gun").context("no gun")?.pattern();
    let gun_file = save("gun.rle", &gun.to_rle()?)?;
    println!(
        "\n| Sparse pattern | Generations | Tiles, s | QuickLife over tiles | QuickLife over auto |"
    );
    println!("|---|---|---|---|---|");
    for (name, path) in [("Gosper glider gun", gun_file), ("lidka-predecessor", folder.join(LIDKA))]
    {
        let pattern = golly::read(&path)?;
        let golly = time_golly("QuickLife", &path, 1 << POWER, SLOW_RUNS)?;
        let tiles = time_ours(&pattern, Engine::Tiles, 1 << POWER)?;
        let auto = time_ours(&pattern, Engine::Auto, 1 << POWER)?;
        println!(
            "| {name} | 2^{POWER} | {tiles:.3} | {} | {} |",
            ratio(Some(golly.seconds / tiles)),
            ratio(Some(golly.seconds / auto))
        );
    }
    Ok(())
}

/// Times large, regular patterns, which suit HashLife.
fn print_structured(folder: &Path) -> Result<()> {
    println!(
        "\n| Pattern | Generations | Hash, s | Golly's HashLife | lifelib | MiB | Golly's MiB | Auto over the better engine |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let mut speedups = Vec::new();
    for (name, power) in STRUCTURED {
        speedups.push(print_structured_row(&folder.join(name), power)?);
    }
    println!("\nGeometric mean over Golly's HashLife: {:.1}×", geometric_mean(&speedups));
    Ok(())
}

/// Returns how many times faster than Golly it is.
fn print_structured_row(path: &Path, power: u32) -> Result<f64> {
    /// The tile engine is timed only on runs that are short enough for it to finish.
    const MAX_POWER_ON_TILES: u32 = 16;
    let pattern = golly::read(path)?;
    let generations = 1 << power;
    let hash = time_ours(&pattern, Engine::Hash, generations)?;
    let auto = time_ours(&pattern, Engine::Auto, generations)?;
    let mut better = hash;
    if power <= MAX_POWER_ON_TILES {
        better = better.min(time_ours(&pattern, Engine::Tiles, generations)?);
    }
    let golly = time_golly("HashLife", path, generations, SLOW_RUNS)?;
    let mut own_process = Command::new(env::current_exe()?);
    own_process.args(["bench", "jump"]).arg(path).arg(generations.to_string());
    let (_, peak_mib) = watch(&mut own_process)?;
    let lifelib = time_lifelib(&save("pattern.mc", &pattern.to_macrocell()?)?, generations);

    let file_name = path.file_name().and_then(|name| name.to_str());
    let name =
        file_name.and_then(|name| name.split('.').next()).context("the pattern has no name")?;
    println!(
        "| {name} | 2^{power} | {hash:.3} | {} | {} | {peak_mib} | {} | {:.2} |",
        ratio(Some(golly.seconds / hash)),
        ratio(lifelib.map(|seconds| seconds / hash)),
        golly.peak_mib,
        auto / better
    );
    Ok(golly.seconds / hash)
}

fn save(name: &str, text: &str) -> Result<PathBuf> {
    let path = shell::scratch("bench")?.join(name);
    fs::write(&path, text)?;
    Ok(path)
}

fn advance(pattern: &Pattern, engine: Engine, generations: u64) -> Result<Universe> {
    let options = UniverseOptions::default().engine(engine).memory_mib(MEMORY_MIB);
    let mut life = Universe::with_options(pattern, &options)?;
    life.advance(generations)?;
    Ok(life)
}

/// In seconds.
fn time_ours(pattern: &Pattern, engine: Engine, generations: u64) -> Result<f64> {
    let (seconds, _) = fastest(RUNS, || advance(pattern, engine, generations))?;
    Ok(seconds)
}

/// In seconds, or `None` if lifelib is not installed.
fn time_lifelib(path: &Path, generations: u64) -> Option<f64> {
    let mut python = command("python3 -c");
    let output = python.arg(LIFELIB).arg(path).arg(generations.to_string()).output().ok()?;
    String::from_utf8_lossy(&output.stdout).lines().last()?.parse().ok()
}

struct GollyCost {
    seconds: f64,
    peak_mib: u64,
}

/// The time leaves out starting and loading, which is measured by a run of no generations.
fn time_golly(algorithm: &str, path: &Path, generations: u64, runs: u32) -> Result<GollyCost> {
    let fastest_run = |last: u64| -> Result<GollyCost> {
        let line =
            format!("bgolly -q -q -a {algorithm} -M {MEMORY_MIB} -m {last} -i {generations}");
        let mut cost = GollyCost { seconds: f64::MAX, peak_mib: 0 };
        for _ in 0..runs {
            let (seconds, peak_mib) = watch(command(&line).arg(path))?;
            cost = GollyCost { seconds: seconds.min(cost.seconds), peak_mib };
        }
        Ok(cost)
    };
    let whole = fastest_run(generations)?;
    let loading = fastest_run(0)?;
    Ok(GollyCost { seconds: whole.seconds - loading.seconds, ..whole })
}
