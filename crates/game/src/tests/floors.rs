//! The five floors as they are generated: that each can be done, and that each one's idea works.

use cavelight_core::{Cell, Channel, Collider, DoorState, Point};

use super::{run, time_to, unguarded, walk};
use crate::route::BODY_RADIUS;
use crate::{
    Action, Event, Flame, Floor, Game, LootKind, Phase, Record, Task, Temper, Theme, Tool,
};

const SEEDS: u64 = 30;

/// Whether the thief could walk from `from` to `goal` or, if that is in the rock, to beside it.
fn is_in_reach(floor: &mut Floor, from: Point, goal: Point) -> bool {
    let cell = Cell::containing(goal);
    let mut places = [cell].into_iter().chain(cell.sides()).map(Cell::center);
    places.any(|place| {
        let slide = floor.solids().slide(&Collider::new(place, BODY_RADIUS), Point::ZERO).unwrap();
        slide.center().distance(goal) < 1.5
            && !floor.ways.route(from, slide.center(), BODY_RADIUS).is_done()
    })
}

fn take(game: &mut Game, kind: LootKind) {
    let floor = &game.floor;
    let loot = floor.loot.iter().find(|loot| loot.kind == kind && !floor.is_rock(loot.at));
    game.thief.at = loot.unwrap().at;
    game.tick();
}

#[test]
fn every_floor_can_be_done_and_starts_unseen() {
    for (seed, theme) in (0..SEEDS).flat_map(|seed| Theme::ALL.map(|theme| (seed, theme))) {
        let mut game = Game::on_floor(Record::new(&seed.to_string()), theme);
        game.phase = Phase::Playing;
        game.thief.grace = 0.0;
        assert!(!run(&mut game, 0.5).contains(&Event::Suspected), "{seed} {theme:?}");

        let floor = &mut game.floor;
        let start = floor.start;
        let gems = floor.loot.iter().filter(|loot| loot.kind == LootKind::Gem).count() as u32;
        assert!(
            gems + floor.gems_taken > floor.gems_needed && floor.guards.len() >= 2,
            "{seed} {theme:?}"
        );
        for (index, door) in floor.doors.clone().into_iter().enumerate() {
            let key = floor.loot.iter().find(|loot| loot.kind == LootKind::Key(index)).unwrap().at;
            assert!(
                is_in_reach(floor, start, key) && !is_in_reach(floor, start, floor.exit),
                "{seed}"
            );
            floor.ways.scene.set_door_state(door.wall, DoorState::Open).unwrap();
        }
        let goals: Vec<_> = floor.loot.iter().map(|loot| loot.at).chain([floor.exit]).collect();
        for goal in goals {
            assert!(is_in_reach(floor, start, goal), "{seed} {theme:?} {goal:?}");
        }
    }
}

#[test]
fn gems_open_the_stairs_each_extra_one_pays_more_and_a_tool_leads_down() {
    let mut game = unguarded(2, Theme::Grotto);
    game.thief.at = game.floor.exit;
    game.tick();
    assert_eq!(game.phase, Phase::Playing);
    let mut scores = Vec::new();
    while !game.floor.loot.is_empty() {
        take(&mut game, LootKind::Gem);
        scores.push((game.tally.total(), game.floor.is_open()));
    }
    assert_eq!(scores[4..], [(500, false), (600, true), (850, true), (1350, true)]);

    game.thief.at = game.floor.exit;
    game.tick();
    assert_eq!((game.tally.floors, game.tally.unseen), (500, 250));
    let steps = game.record.steps;
    game.phase = Phase::Choosing([Tool::Pouch, Tool::Chart]);
    game.apply(Action::Choose(2));
    run(&mut game, 1.0);
    game.apply(Action::Choose(1));
    assert_eq!((game.floor.theme, game.record.steps, game.greed), (Theme::Garden, steps, 2));
    assert!(game.floor.loot.iter().all(|loot| loot.is_known), "the chart shows all");
}

#[test]
fn the_gardens_moss_lives_on() {
    let mut game = unguarded(2, Theme::Garden);
    run(&mut game, 60.0);
    let before = game.floor.moss.cells().clone();
    run(&mut game, 2.0);
    assert!(before.count() > 100 && before != *game.floor.moss.cells());
}

#[test]
fn a_door_opens_only_with_its_key() {
    let mut game = unguarded(2, Theme::Mine);
    let span = game.floor.doors[0].span;
    let across = (span.b - span.a).normalize_or_zero().perp();
    for expected in [Event::Locked, Event::Unlocked] {
        game.thief.at = span.a.lerp(span.b, 0.5) - across * 0.45;
        let events = walk(&mut game, across, 0.3);
        assert_eq!(events.iter().filter(|&&event| event == expected).count(), 1, "{events:?}");
        assert_eq!((game.thief.at - span.a).dot(across) > 0.0, expected == Event::Unlocked);
        if expected == Event::Locked {
            take(&mut game, LootKind::Key(0));
        }
    }
}

