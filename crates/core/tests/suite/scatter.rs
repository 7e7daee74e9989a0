//! Tests the random placement of items in a cave (`Cave::scatter`): items meet every condition, and
//! fall short of the count only when no suitable cell is left.

use cavelight_core::{Cave, CaveOptions, Cell, Pockets, Scatter, Spot};

use crate::dice::Dice;
use crate::walker::{places, steps};

#[test]
fn items_meet_every_condition_and_stop_only_when_no_cell_does() {
    let mut dice = Dice::new(15);
    for seed in 0..200 {
        let pockets = [Pockets::Tunnel, Pockets::Keep][seed as usize % 2];
        let cave =
            Cave::generate(seed, &CaveOptions::playable().size(50, 30).pockets(pockets)).unwrap();
        let nearest = dice.int(0, 30) as u32;
        let avoid = [Cell::new(dice.int(-5, 55), dice.int(-5, 35))];
        let scatter = Scatter::new(dice.int(0, 40) as u32)
            .spacing(f64::from(dice.int(0, 16)) / 2.0)
            .min_distance(nearest)
            .max_distance(nearest + dice.int(0, 60) as u32)
            .spot([Spot::Any, Spot::Open, Spot::ByWall, Spot::UnderRock][dice.int(0, 3) as usize])
            .avoid(avoid);
        let walked = steps(&places(cave.walls(), 1), &[cave.entrance()]);
        let is_rock = |cell: &Cell| cave.walls().get(*cell) == Some(true);
        let suits = |cell: Cell, others: &[Cell]| {
            let is_spot = match scatter.spot {
                Spot::Open => !cell.neighbors().iter().any(is_rock),
                Spot::ByWall => cell.sides().iter().any(is_rock),
                Spot::UnderRock => is_rock(&cell.offset(0, -1)),
                _ => true,
            };
            let is_apart = |other: &Cell| {
                *other != cell && other.center().distance(cell.center()) >= scatter.spacing
            };
            is_spot
                && walked
                    .get(&cell)
                    .is_some_and(|steps| (nearest..=scatter.max_distance).contains(steps))
                && others.iter().chain(&avoid).all(is_apart)
                && !cave.ends().unwrap().contains(&cell)
        };
        let items = cave.scatter(seed, &scatter).unwrap();
        assert!((0..items.len()).all(|i| suits(items[i], &items[..i])), "{scatter:?}");
        assert!(
            items.len() == scatter.count as usize
                || !cave.walls().cells().any(|cell| suits(cell, &items))
        );
        let mut more = scatter.clone();
        more.count += 5;
        assert!(cave.scatter(seed, &more).unwrap().starts_with(&items));
    }
}

#[test]
fn dead_ends_are_the_tips_of_alleys_not_corners_or_the_far_side_of_a_loop() {
    let rows = "\
        ##########################################
        #........................................#
        #########.#######.#######.################
        #########.#######.#######.################
        #########.#######.###.........############
        #########.#######.###.........############
        #########.........###.........############
        #############.#######.........############
        #############.#######.........############
        #############.#######.........############
        #############.#######.........############
        #############.#######.........############
        #############.############################
        #############.############################
        ##########################################";
    let cave = Cave::from_grid(rows.parse().unwrap(), 0, &CaveOptions::classic().steps(0)).unwrap();
    let mut tips = cave.scatter(0, &Scatter::new(99).spot(Spot::DeadEnd)).unwrap();
    tips.extend(cave.ends().unwrap());
    tips.sort_by_key(|cell| cell.x);
    assert_eq!(tips, [(1, 1), (13, 13), (40, 1)].map(Cell::from));
}

#[test]
fn the_seed_matters_and_bad_conditions_are_named() {
    let cave = Cave::generate(1, &CaveOptions::playable()).unwrap();
    assert_ne!(cave.scatter(1, &Scatter::new(3)), cave.scatter(2, &Scatter::new(3)));
    let error = |scatter| cave.scatter(0, &scatter).unwrap_err().to_string();
    assert_eq!(error(Scatter::new(1).spacing(-1.0)), "spacing is -1 but must be 0 to 100000");
    assert_eq!(
        error(Scatter::new(1).min_distance(9).max_distance(3)),
        "min_distance is 9 but must be 0 to 3"
    );
    let far = Scatter::new(9).spacing(1e5).avoid([(i32::MIN, i32::MAX), (i32::MAX, i32::MIN)]);
    assert_eq!(cave.scatter(0, &far).unwrap().len(), 1);
}

#[test]
fn an_alley_has_one_dead_end_unless_the_exit_is_in_it() {
    let mut count = 0;
    for seed in 0..100 {
        let cave = Cave::generate(seed, &CaveOptions::playable().fill(0.52)).unwrap();
        let mut tips = cave.scatter(0, &Scatter::new(99).spot(Spot::DeadEnd)).unwrap();
        count += tips.len();
        tips.push(cave.exit());
        for (index, &tip) in tips.iter().enumerate() {
            let walked = steps(&places(cave.walls(), 1), &[tip]);
            assert!(tips[..index].iter().all(|other| walked[other] > 8), "seed {seed}");
        }
    }
    assert!(count > 200, "{count}");
}
