use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use cavelight_core::{Board, Edges, Engine, Grid, NamedPattern, Pattern, Rule, Universe};

use super::{fastest, geometric_mean, ratio, watch};
use crate::golly;
use crate::shell::{self, command};

/// Files of Golly's collection, and the power of two to run each to.
const STRUCTURED: [(&str, u32); 5] = [
    ("Life/Methuselahs/lidka-predecessor.rle", 15),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20),
    ("HashLife/metapixel-galaxy.mc.gz", 20),
    ("HashLife/metacatacryst.mc", 26),
    ("Life/Breeders/switch-engine-ping-pong.rle", 24),
];
const MEMORY_MIB: usize = 2000;

/// Prints the seconds that lifelib takes to run a file.
const LIFELIB: &str = "import sys, time, lifelib
pattern = lifelib.load_rules('b3s23').lifetree(n_layers=1, memory=2000).load(sys.argv[1])
start = time.perf_counter()
pattern.advance(int(sys.argv[2]))
print(time.perf_counter() - start)";

pub fn run() -> Result<()> {
    let folder = golly::folder()?.join("Patterns");
    kernel()?;
    soups()?;
    sparse(&folder)?;
    println!(
        "\n| Pattern | Generations | Hash, s | Golly's HashLife | lifelib | MiB | Golly's MiB | Auto over the better engine |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let gains = STRUCTURED
        .iter()
        .map(|&(name, power)| structured(&folder.join(name), power))
        .collect::<Result<Vec<_>>>()?;
    println!("\nGeometric mean over Golly's HashLife: {:.1}×", geometric_mean(&gains));
    Ok(())
}

fn kernel() -> Result<()> {
    for (rule, side, generations) in
        [(Rule::LIFE, 1024, 1000), ("B36/S23".parse()?, 1024, 1000), (Rule::LIFE, 16_384, 4)]
    {
        let mut board = Board::new(Grid::random(side, side, 0.5, 1)?, rule, Edges::Wrap)?;
        let (seconds, _) = fastest(9, || Ok((0..generations).map(|_| board.step()).count()))?;
        println!(
            "{rule} on a {side}² torus: {:.0} G cell updates/s",
            f64::from(side * side * generations) / seconds / 1e9
        );
    }
    Ok(())
}

fn soups() -> Result<()> {
    println!(
        "\n| Soup | Generations | Auto, s | QuickLife, unbounded | Auto over tiles |\n|---|---|---|---|---|"
    );
    for (side, generations, board) in
        [(2048, 512, ":T2048,2048"), (2048, 512, ""), (1024, 16_384, "")]
    {
        let soup = Pattern::from_grid(&Grid::random(side, side, 0.5, 1)?, 0, 0)?;
        let theirs =
            time_golly("QuickLife", &save("soup.rle", &soup.to_rle()?)?, generations, 7)?.0;
        let soup = soup.with_rule(&format!("B3/S23{board}"))?;
        let (auto, tiles) = (
            time_ours(&soup, Engine::Auto, generations)?,
            time_ours(&soup, Engine::Tiles, generations)?,
        );
        let surface = if board.is_empty() { "plane" } else { "torus" };
        println!(
            "| {side}² on the {surface} | {generations} | {auto:.3} | {} | {:.2} |",
            ratio(Some(theirs / auto)),
            auto / tiles
        );
    }
    Ok(())
}

/// What tiles are worst at, since a lone glider keeps a whole one awake.
fn sparse(folder: &Path) -> Result<()> {
    let gun = save(
        "gun.rle",
        &NamedPattern::find("Gosper glider gun").context("no gun")?.pattern().to_rle()?,
    )?;
    println!(
        "\n| Sparse pattern | Generations | Tiles, s | QuickLife over tiles | QuickLife over auto |\n|---|---|---|---|---|"
    );
    for (name, path) in
        [("Gosper glider gun", gun), ("lidka-predecessor", folder.join(STRUCTURED[0].0))]
    {
        let (pattern, generations) = (golly::read(&path)?, 1 << 15);
        let theirs = time_golly("QuickLife", &path, generations, 4)?.0;
        let (tiles, auto) = (
            time_ours(&pattern, Engine::Tiles, generations)?,
            time_ours(&pattern, Engine::Auto, generations)?,
        );
        println!(
            "| {name} | 2^15 | {tiles:.3} | {} | {} |",
            ratio(Some(theirs / tiles)),
            ratio(Some(theirs / auto))
        );
    }
    Ok(())
}

/// Prints one row. Returns how many times faster than Golly it is.
fn structured(path: &Path, power: u32) -> Result<f64> {
    /// Tiles are tried only where they would finish.
    const LONGEST_ON_TILES: u32 = 16;
    let (pattern, generations) = (golly::read(path)?, 1 << power);
    let (hash, auto) = (
        time_ours(&pattern, Engine::Hash, generations)?,
        time_ours(&pattern, Engine::Auto, generations)?,
    );
    let better = if power <= LONGEST_ON_TILES {
        hash.min(time_ours(&pattern, Engine::Tiles, generations)?)
    } else {
        hash
    };
    let (theirs, their_memory) = time_golly("HashLife", path, generations, 4)?;
    let (_, memory) = watch(
        Command::new(env::current_exe()?)
            .args(["bench", "jump"])
            .arg(path)
            .arg(generations.to_string()),
    )?;

    let file = save("pattern.mc", &pattern.to_macrocell()?)?;
    let printed =
        command("python3 -c").arg(LIFELIB).arg(file).arg(generations.to_string()).output().ok();
    let lifelib = printed.and_then(|printed| {
        String::from_utf8_lossy(&printed.stdout).lines().last()?.parse::<f64>().ok()
    });
    let name = path
        .file_name()
        .and_then(|name| name.to_str()?.split('.').next())
        .context("the pattern has no name")?;
    let ratios =
        [Some(theirs / hash), lifelib.map(|seconds| seconds / hash)].map(ratio).join(" | ");
    println!(
        "| {name} | 2^{power} | {hash:.3} | {ratios} | {memory} | {their_memory} | {:.2} |",
        auto / better
    );
    Ok(theirs / hash)
}

fn save(name: &str, text: &str) -> Result<PathBuf> {
    let path = shell::scratch("bench")?.join(name);
    fs::write(&path, text)?;
    Ok(path)
}

fn advance(pattern: &Pattern, engine: Engine, generations: u64) -> Result<Universe> {
    let mut life = Universe::new(pattern)?;
    life.set_engine(engine);
    life.set_memory(MEMORY_MIB << 20);
    life.advance(generations)?;
    Ok(life)
}

pub fn jump(path: &Path, generations: u64) -> Result<()> {
    advance(&golly::read(path)?, Engine::Hash, generations).map(drop)
}

fn time_ours(pattern: &Pattern, engine: Engine, generations: u64) -> Result<f64> {
    Ok(fastest(7, || advance(pattern, engine, generations))?.0)
}

/// Seconds, less the time to start and load, and the peak memory in MiB.
fn time_golly(algorithm: &str, path: &Path, generations: u64, runs: u32) -> Result<(f64, u64)> {
    let best = |to: u64| {
        let line = format!("bgolly -q -q -a {algorithm} -M {MEMORY_MIB} -m {to} -i {generations}");
        (0..runs).try_fold((f64::MAX, 0), |(least, _), _| {
            watch(command(&line).arg(path)).map(|(time, peak)| (time.min(least), peak))
        })
    };
    let (whole, peak) = best(generations)?;
    Ok((whole - best(0)?.0, peak))
}
