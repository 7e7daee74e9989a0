//! Tests of the rules, most of them in a bare hall.

mod floors;
mod guards;

use cavelight_core::{Grid, Lamps, Point, Scene};

use crate::route::Ways;
use crate::{Action, Event, Game, Guard, Phase, Record, TICK, Theme};

/// Plays on, and returns what happened.
fn run(game: &mut Game, seconds: f64) -> Vec<Event> {
    for _ in 0..(seconds / TICK) as u32 {
        game.tick();
    }
    game.happenings.drain(..).map(|happening| happening.event).collect()
}

/// Plays until `event`, and returns the seconds that this took.
fn time_to(game: &mut Game, event: Event) -> f64 {
    let start = game.seconds();
    while !run(game, 1.5 * TICK).contains(&event) {
        assert!(game.seconds() < start + 60.0 && !game.is_over(), "there was no {event:?}");
    }
    game.seconds() - start
}

/// A floor as it was generated, with no guards, just after the thief's arrival.
fn unguarded(seed: u64, theme: Theme) -> Game {
    let mut game = Game::on_floor(Record::new(&seed.to_string()), theme);
    game.floor.guards.clear();
    game.phase = Phase::Playing;
    game.thief.grace = 0.0;
    game.happenings.clear();
    game
}

/// A dark, empty hall from (1, 1) to (51, 21), with these rectangles of rock in it. The thief stands
/// at (10.5, 10.5) with the lantern shuttered.
fn hall(rocks: &[(i32, i32, u32, u32)]) -> Game {
    let mut game = unguarded(1, Theme::Grotto);
    let floor = &mut game.floor;
    floor.walls.fill(true);
    floor.walls.set_rect((1, 1, 50, 20), false);
    for &rock in rocks {
        floor.walls.set_rect(rock, true);
    }
    floor.scene = Scene::from_smooth_grid(&floor.walls).unwrap();
    floor.ways = Ways::new(floor.scene.clone());
    floor.lamps = Lamps::default();
    floor.loot.clear();
    floor.braziers.clear();
    [&mut floor.water, &mut floor.bones, &mut floor.explored]
        .into_iter()
        .for_each(|it: &mut Grid| it.fill(false));
    game.thief.at = Point::new(10.5, 10.5);
    game.thief.is_lantern_open = false;
    game
}

/// Adds a guard who stands at `from`, facing `to`, and walks there after a rest.
fn add_guard(game: &mut Game, from: (f64, f64), to: (f64, f64)) {
    game.floor.guards.push(Guard::new(vec![from.into(), to.into()]));
}

fn walk(game: &mut Game, direction: Point, seconds: f64) -> Vec<Event> {
    game.apply(Action::walk(direction));
    let events = run(game, seconds);
    game.apply(Action::Stop);
    events
}
