//! Tests of the stealth game's rules, on generated floors (levels) and in an empty rectangular hall.

use cavelight_core::{Cell, Grid, Point, Walker};

use super::*;

/// Runs the game for `seconds`, and returns the events.
fn run(game: &mut Game, seconds: f64) -> Vec<Event> {
    for _ in 0..(seconds / TICK).round() as u32 {
        game.tick();
    }
    game.events.drain(..).map(|(event, _)| event).collect()
}

/// A game in an empty hall, with the thief at (40.5, 20.5). If `guard` is given, a guard starts at
/// that x in the same row, facing right.
fn hall(guard: Option<i32>) -> Game {
    let mut game = Game::new(0);
    game.floor = Floor::new(0, 3);
    let floor = &mut game.floor;
    let (width, height) = floor.walls.size();
    floor.walls.set_rect((1, 1, width - 2, height - 2), false);
    floor.rebuild_from_walls();
    floor.guards = Vec::from_iter(
        guard.map(|x| Guard::new(&floor.walker, [(x, 20), (x + 1, 20), (x, 20)].map(Cell::from))),
    );
    floor.gems.clear();
    floor.moss.vents.clear();
    floor.start = Point::new(80.5, 50.5);
    game.phase = Phase::Playing;
    game.thief.at = Point::new(40.5, 20.5);
    game
}

#[track_caller]
fn assert_all_in_reach(floor: &Floor, from: Point) {
    let steps = Walker::new(&floor.walls, 1).unwrap().distances([Cell::containing(from)]).unwrap();
    let places =
        floor.gems.iter().map(|gem| gem.at).chain(floor.guards.iter().map(|guard| guard.at));
    assert!(
        places.chain([floor.exit, floor.start]).all(|at| steps.get(Cell::containing(at)).is_some())
    );
}

#[test]
fn every_floor_of_a_thousand_seeds_can_be_done_and_starts_unseen() {
    for (seed, depth) in (0..1000).flat_map(|seed| (0..FLOORS).map(move |depth| (seed, depth))) {
        let floor = Floor::new(seed, depth);
        assert_all_in_reach(&floor, floor.start);
        assert!(
            floor.gems.len() > GEMS_NEEDED as usize && !floor.guards.is_empty(),
            "seed {seed}, floor {depth}"
        );
        assert!(floor.guards.iter().all(|guard| !floor.rock.line_of_sight(guard.at, floor.start)));
        assert_eq!(floor.dragon.is_some(), depth == FLOORS - 1);
    }
}

#[test]
fn a_roar_changes_the_walls_and_leaves_a_way() {
    for seed in 0..25 {
        let mut floor = Floor::new(seed, FLOORS - 1);
        for roar in 0..12 {
            let thief = floor.walker.places().iter_set().nth(roar * 199).unwrap().center();
            floor.shake_walls(thief);
            assert_ne!(floor.stages[0], floor.walls);
            assert_all_in_reach(&floor, thief);
        }
    }
}

#[test]
fn a_guard_sees_an_open_lantern_from_afar_warns_chases_and_catches() {
    let mut game = hall(Some(29));
    assert_eq!(run(&mut game, 0.5), []);
    game.apply(Action::Lantern);
    assert_eq!(run(&mut game, 1.0), [Event::Lantern, Event::Suspected]);
    assert_eq!(run(&mut game, 5.0), [Event::Spotted, Event::Caught]);
    assert_eq!(
        (game.lives, game.thief.at, game.floor.guards[0].mood),
        (2, game.floor.start, Mood::Patrolling)
    );
}

#[test]
fn a_guard_that_loses_the_thief_searches_there_and_gives_up() {
    let mut game = hall(Some(29));
    game.apply(Action::Lantern);
    assert!(run(&mut game, 1.8).contains(&Event::Spotted));
    game.thief.at = game.floor.start;
    run(&mut game, 4.5);
    let guard = &game.floor.guards[0];
    assert_eq!((guard.mood, Cell::containing(guard.at)), (Mood::Searching, Cell::new(40, 20)));
    run(&mut game, 4.0);
    assert_eq!(game.floor.guards[0].mood, Mood::Patrolling);
}

#[test]
fn a_spore_is_a_glider_in_the_dark_and_still_cover_in_the_light() {
    let moss = |game: &Game| game.floor.moss.cells().iter_set().collect::<Vec<_>>();
    for (is_lit, step) in [(false, 1), (true, 0)] {
        let mut game = hall(None);
        game.thief.is_lantern_open = is_lit;
        game.apply(Action::Throw(50, 1));
        run(&mut game, 0.6);
        let before = moss(&game);
        run(&mut game, 1.0);
        assert!(
            before.len() == 5 && before.iter().map(|cell| cell.offset(step, step)).eq(moss(&game))
        );
        assert_eq!(game.floor.scene.line_of_sight(game.thief.at, (55.5, 20.5)), !is_lit);
    }
}

#[test]
fn a_guard_goes_to_a_spore_and_burns_it() {
    let mut game = hall(Some(29));
    game.apply(Action::Throw(-75, 25));
    run(&mut game, 0.4);
    game.thief.at = game.floor.start;
    assert_eq!(game.floor.guards[0].mood, Mood::Searching);
    assert!(run(&mut game, 5.0).contains(&Event::Burnt));
    assert_eq!(game.floor.moss.cells().count(), 0);
}

#[test]
fn vents_keep_the_moss_alive() {
    let mut game = hall(None);
    game.floor.moss.vents.push(Cell::new(10, 10));
    run(&mut game, 7.0);
    assert!(game.floor.moss.cells().count() >= 5);
}

#[test]
fn the_gaze_finds_only_what_moves_or_shines() {
    for (action, is_found) in
        [(Action::Walk(0, 0), false), (Action::Walk(10, 0), true), (Action::Lantern, true)]
    {
        let mut game = hall(None);
        game.floor.dragon.insert(Dragon::new(Point::new(30.5, 18.5))).is_awake = true;
        game.apply(action);
        assert_eq!(run(&mut game, 3.0).contains(&Event::Caught), is_found);
    }
}

#[test]
fn three_gems_open_the_way_and_a_fourth_stirs_the_dragon() {
    let mut game = Game::new(1);
    run(&mut game, ARRIVAL_TIME + 0.1);
    game.floor.guards.clear();
    for expected in [(false, 0, 100), (false, 0, 200), (true, 0, 300), (true, 1, 550)] {
        game.thief.at = game.floor.gems[0].at;
        run(&mut game, 0.01);
        assert_eq!((game.floor.is_open(), game.extra_gems, game.score), expected);
    }
    game.thief.at = game.floor.exit;
    assert_eq!((run(&mut game, 0.01), game.floor.depth), (vec![Event::Arrived], 1));
}

#[test]
fn the_thief_explores_only_what_is_lit() {
    let mut game = hall(None);
    let known =
        |game: &Game| [42, 48, 55].map(|x| Grid::get(&game.floor.explored, (x, 20)).unwrap());
    run(&mut game, 0.1);
    assert_eq!(known(&game), [true, false, false]);
    game.apply(Action::Lantern);
    run(&mut game, 0.1);
    assert_eq!(known(&game), [true, true, false]);
}
