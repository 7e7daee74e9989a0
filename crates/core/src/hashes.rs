//! Checks `tests/hashes.txt`. This lives in the crate so that it can choose the SIMD level.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::simd::{self, CHOSEN};
use crate::*;

fn cells(grid: &Grid) -> Vec<u8> {
    grid.cells().map(|cell| grid.has(cell).into()).collect()
}

fn bytes(words: &[&str]) -> Vec<u8> {
    let seed = seed_from_text(words[1]);
    let real = |index: usize| words[index].parse::<f64>().unwrap();
    match words[0] {
        "cave" => {
            let preset = if words[2] == "playable" {
                CaveOptions::playable()
            } else {
                CaveOptions::classic()
            };
            let options =
                preset.size(real(3) as u32, real(4) as u32).fill(real(5)).passage(real(6) as u32);
            let cave = Cave::generate(seed, &options).unwrap();
            let items = cave.scatter(1, &Scatter::new(5).spacing(4.0)).unwrap();
            let numbers = cave.ends().unwrap().into_iter().chain(items).flat_map(<[i32; 2]>::from);
            cells(cave.walls()).into_iter().chain(numbers.flat_map(i32::to_le_bytes)).collect()
        }
        "endless" => {
            let cave =
                EndlessCave::new(seed, &CaveOptions::classic().rule(words[6].parse().unwrap()));
            let (x, y) = (words[2].parse().unwrap(), words[3].parse().unwrap());
            cells(&cave.unwrap().window(x, y, real(4) as u32, real(5) as u32).unwrap())
        }
        "views" => {
            let walls = Cave::generate(seed, &CaveOptions::playable()).unwrap().into_walls();
            let mut scene = Scene::from_grid(&walls).unwrap();
            scene.add_wall([3.3, 5.1, 60.7, 40.2]).unwrap();
            let polygon = |Cell { x, y }| {
                let eye = Eye::at((f64::from(x) + real(2), f64::from(y) + real(2)));
                scene.view(&eye.range(real(3)).cone(real(4), real(5))).unwrap().polygon().to_vec()
            };
            let corners =
                walls.cells().filter(|cell| cell.x % 3 == 0 && cell.y % 3 == 0).flat_map(polygon);
            corners.flat_map(<[f64; 2]>::from).flat_map(f64::to_le_bytes).collect()
        }
        _ => {
            let engine = Engine::from_name(words[3]).unwrap();
            let options = UniverseOptions::default().rule(words[2].parse().unwrap()).engine(engine);
            let mut life = match words[1].parse() {
                Ok(side) => {
                    Universe::from_grid(&Grid::random(side, side, 0.5, 1).unwrap(), &options)
                }
                Err(_) => Universe::with_options(
                    &NamedPattern::find(words[1]).unwrap().pattern(),
                    &options,
                ),
            }
            .unwrap();
            life.advance(real(4) as u64).unwrap();
            life.to_pattern().unwrap().to_rle().unwrap().into_bytes()
        }
    }
}

#[test]
fn every_simd_level_gives_the_table() {
    let lines = include_str!("../tests/hashes.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    assert!(lines.clone().count() >= 20);
    for (name, level) in simd::levels() {
        CHOSEN.set(Some(level));
        assert_eq!(simd_level(), name);
        let mistake = |line: &str| {
            let fnv = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
            let hash =
                bytes(&line.split(' ').collect::<Vec<_>>()).into_iter().fold(2_166_136_261, fnv);
            (!line.ends_with(&format!(" {hash:08x}"))).then(|| format!("{line} gave {hash:08x}\n"))
        };
        let mistakes: String = lines.clone().filter_map(mistake).collect();
        assert!(mistakes.is_empty(), "at {name}:\n{mistakes}");
    }
}
