//! The lantern, noise, spores and tools, and what guards make of them.

use cavelight_core::{Cell, Lamp, Point, Wall};

use super::{add_guard, hall, run, time_to, walk};
use crate::floor::ROOTS;
use crate::{Action, Brazier, Cover, Event, Game, Mood, Tool, Tools};

fn mood(game: &Game) -> Mood {
    game.floor.guards[0].mood
}

#[test]
fn the_dark_is_slower_and_cracks_bones_and_the_light_splashes() {
    let cross = |is_lantern_open: bool, tool: Tool| {
        let mut game = hall(&[]);
        game.floor.bones.set_rect((11, 1, 3, 20), true);
        game.floor.water.set_rect((15, 1, 2, 20), true);
        game.thief.is_lantern_open = is_lantern_open;
        game.thief.tools.add(tool);
        let events = walk(&mut game, Point::X, 4.0);
        (game.thief.at.x as i32, events.contains(&Event::Crunch), events.contains(&Event::Splash))
    };
    assert_eq!(cross(true, Tool::Loupe), (27, false, true));
    assert_eq!(cross(false, Tool::Loupe), (19, true, false));
    assert_eq!(cross(false, Tool::Owl), (21, true, false));
    assert_eq!(cross(false, Tool::Boots), (19, false, false));
    assert_eq!(cross(true, Tool::Boots), (27, false, false));
}

#[test]
fn the_thief_maps_only_what_is_lit() {
    let mut game = hall(&[]);
    run(&mut game, 0.2);
    assert!(
        game.floor.is_explored(Cell::new(13, 10)) && !game.floor.is_explored(Cell::new(18, 10))
    );
    game.apply(Action::Lantern);
    run(&mut game, 0.2);
    assert!(
        game.floor.is_explored(Cell::new(18, 10)) && !game.floor.is_explored(Cell::new(24, 10))
    );
}

#[test]
fn a_guard_warns_twice_before_it_catches_even_from_arms_length() {
    for (x, most_seconds) in [(11.2, 2.0), (20.5, 6.0)] {
        let mut game = hall(&[]);
        add_guard(&mut game, (x, 10.5), (2.5, 10.5));
        game.apply(Action::Lantern);
        time_to(&mut game, Event::Suspected);
        let doubt = time_to(&mut game, Event::Spotted);
        let chase = time_to(&mut game, Event::Caught);
        assert!(doubt > 0.35 && chase > 0.55 && doubt + chase < most_seconds, "{doubt} {chase}");
        assert_eq!(game.lives, 2);
    }
}

#[test]
fn a_lantern_that_stands_still_draws_a_guard_from_out_of_sight() {
    for is_lantern_open in [true, false] {
        let mut game = hall(&[(20, 1, 2, 16)]);
        game.floor.start = Point::new(50.0, 20.0);
        add_guard(&mut game, (30.5, 5.5), (45.5, 5.5));
        game.thief.is_lantern_open = is_lantern_open;
        assert_eq!(run(&mut game, 25.0).contains(&Event::Caught), is_lantern_open);
    }
}

#[test]
fn the_cloak_makes_a_guard_slower_to_be_sure() {
    let [plain, cloaked] = [Tool::Loupe, Tool::Cloak].map(|tool| {
        let mut game = hall(&[]);
        add_guard(&mut game, (20.5, 10.5), (2.5, 10.5));
        game.thief.tools.add(tool);
        game.apply(Action::Lantern);
        time_to(&mut game, Event::Spotted)
    });
    assert!((1.4..1.6).contains(&(cloaked / plain)), "{plain} {cloaked}");
}

#[test]
fn a_guard_passes_a_thief_who_keeps_still_and_not_one_who_moves() {
    for is_moving in [false, true] {
        let mut game = hall(&[(1, 11, 50, 1)]);
        add_guard(&mut game, (20.5, 8.5), (2.5, 8.5));
        if is_moving {
            game.apply(Action::walk(Point::Y)); // Against the rock.
        }
        assert_eq!(run(&mut game, 10.0).contains(&Event::Spotted), is_moving);
    }
}

#[test]
fn a_chase_is_escaped_round_a_corner_and_the_guard_searches_and_gives_up() {
    let mut game = hall(&[(14, 1, 3, 15)]);
    game.thief.at = Point::new(10.5, 18.5);
    add_guard(&mut game, (2.5, 18.5), (8.5, 18.5));
    game.apply(Action::Lantern);
    time_to(&mut game, Event::Spotted);
    walk(&mut game, Point::X, 2.0);
    let mut events = walk(&mut game, -Point::Y, 1.5);
    game.apply(Action::Lantern);
    events.extend(walk(&mut game, -Point::Y, 3.0));
    assert!(events.contains(&Event::Escaped));
    assert!(matches!(mood(&game), Mood::Searching(_)) && game.floor.guards[0].at.x > 12.0);
    game.thief.grace = 60.0;
    run(&mut game, 15.0);
    assert_eq!((mood(&game), game.lives), (Mood::Patrolling, 3));
}

#[test]
fn noise_goes_round_a_corner_and_not_through_rock() {
    for (wall_height, is_heard) in [(12, true), (18, false)] {
        let mut game = hall(&[(13, 1, 1, wall_height)]);
        add_guard(&mut game, (15.5, 10.5), (40.5, 10.5));
        game.floor.bones.set_rect((9, 9, 4, 3), true);
        assert!(walk(&mut game, Point::X, 0.7).contains(&Event::Crunch));
        assert_eq!(mood(&game) == Mood::Searching(0), is_heard);
    }
}

