use cavelight_core::{
    Cave, CaveError, CaveGenerator, CaveOptions, CaveStage, Grid, Pockets, Regions,
};

fn grow(start: &str, steps: u32, pockets: Pockets) -> Result<String, CaveError> {
    let options = CaveOptions::classic().steps(steps).pockets(pockets);
    let cave = Cave::from_grid(start.replace(' ', "\n").parse()?, &options)?;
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
    assert_eq!(error(CaveOptions::classic().steps(1001)), "steps is 1001 but must be at most 1000");
    assert!(error(CaveOptions::classic().size(0, 9)).contains("0×9"));
}

#[test]
fn the_reference_noise_gives_the_reference_cave() {
    let noise = include_str!("data/noise-72x45.txt").parse().unwrap();
    let cave = Cave::from_grid(noise, &CaveOptions::classic()).unwrap();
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
        let (mut floor, mut regions) = (0, 0);
        for seed in 0..1000 {
            let kept = Cave::generate(seed, &options.clone().pockets(Pockets::Keep)).unwrap();
            regions += Regions::of(kept.walls()).unwrap().count();
            let cave = Regions::of(Cave::generate(seed, &options).unwrap().walls()).unwrap();
            assert_eq!(cave.count(), 1);
            floor += cave.sizes()[0];
        }
        let (floor, regions) = (f64::from(floor) / (72.0 * 45.0 * 10.0), regions as f64 / 1000.0);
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
