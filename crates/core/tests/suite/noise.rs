//! Tests the seeded noise that caves start from: its specification, its statistics, and snapshots of
//! what given seeds produce, which must never change.

use cavelight_core::{Cave, CaveOptions, EndlessCave, Grid, Scatter, seed_from_text};
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// The mapping as docs/caves.md states it, one cell at a time, on the library's own SplitMix64.
fn naive(width: u32, height: u32, fill: f64, seed: u64) -> Grid {
    const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |value: u64| SplitMix64::seed_from_u64(value.wrapping_sub(GAMMA)).next_u64();
    Grid::from_fn(width, height, |cell| {
        let key = mix(mix(mix(seed).wrapping_add(GAMMA)) ^ cell.y as u64);
        let mut row = Xoshiro256PlusPlus::seed_from_u64(key);
        let draws = std::iter::repeat_with(|| row.next_u64()).skip(cell.x as usize / 64 * 12);
        let number: u64 = (0..12).zip(draws).map(|(i, d)| (!d >> (cell.x % 64) & 1) << i).sum();
        (number as f64) < (fill * 4096.0).round()
    })
    .unwrap()
}

#[test]
fn noise_follows_its_specification() {
    for (seed, fill) in [(0, 0.47), (1, 0.0), (42, 1.0), (7, 0.999), (u64::MAX, 0.38)] {
        assert_eq!(Grid::random(200, 12, fill, seed).unwrap(), naive(200, 12, fill, seed));
    }
}

#[test]
fn raising_the_fill_only_adds_walls() {
    for seed in 0..20 {
        let noise = |percent: u32| Grid::random(150, 45, f64::from(percent) / 100.0, seed).unwrap();
        for percent in 0..100 {
            let mut lower = noise(percent);
            let higher = noise(percent + 1);
            assert!(lower.count() < higher.count());
            lower.and_not(&higher).unwrap();
            assert_eq!(lower.count(), 0);
        }
    }
}

#[test]
fn cells_are_independent_of_their_neighbours_and_of_the_next_seed() {
    let noise = |seed| Grid::random(1024, 1024, 0.47, seed).unwrap();
    let share = |grid: &Grid| grid.count() as f64 / (1024.0 * 1024.0);
    assert!((share(&noise(0)) - 0.47).abs() < 0.002);
    for (seed, at) in
        [(0, (1, 0)), (0, (0, 1)), (0, (64, 0)), (1, (0, 0)), (1, (0, 1)), (1, (0, -1))]
    {
        let mut both = noise(99);
        both.blit(&noise(seed), at);
        both.and(&noise(0)).unwrap();
        assert!((share(&both) - 0.47 * 0.47).abs() < 0.002, "seed {seed} at {at:?}");
    }
}

#[test]
fn text_seeds() {
    assert_eq!(seed_from_text("0042"), 42);
    assert_eq!(seed_from_text("18446744073709551615"), u64::MAX);
    let hashed = ["", "+42", "-1", " 42", "18446744073709551616", "dragon", "동굴"];
    insta::assert_snapshot!(
        hashed.map(|text| format!("{text:?} {}", seed_from_text(text))).join("\n")
    );
}

#[test]
fn the_cave_of_seed_42_never_changes() {
    insta::assert_snapshot!(Cave::generate(42, &CaveOptions::classic()).unwrap().walls());
}

#[test]
fn the_playable_and_endless_caves_of_seed_42_never_change() {
    let cave = Cave::generate(42, &CaveOptions::playable().fill(0.56).size(72, 30)).unwrap();
    let items = cave.scatter(1, &Scatter::new(4).spacing(6.0)).unwrap();
    let window =
        EndlessCave::new(42, &CaveOptions::classic()).unwrap().window(-36, -5, 72, 10).unwrap();
    let places =
        cave.ends().unwrap().into_iter().chain(items).map(|cell| format!("{},{} ", cell.x, cell.y));
    insta::assert_snapshot!(format!(
        "{}{}\n\n{window}",
        cave.walls(),
        places.collect::<String>().trim_end()
    ));
}