#[test]
fn a_guard_that_sees_the_thief_calls_those_in_earshot() {
    let mut game = hall(&[]);
    add_guard(&mut game, (18.5, 10.5), (2.5, 10.5));
    add_guard(&mut game, (30.5, 10.5), (48.5, 10.5));
    add_guard(&mut game, (45.5, 10.5), (48.5, 10.5));
    game.apply(Action::Lantern);
    time_to(&mut game, Event::Spotted);
    let moods: Vec<_> = game.floor.guards.iter().map(|guard| guard.mood).collect();
    assert_eq!(moods, [Mood::Startled, Mood::Searching(2), Mood::Patrolling]);
}

#[test]
fn a_brazier_gives_the_thief_away_until_it_is_put_out_and_a_guard_lights_it_again() {
    let mut game = hall(&[]);
    let at = Point::new(12.0, 10.5);
    let lamp = game.floor.lamps.add(Lamp::new(at, 8.0)).unwrap();
    game.floor.braziers.push(Brazier { at, is_lit: true, cold_time: 0.0, lamp });
    run(&mut game, 0.2);
    assert_eq!(game.thief.cover, Cover::Lit);
    game.apply(Action::Use);
    run(&mut game, 0.2);
    assert_eq!((game.thief.cover, game.task()), (Cover::Still, None));

    game.thief.at = Point::new(2.5, 2.5);
    add_guard(&mut game, (45.5, 12.5), (8.5, 12.5));
    time_to(&mut game, Event::Kindled);
    assert!(game.floor.braziers[0].is_lit);
}

#[test]
fn roots_hide_only_what_is_behind_two_curtains() {
    for curtains in [1, 2] {
        let mut game = hall(&[]);
        for x in [13.0, 15.0].into_iter().take(curtains) {
            game.floor.scene.insert_wall(Wall::new([x, 5.0, x, 15.0]).kind(ROOTS)).unwrap();
        }
        add_guard(&mut game, (18.5, 10.5), (17.5, 10.5));
        game.apply(Action::Lantern);
        assert_eq!(run(&mut game, 1.5).contains(&Event::Suspected), curtains == 1);
    }
}

#[test]
fn a_spore_is_a_glider_in_the_dark_and_stands_still_in_the_light() {
    for is_lantern_open in [false, true] {
        let mut game = hall(&[]);
        game.thief.is_lantern_open = is_lantern_open;
        game.apply(Action::throw(Point::new(6.0, 0.1)));
        time_to(&mut game, Event::Sprouted);
        let landed: Vec<_> = game.floor.moss.cells().iter_set().collect();
        run(&mut game, 2.01);
        let shift = i32::from(!is_lantern_open);
        assert_eq!(landed.len(), 5);
        assert!(
            game.floor.moss.cells().iter_set().eq(landed.iter().map(|it| it.offset(shift, shift)))
        );
    }
}

#[test]
fn a_spore_stops_a_chase_while_it_is_burnt_or_with_the_sling_dazes() {
    for (tool, event) in [(Tool::Loupe, Event::Burnt), (Tool::Sling, Event::Dazed)] {
        let mut game = hall(&[]);
        game.thief.tools.add(tool);
        add_guard(&mut game, (17.5, 10.5), (2.5, 10.5));
        game.apply(Action::Lantern);
        time_to(&mut game, Event::Spotted);
        game.apply(game.unaimed_throw());
        let events = run(&mut game, 3.3);
        assert!(events.contains(&event) && !events.contains(&Event::Caught), "{events:?}");
    }
}

#[test]
fn a_throw_that_cannot_land_says_why_and_costs_nothing() {
    let mut game = hall(&[(12, 1, 1, 20)]);
    for (offset, spores, refusal) in [
        (Point::new(5.0, 0.0), 3, Event::NoRoom),
        (Point::new(-0.5, 0.0), 3, Event::TooNear),
        (Point::new(-5.0, 0.0), 0, Event::NoSpores),
    ] {
        game.spores = spores;
        game.apply(Action::throw(offset));
        assert_eq!((run(&mut game, 0.0), game.spores), (vec![refusal], spores));
    }
    assert_eq!(game.record.actions, []);

    game.spores = 1;
    game.thief.heading = Point::X;
    game.apply(game.unaimed_throw());
    assert_eq!(run(&mut game, 0.0), [Event::Thrown]);

    // Nor does a chaser behind the rock draw a throw into it.
    game.spores = 1;
    add_guard(&mut game, (18.5, 10.5), (20.5, 10.5));
    game.floor.guards[0].mood = Mood::Chasing;
    game.floor.guards[0].is_heard = true;
    game.apply(game.unaimed_throw());
    assert_eq!(run(&mut game, 0.0), [Event::Thrown]);
}

#[test]
fn an_offer_is_two_new_tools_and_every_tool_turns_up() {
    let mut owned = Tools::default();
    owned.add(Tool::Boots);
    let mut offered = owned;
    for [first, second] in (0..30).map(|seed| owned.draw_offer(seed)) {
        assert!(first != second && !owned.has(first) && !owned.has(second));
        offered.add(first);
    }
    assert!(offered.iter().eq(Tool::ALL));
}