#[test]
fn the_mines_first_gem_is_dug_out_and_its_edge_holds() {
    let mut game = unguarded(2, Theme::Mine);
    let vein = game.floor.goal.at;
    assert!(game.floor.is_rock(vein) && vein.distance(game.floor.start) < 13.0);
    let mut sides = Cell::containing(vein).sides().into_iter().map(Cell::center);
    game.thief.at = sides.find(|&side| !game.floor.is_rock(side)).unwrap();
    game.floor.braziers.clear();
    assert_eq!(game.task(), Some(Task::Dig(vein)));
    game.apply(Action::Use);
    time_to(&mut game, Event::Dug);
    let way = vein - game.thief.at;
    walk(&mut game, way, 0.2);
    assert_eq!(game.floor.gems_taken, 1);

    for _ in 0..40 {
        walk(&mut game, Point::Y, 0.5);
        game.apply(Action::Use);
        run(&mut game, 0.7);
    }
    assert_eq!(game.thief.at.y as u32, game.floor.walls.height() - 2);
}

#[test]
fn a_cart_rolls_along_its_track_and_takes_its_shadow_with_it() {
    let mut game = unguarded(2, Theme::Mine);
    let cart = game.floor.carts[0];
    let (from, along) = (cart.pose().position, Point::from_angle(cart.pose().angle));
    let is_shaded = |game: &Game, at: Point| {
        game.floor.scene.line_of_sight_on(Channel::Light, at + along.perp(), at - along.perp())
            == Ok(false)
    };
    assert!(is_shaded(&game, from));
    game.thief.at = from - along * 1.6;
    assert!(walk(&mut game, along, 4.0).contains(&Event::Rolled));
    assert!(game.floor.carts[0].pose().position.distance(cart.track.b) < 1e-9);
    assert!(is_shaded(&game, cart.track.b) && !is_shaded(&game, from));
}

#[test]
fn fire_warns_lights_the_cave_burns_moss_and_leaves_tinder() {
    let mut game = unguarded(2, Theme::Forge);
    let furnace = game.floor.fire.as_ref().unwrap().furnaces().last().unwrap().at;
    let state = |game: &Game, cell| game.floor.fire.as_ref().unwrap().at(cell);
    let is_in_ring = |cell: &Cell| (2.5..3.5).contains(&cell.center().distance(furnace));
    let in_sight = |cell: &Cell| game.floor.scene.line_of_sight(furnace, cell.center());
    let mut ring = game.floor.walls.cells().filter(is_in_ring).filter(in_sight);
    let cell = ring.find(|&cell| state(&game, cell).is_some()).unwrap();

    let (mut states, mut brightness) = (vec![Flame::Tinder], vec![]);
    while states.len() < 6 {
        run(&mut game, 0.1);
        assert!(game.seconds() < 20.0);
        if state(&game, cell) != states.last().copied() {
            states.extend(state(&game, cell));
            brightness.push(game.floor.is_bright(cell.center()));
        }
    }
    use Flame::{Ash, Burning, Embers, Smouldering, Tinder};
    assert_eq!(states, [Tinder, Smouldering, Burning, Embers, Ash, Tinder]);
    assert!(brightness[2]);

    // The lantern keeps the moss from moving away.
    game.thief.at = cell.center();
    let walls = game.floor.walls.clone();
    game.floor.moss.add_glider(&walls, furnace, Point::X);
    time_to(&mut game, Event::Scorched);
    assert_eq!(game.floor.moss.live_around(furnace, 2.0).count(), 0);
    assert!(!run(&mut game, 0.6).contains(&Event::Consumed), "there is time to step out");
    time_to(&mut game, Event::Consumed);
}

fn temper(game: &Game) -> Temper {
    game.floor.dragon.as_ref().unwrap().temper
}

#[test]
fn the_dragon_sleeps_through_the_dark_stirs_at_a_lantern_and_settles_again() {
    let mut game = unguarded(2, Theme::Hoard);
    game.thief.at = game.floor.dragon.as_ref().unwrap().lair + Point::new(-5.0, 2.0);
    game.apply(Action::Lantern);
    run(&mut game, 20.0);
    assert_eq!(temper(&game), Temper::Asleep);
    game.apply(Action::Lantern);
    time_to(&mut game, Event::Stirred);
    assert!(time_to(&mut game, Event::Woke) > 2.0);
    game.thief.at = game.floor.start;
    run(&mut game, 20.0);
    assert_eq!(temper(&game), Temper::Asleep);
}

#[test]
fn the_dragons_fire_goes_where_it_aimed_and_can_be_dodged() {
    for dodges in [true, false] {
        let mut game = unguarded(2, Theme::Hoard);
        take(&mut game, LootKind::Crown);
        time_to(&mut game, Event::Inhaled);
        let aside = Point::from_angle(game.floor.dragon.as_ref().unwrap().facing).perp();
        run(&mut game, 0.4);
        let events = walk(&mut game, aside * f64::from(dodges), 1.3);
        assert!(events.contains(&Event::Breathed));
        assert_eq!(events.contains(&Event::Roasted), !dodges);
    }
}

#[test]
fn the_crown_brings_a_quake_that_leaves_a_way_out_and_the_stairs_win() {
    for seed in 0..SEEDS / 4 {
        let mut game = unguarded(seed, Theme::Hoard);
        let walls = game.floor.walls.clone();
        take(&mut game, LootKind::Crown);
        let Game { floor, thief, .. } = &mut game;
        assert!(floor.walls != walls && floor.goal.at == floor.start);
        assert!(is_in_reach(floor, thief.at, floor.start), "{seed}");
        thief.at = floor.start;
        game.tick();
        assert_eq!((game.phase, game.tally.crown, game.tally.lives), (Phase::Won, 1000, 900));
    }
}
