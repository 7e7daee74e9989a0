//! Tests cave generation: known results, the order of stages, statistics over many seeds, and the
//! errors for options that cannot be met. In the small maps, `#` is wall, `.` is floor and a space
//! ends a row.

use cavelight_core::{Cave, CaveError, CaveGenerator, CaveOptions, CaveStage, Grid, Pockets};

fn grow(start: &str, steps: u32, pockets: Pockets) -> Result<String, CaveError> {
    let options = CaveOptions::classic().steps(steps).pockets(pockets);
    let cave = Cave::from_grid(start.replace(' ', "\n").parse()?, 0, &options)?;
    Ok(cave.walls().to_string().trim().replace('\n', " "))
}

#[test]
fn all_cells_change_at_once() {
    let cave = grow("####### #.....# #.....# #######", 1, Pockets::Keep);
    assert_eq!(cave.unwrap(), "####### ##...## ##...## #######");
}

#[test]
fn a_tie_keeps_the_first_region() {
    assert_eq!(
        grow("####### #..#..# #######", 0, Pockets::Fill).unwrap(),
        "####### #..#### #######"
    );
}

#[test]
fn corners_do_not_connect() {
    assert_eq!(
        grow("##### #..## ###.# #####", 0, Pockets::Fill).unwrap(),
        "##### #..## ##### #####"
    );
}

/// Connects `start` with tunnels of width `passage`, checks the result, and returns how many cells
/// were dug.
fn dug(start: &str, passage: u32, seed: u64) -> u64 {
    let start: Grid = start.replace(' ', "\n").parse().unwrap();
    let options = CaveOptions::classic().steps(0).pockets(Pockets::Tunnel).passage(passage);
    let cave = Cave::from_grid(start.clone(), seed, &options).unwrap();
    crate::cave_guarantees::check(&cave, &options);
    assert!(
        start.iter_set().filter(|&cell| cave.walls().get(cell) == Some(true)).count() as u64
            == cave.walls().count()
    );
    start.count() - cave.walls().count()
}

#[test]
fn tunnels_join_every_room_not_only_nearest_pairs() {
    for seed in 0..50 {
        assert!(dug("############# #..#..###.#.# #############", 1, seed) <= 5);
    }
}

#[test]
fn a_2x2_body_gets_through() {
    for seed in 0..50 {
        assert!(dug("####### #..#..# #.....# #..#..# #######", 2, seed) <= 2);
    }
}

#[test]
fn a_notch_is_filled_but_a_corridor_is_widened() {
    let start = "##########\n#...######\n#........#\n#...######\n##.#######\n##########";
    let options = CaveOptions::classic().steps(0).passage(2);
    let cave = Cave::from_grid(start.parse().unwrap(), 0, &options).unwrap();
    assert_eq!((cave.walls().get((2, 4)), cave.walls().get((8, 2))), (Some(true), Some(false)));
}

