//! `cargo xtask bench sight`: times building a scene of walls, and finding the visibility polygon (the
//! view) from a point (an eye), against CGAL and npm's visibility-polygon.

use std::fmt::Write;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cavelight_core::{Cave, CaveOptions, Eye, Grid, Point, Rect, Scene, Segment, View};
use cavelight_io::SceneFile;

use super::{fastest, geometric_mean, ratio};
use crate::shell::{self, command, root};
use crate::tools;

const EYES: usize = 1000;
/// The most by which an area may differ from an exact one, as a share of it.
const AGREEMENT: f64 = 1e-9;

/// A scene, with the eyes to time.
struct Map {
    name: String,
    file: SceneFile,
    /// From a `.areas` file beside the scene.
    areas: Option<Vec<f64>>,
}

pub fn run(folder: Option<&Path>) -> Result<()> {
    let maps = folder.map_or_else(built_in, read_folder)?;
    let cgal = build_cgal()
        .inspect_err(|error| println!("No CGAL ({error}): sudo apt install g++ libcgal-dev"))
        .ok();
    let has_node = tools::npm_install()
        .inspect_err(|error| println!("No visibility-polygon ({error})"))
        .is_ok();
    println!(
        "| Scene | Walls | View, µs | Build, ms | CGAL's view | CGAL's build | visibility-polygon | Worst area error |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let mut gains = Vec::new();
    for map in &maps {
        gains.extend(compare(map, cgal.as_deref(), has_node)?);
    }
    if !gains.is_empty() {
        println!("\nGeometric mean over CGAL, a view: {:.0}×", geometric_mean(&gains));
    }
    range_is_local()?;
    building_scales()
}

/// The npm package in Node, beside its peers there.
pub fn run_package(folder: Option<&Path>) -> Result<()> {
    let maps = folder.map_or_else(built_in, read_folder)?;
    let files = maps.iter().map(write_for_peers).collect::<Result<Vec<_>>>()?;
    shell::run(command("node xtask/js/peers/package.js").arg(crate::npm::build()?).args(files))
}

/// Writes the other libraries' input file: the number of walls, the walls and the bounds' sides, the
/// number of eyes, and the eyes.
fn write_for_peers(map: &Map) -> Result<PathBuf> {
    let scene = map.file.scene()?;
    let mut text = format!("{}\n", scene.walls().count() + 4);
    for Segment { a, b } in scene.walls().map(|(_, wall)| wall).chain(scene.bounds().sides()) {
        writeln!(text, "{} {} {} {}", a.x, a.y, b.x, b.y)?;
    }
    writeln!(text, "{}", map.file.eyes.len())?;
    for eye in &map.file.eyes {
        writeln!(text, "{} {}", eye.x, eye.y)?;
    }
    let file = shell::scratch("bench")?.join(format!("{}.txt", map.name));
    fs::write(&file, text)?;
    Ok(file)
}

/// Prints one row. Returns how many times faster a view is than CGAL's.
fn compare(map: &Map, cgal: Option<&Path>, has_node: bool) -> Result<Option<f64>> {
    let (build, scene) = fastest(9, || Ok(map.file.scene()?))?;
    let eyes: Vec<_> = map.file.eyes.iter().map(|&eye| Eye::at(eye)).collect();
    let view = time_views(&scene, &eyes)?;

    let file = write_for_peers(map)?;
    let cgal = cgal.map(|program| run_cgal(program, &file)).transpose()?;
    let mut npm_view = None;
    if has_node {
        let printed = shell::read(command("node xtask/js/peers/visibility.js").arg(&file))?;
        npm_view = Some(numbers(&printed)?[0]);
    }

    // Time ours both before and after the other libraries, since a machine's speed varies with its
    // load.
    let view = view.min(time_views(&scene, &eyes)?);

    let mut worst: Option<f64> = None;
    for exact in cgal.iter().map(|cgal| &cgal.areas).chain(&map.areas) {
        let error = worst_area_error(&scene, &eyes, exact).with_context(|| map.name.clone())?;
        worst = Some(error.max(worst.unwrap_or(0.0)));
    }
    let gain = cgal.as_ref().map(|cgal| cgal.view_seconds / view);
    let build_gain = cgal.map(|cgal| cgal.build_seconds / build);
    let npm_gain = npm_view.map(|seconds| seconds / view);
    let others = [gain, build_gain, npm_gain].map(ratio).join(" | ");
    let worst = worst.map_or("-".into(), |worst| format!("{worst:.0e}"));
    println!(
        "| {} | {} | {:.2} | {:.3} | {others} | {worst} |",
        map.name,
        scene.walls().count(),
        view * 1e6,
        build * 1e3
    );
    Ok(gain)
}

/// What `cgal_sight.cpp` prints.
struct CgalRun {
    build_seconds: f64,
    view_seconds: f64,
    areas: Vec<f64>,
}

fn run_cgal(program: &Path, file: &Path) -> Result<CgalRun> {
    let printed = numbers(&shell::read(std::process::Command::new(program).arg(file))?)?;
    Ok(CgalRun {
        build_seconds: printed[0],
        view_seconds: printed[1],
        areas: printed[2..].to_vec(),
    })
}

/// The most by which a view's area differs from the `exact` one, as a share. Over [`AGREEMENT`] fails.
fn worst_area_error(scene: &Scene, eyes: &[Eye], exact: &[f64]) -> Result<f64> {
    ensure!(exact.len() == eyes.len(), "there are {} eyes but {} areas", eyes.len(), exact.len());
    let mut worst = 0.0_f64;
    for (eye, exact) in eyes.iter().zip(exact).filter(|(_, exact)| **exact > 0.0) {
        let error = (scene.view(eye)?.area() / exact - 1.0).abs();
        ensure!(error <= AGREEMENT, "the area from {:?} is off by {error:e}", eye.position());
        worst = worst.max(error);
    }
    Ok(worst)
}

fn numbers(text: &str) -> Result<Vec<f64>> {
    Ok(text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
}

/// The seconds for one view, including locating the eye in the triangulation.
fn time_views(scene: &Scene, eyes: &[Eye]) -> Result<f64> {
    let mut view = View::default();
    let (seconds, ()) = fastest(40, || {
        for eye in eyes {
            scene.view_into(eye, black_box(&mut view))?;
        }
        Ok(())
    })?;
    Ok(seconds / eyes.len() as f64)
}

fn build_cgal() -> Result<PathBuf> {
    let source = root().join("xtask/peers/cgal_sight.cpp");
    let program = shell::scratch("bench")?.join("cgal_sight");
    let changed = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if changed(&program) < changed(&source) {
        shell::run(
            command("g++ -O2 -DNDEBUG -std=c++17")
                .arg(&source)
                .arg("-o")
                .arg(&program)
                .args(["-lgmp", "-lmpfr"]),
        )?;
    }
    Ok(program)
}

fn read_folder(folder: &Path) -> Result<Vec<Map>> {
    let read = |path: PathBuf| {
        let file =
            SceneFile::from_bytes(&fs::read(&path)?).with_context(|| path.display().to_string())?;
        ensure!(!file.eyes.is_empty(), "{} has no eyes", path.display());
        let areas = fs::read_to_string(path.with_extension("areas"))
            .ok()
            .map(|text| numbers(&text))
            .transpose()?;
        Ok(Map { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), file, areas })
    };
    let files = shell::files_under(folder)?
        .into_iter()
        .filter(|path| path.extension().is_some_and(|e| e == "json"));
    files.map(read).collect()
}

/// The walls of a cave, and eyes on its floor.
fn cave(width: u32, height: u32) -> Result<(Grid, Vec<Point>)> {
    let walls =
        Cave::generate(1, &CaveOptions::classic().size(width, height).fill(0.45))?.into_walls();
    let floor: Vec<_> = walls.cells().filter(|&cell| walls.get(cell) == Some(false)).collect();
    // Neighbours in the list are far apart in the cave, as lamps would be.
    let eye = |i: usize| {
        floor[i * 7919 * (floor.len() / EYES + 1) % floor.len()].center()
            + Point::new(0.137, -0.291)
    };
    Ok((walls, (0..EYES).map(eye).collect()))
}

fn built_in() -> Result<Vec<Map>> {
    let map = |(width, height)| {
        let (walls, eyes) = cave(width, height)?;
        let mut file = SceneFile::default();
        file.walls =
            walls.outlines()?.flat_map(|outline| outline.sides().collect::<Vec<_>>()).collect();
        file.eyes = eyes;
        Ok(Map { name: format!("cave {width}×{height}"), file, areas: None })
    };
    [(72, 45), (256, 256)].into_iter().map(map).collect()
}

/// Shows whether a view of limited range slows down as the cave grows. A larger cave has the smaller
/// one in its corner, so the same eyes have the same views there. Eyes that are spread over all of it
/// also pay for cache misses.
fn range_is_local() -> Result<()> {
    println!(
        "\n| Cave | Walls | Range 12, the same eyes, µs | Eyes all over, µs |\n|---|---|---|---|"
    );
    let (_, same) = cave(256, 256)?;
    for side in [256, 810, 2560] {
        let (walls, spread) = cave(side, side)?;
        let scene = Scene::from_grid(&walls)?;
        let time = |eyes: &[Point]| {
            time_views(
                &scene,
                &eyes.iter().map(|&eye| Eye::at(eye).range(12.0)).collect::<Vec<_>>(),
            )
        };
        println!(
            "| {side}² | {} | {:.1} | {:.1} |",
            scene.walls().count(),
            time(&same)? * 1e6,
            time(&spread)? * 1e6
        );
    }
    Ok(())
}

/// An arrangement of walls that is hard to triangulate: its name, and a function for wall `i` of `n`.
type Layout = (&'static str, fn(f64, f64) -> [f64; 4]);
const LAYOUTS: [Layout; 6] = [
    ("Lattice", |i, n| {
        let (x, y) = (i % n.sqrt(), (i / n.sqrt()).floor());
        if i % 2.0 == 0.0 { [x, y, x, y + 1.0] } else { [x, y, x + 1.0, y] }
    }),
    ("End to end on a line", |i, _| [i, i, i + 1.0, i + 1.0]),
    ("Overlapping on a line", |i, n| [i, 0.0, i + n / 2.0, 0.0]),
    ("Nested on a line", |i, _| [-i, 0.0, i, 0.0]),
    ("Long and parallel", |i, n| [-(i * 7919.0 % n), i, i * 104_729.0 % n, i]),
    ("A star", |i, n| {
        let angle = i / n * std::f64::consts::TAU;
        [0.0, 0.0, angle.cos(), angle.sin()]
    }),
];

/// Prints the time to build each layout at three sizes.
fn building_scales() -> Result<()> {
    println!("\n| Build, µs a wall | 10,000 walls | 90,000 | 810,000 |\n|---|---|---|---|");
    for (name, layout) in LAYOUTS {
        print!("| {name} |");
        for count in [10_000, 90_000, 810_000] {
            let walls: Vec<Segment> =
                (0..count).map(|i| layout(i.into(), count.into()).into()).collect();
            let bounds = Rect::around(walls.iter().flat_map(|wall| [wall.a, wall.b]))
                .unwrap_or_default()
                .inflate(1.0);
            let (seconds, _) = fastest(2, || Ok(Scene::new(bounds, walls.iter().copied())?))?;
            print!(" {:.2} |", seconds / f64::from(count) * 1e6);
        }
        println!();
    }
    Ok(())
}