#[test]
fn options_that_cannot_be_met_are_named() {
    let error = |options: CaveOptions| Cave::generate(1, &options).unwrap_err().to_string();
    let playable = CaveOptions::playable;
    let cell = "#####\n#...#\n#...#\n##.##".parse().unwrap();
    for (options, expected) in [
        (
            playable().size(40, 5).passage(4),
            "a passage of 4 does not fit inside the border of a 40×5",
        ),
        (playable().min_floor(0.95), "min_floor is 0.95, but the share of floor was at most 0."),
        (playable().min_floor(0.95), "in 16 attempts"),
        (playable().min_chamber(5000), "min_chamber of 5000"),
        (playable().pin_wall((70, 3, 5, 1)), "5×1 cells at 70,3 reaches outside the 72×45 cave"),
        (playable().pin_floor((0, 3, 5, 1)), "0,3 is pinned as floor, but the border"),
        (
            playable().pin_room(&cell, (10, 10)).pin_floor((40, 20, 9, 9)),
            "no passage of 2 to the floor at 11,11",
        ),
        (playable().pin_wall((36, 0, 1, 45)), "pinned walls leave no passage"),
    ] {
        let message = error(options);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn too_little_floor_is_drawn_again_in_view() {
    let options = CaveOptions::playable().fill(0.62).steps(1);
    let mut generator = CaveGenerator::new(5, &options).unwrap();
    let mut stages = vec![generator.stage()];
    while generator.advance().unwrap() {
        stages.push(generator.stage());
    }
    use CaveStage::{Done, Loops, Noise, Smoothed, Tidied, Tunnels, Widened};
    let attempts = generator.attempt() as usize;
    let mut expected = [Noise, Smoothed(1), Tidied, Widened, Tunnels, Loops].repeat(attempts);
    expected.push(Done);
    assert!(attempts > 1 && stages == expected, "{stages:?}");
    assert_eq!(generator.finish(), Cave::generate(5, &options));
}

#[test]
fn a_given_grid_gets_a_border() {
    assert_eq!(grow(".... .... ....", 0, Pockets::Keep).unwrap(), "#### #..# ####");
}

#[test]
fn no_floor_is_an_error_that_says_what_to_change() {
    for pockets in [Pockets::Fill, Pockets::Keep] {
        let message = grow("#### #..# #..# ####", 1, pockets).unwrap_err().to_string();
        assert!(message.contains("no floor") && message.contains("fewer steps"), "{message}");
    }
    let error = |options| Cave::generate(1, &options).unwrap_err().to_string();
    assert!(error(CaveOptions::classic().fill(0.9)).contains("a fill below 0.9"));
    assert!(error(CaveOptions::classic().size(1, 1)).contains("a larger size"));
}

#[test]
fn options_out_of_range_are_named() {
    let error = |options| Cave::generate(1, &options).unwrap_err().to_string();
    assert_eq!(error(CaveOptions::classic().fill(47.0)), "fill is 47 but must be 0 to 1");
    assert_eq!(error(CaveOptions::classic().steps(1001)), "steps is 1001 but must be 0 to 1000");
    assert_eq!(error(CaveOptions::classic().passage(0)), "passage is 0 but must be 1 to 32");
    assert_eq!(error(CaveOptions::classic().loops(f64::NAN)), "loops is NaN but must be 0 to 1");
    assert_eq!(error(CaveOptions::classic().min_floor(30.0)), "min_floor is 30 but must be 0 to 1");
    assert!(error(CaveOptions::classic().size(0, 9)).contains("0×9"));
}

#[test]
fn the_reference_noise_gives_the_reference_cave() {
    let noise = include_str!("data/noise-72x45.txt").parse().unwrap();
    let cave = Cave::from_grid(noise, 0, &CaveOptions::classic()).unwrap();
    assert_eq!(cave.walls(), &include_str!("data/cave-72x45.txt").parse().unwrap());
}

#[test]
fn stages_come_in_order_and_pockets_vanish() {
    let options = CaveOptions::classic().steps(2);
    let mut generator = CaveGenerator::new(3, &options).unwrap();
    let mut stages = vec![generator.stage()];
    let mut filled = None;
    while generator.advance().unwrap() {
        stages.push(generator.stage());
        if let Some(pockets) = generator.pockets() {
            assert!(pockets.count() > 0 && generator.stage() == CaveStage::Pockets);
            filled = Some(generator.walls().count() + pockets.count());
        }
    }
    use CaveStage::{Done, Noise, Pockets, Smoothed};
    assert_eq!(stages, [Noise, Smoothed(1), Smoothed(2), Pockets, Done]);
    assert_eq!(Some(generator.walls().count()), filled);
    assert_eq!(generator.finish(), Cave::generate(3, &options));
}

/// The expected figures are those of an independent implementation, also over 1,000 seeds.
#[test]
fn one_cave_remains_wide_open_at_low_fill_and_narrow_at_high() {
    for (fill, floor_percent, regions_before) in
        [(0.38, 77.3, 1.1), (0.47, 44.6, 4.3), (0.56, 5.4, 17.2)]
    {
        let options = CaveOptions::classic().fill(fill);
        let mut floor = 0;
        let mut regions = 0;
        for seed in 0..1000 {
            let kept = Cave::generate(seed, &options.clone().pockets(Pockets::Keep)).unwrap();
            regions += kept.walls().regions().unwrap().count();
            let cave = Cave::generate(seed, &options).unwrap().walls().regions().unwrap();
            assert_eq!(cave.count(), 1);
            floor += cave.sizes()[0];
        }
        let floor = f64::from(floor) / (72.0 * 45.0 * 10.0);
        let regions = regions as f64 / 1000.0;
        assert!((floor - floor_percent).abs() < 1.0, "fill {fill}: {floor}% floor");
        assert!((regions / regions_before - 1.0).abs() < 0.06, "fill {fill}: {regions} regions");
    }
}

fn perimeter(walls: &Grid) -> u64 {
    let changes = |by| {
        let mut shifted = walls.clone();
        shifted.blit(walls, by);
        shifted.xor(walls).unwrap();
        shifted.count()
    };
    changes((1, 0)) + changes((0, 1))
}

#[test]
fn specks_clump_and_each_step_is_smoother() {
    for seed in 0..300 {
        let options = CaveOptions::classic().fill([0.38, 0.47, 0.56][seed % 3]).steps(8);
        let mut generator = CaveGenerator::new(seed as u64, &options).unwrap();
        let mut lengths = vec![perimeter(generator.walls())];
        for _ in 0..8 {
            generator.advance().unwrap();
            lengths.push(perimeter(generator.walls()));
        }
        assert!(lengths.is_sorted_by(|a, b| a >= b), "seed {seed}: {lengths:?}");
        assert!(lengths[8] as f64 <= 0.55 * lengths[1] as f64, "seed {seed}: {lengths:?}");
    }
}
