//! Checksums of a game's state, for checking that two replays of a run agree, on any platform.
//!
//! Each `add_*` function destructures its struct with no `..`, so a new field does not compile until
//! it is added here. The only fields left out are those that are computed from the others.

use std::fmt::{Display, Write};

use cavelight_core::{Point, seed_from_text};
use rand_xoshiro::rand_core::Rng;

use crate::{Burning, Dragon, Flight, Floor, Game, Gem, Guard, Moss, Thief};

impl Game {
    /// Returns a hash of the whole state, which changes if any part of that does.
    #[must_use]
    pub fn digest(&self) -> u64 {
        let mut state = StateText::default();
        state.add_game(self);
        seed_from_text(&state.0)
    }

    /// Returns one line with the phase, floor, lives and score, and a checksum of the map.
    ///
    /// The checksum covers only the walls, the moss, the explored cells, the thief's position and
    /// the guards' positions, directions and alarms. [`Game::digest`] covers everything.
    #[must_use]
    pub fn summary(&self) -> String {
        let Self { phase, floor, thief, lives, score, .. } = self;
        let guards: Vec<_> =
            floor.guards.iter().map(|guard| (guard.at, guard.facing, guard.alarm)).collect();
        let grids = format!("{}{}{}", floor.walls, floor.moss.cells(), floor.explored);
        let checksum = seed_from_text(&format!("{:?} {guards:?} {grids}", thief.at));
        let number = floor.depth + 1;
        format!(
            "{phase:?} on floor {number} with {lives} lives and {score} points, {checksum:016x}"
        )
    }
}

/// The state serialised as text, which is the same at any pointer width and prints floats exactly.
#[derive(Default)]
struct StateText(String);

impl StateText {
    fn add(&mut self, value: impl Display) {
        write!(self.0, "{value};").expect("a string takes any text");
    }

    fn add_point(&mut self, point: Point) {
        self.add(point.x);
        self.add(point.y);
    }

    /// Adds a list's length and then its items, so that adjacent lists cannot be confused.
    fn add_list<T>(&mut self, items: &[T], add_item: impl Fn(&mut Self, &T)) {
        self.add(items.len());
        for item in items {
            add_item(self, item);
        }
    }

    fn add_game(&mut self, game: &Game) {
        let Game {
            record,
            phase,
            phase_time,
            floor,
            thief,
            lives,
            spores,
            flights,
            score,
            extra_gems,
            events,
        } = game;
        self.add(record);
        self.add(*phase as u8);
        self.add(phase_time);
        self.add_floor(floor);
        self.add_thief(thief);
        self.add(lives);
        self.add(spores);
        self.add_list(flights, Self::add_flight);
        self.add(score);
        self.add(extra_gems);
        self.add_list(events, |state, &(event, at)| {
            state.add(event as u8);
            state.add_point(at);
        });
    }

    fn add_thief(&mut self, thief: &Thief) {
        let Thief { at, velocity, heading, is_lantern_open, grace } = *thief;
        self.add_point(at);
        self.add_point(velocity);
        self.add_point(heading);
        self.add(is_lantern_open);
        self.add(grace);
    }

    fn add_flight(&mut self, flight: &Flight) {
        let Flight { from, to, progress } = *flight;
        self.add_point(from);
        self.add_point(to);
        self.add(progress);
    }

    fn add_floor(&mut self, floor: &Floor) {
        let Floor {
            depth,
            walls,
            stages,
            start,
            exit,
            gems,
            gems_taken,
            guards,
            moss,
            dragon,
            explored,
            seconds,
            seconds_since_gem,
            rng,
            // Computed from the walls and the moss.
            rock: _,
            scene: _,
            walker: _,
        } = floor;
        self.add(depth);
        self.add(walls);
        self.add_list(stages, |state, stage| state.add(stage));
        self.add_point(*start);
        self.add_point(*exit);
        self.add_list(gems, Self::add_gem);
        self.add(gems_taken);
        self.add_list(guards, Self::add_guard);
        self.add_moss(moss);
        self.add_list(dragon.as_slice(), Self::add_dragon);
        self.add(explored);
        self.add(seconds);
        self.add(seconds_since_gem);
        // SplitMix64's next output is a bijection of its state, so it stands in for the state.
        self.add(rng.clone().next_u64());
    }

    fn add_gem(&mut self, gem: &Gem) {
        let Gem { at, is_known, is_seen } = *gem;
        self.add_point(at);
        self.add(is_known);
        self.add(is_seen);
    }

    fn add_guard(&mut self, guard: &Guard) {
        let Guard {
            at,
            facing,
            mood,
            alarm,
            burning,
            is_seen,
            is_heard,
            posts,
            next_post,
            goal,
            waited,
            // Computed from the goal and the walls.
            distances_to_goal: _,
        } = *guard;
        self.add_point(at);
        self.add(facing);
        self.add(mood as u8);
        self.add(alarm);
        self.add_list(burning.as_slice(), |state, &Burning { at, seconds_left }| {
            state.add_point(at);
            state.add(seconds_left);
        });
        self.add(is_seen);
        self.add(is_heard);
        self.add_list(&posts, |state, post| state.add_point(post.center()));
        self.add(next_post);
        self.add_point(goal);
        self.add(waited);
    }

    fn add_moss(&mut self, moss: &Moss) {
        let Moss {
            previous,
            frozen,
            vents,
            progress,
            board,
            generation,
            // These only keep the floor's scene in step with the cells.
            scene_walls: _,
            is_scene_stale: _,
        } = moss;
        self.add(previous);
        self.add(frozen);
        self.add_list(vents, |state, vent| state.add_point(vent.center()));
        self.add(progress);
        self.add(board.grid());
        self.add(generation);
    }

    fn add_dragon(&mut self, dragon: &Dragon) {
        let Dragon { at, facing, is_awake, alarm, quiet_time, roars } = *dragon;
        self.add_point(at);
        self.add(facing);
        self.add(is_awake);
        self.add(alarm);
        self.add(quiet_time);
        self.add(roars);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use cavelight_core::Grid;

    use super::*;
    use crate::{Action, Event, FLOORS, Mood, Phase};

    fn flip_corner(grid: &mut Grid) {
        let was_set = grid.get((0, 0)).unwrap();
        grid.set((0, 0), !was_set);
    }

    /// Makes each change in turn, and checks that it gives a digest that has not been seen.
    macro_rules! assert_each_changes_the_digest {
        ($game:ident: $($change:expr;)+) => {
            let mut seen = HashSet::from([$game.digest()]);
            $(
                $change;
                assert!(seen.insert($game.digest()), "{}", stringify!($change));
            )+
        };
    }

    #[test]
    fn every_part_of_the_state_changes_the_digest() {
        let mut game = Game::new(1);
        game.floor = Floor::new(1, FLOORS - 1);
        let point = Point::new(-1.0, -2.0);
        assert_each_changes_the_digest! { game:
            game.record.seed += 1;
            game.record.steps += 1;
            game.record.actions.push((0, Action::Lantern));
            game.phase = Phase::Caught;
            game.phase_time += 1.0;
            game.lives -= 1;
            game.spores -= 1;
            game.score += 1;
            game.extra_gems += 1;
            game.events.push((Event::Gem, point));
            game.events[0].0 = Event::Woke;
            game.events[0].1.x += 1.0;

            game.flights.push(Flight { from: point, to: point, progress: 0.0 });
            game.flights[0].from.x += 1.0;
            game.flights[0].to.y += 1.0;
            game.flights[0].progress = f64::MIN_POSITIVE;

            game.thief.at = point;
            game.thief.velocity = point;
            game.thief.heading = point;
            game.thief.is_lantern_open = true;
            game.thief.grace += 1.0;

            game.floor.depth -= 1;
            flip_corner(&mut game.floor.walls);
            flip_corner(&mut game.floor.stages[0]);
            flip_corner(&mut game.floor.explored);
            game.floor.start = point;
            game.floor.exit = point;
            game.floor.gems_taken += 1;
            game.floor.seconds += 1.0;
            game.floor.seconds_since_gem += 1.0;
            game.floor.rng.next_u64();

            game.floor.gems.pop();
            game.floor.gems[0].at = point;
            game.floor.gems[0].is_known = true;
            game.floor.gems[0].is_seen = true;

            game.floor.guards.pop();
            game.floor.guards[0].at = point;
            game.floor.guards[0].facing += 1.0;
            game.floor.guards[0].mood = Mood::Searching;
            game.floor.guards[0].alarm += 1.0;
            game.floor.guards[0].burning = Some(Burning { at: point, seconds_left: 1.0 });
            game.floor.guards[0].burning = Some(Burning { at: point, seconds_left: 2.0 });
            game.floor.guards[0].burning = Some(Burning { at: point * 2.0, seconds_left: 2.0 });
            game.floor.guards[0].is_seen = true;
            game.floor.guards[0].is_heard = true;
            game.floor.guards[0].posts[2].x += 1;
            game.floor.guards[0].next_post += 1;
            game.floor.guards[0].goal = point;
            game.floor.guards[0].waited += 1.0;

            flip_corner(game.floor.moss.board.grid_mut());
            flip_corner(&mut game.floor.moss.previous);
            flip_corner(&mut game.floor.moss.frozen);
            game.floor.moss.vents[0].y += 1;
            game.floor.moss.progress += 0.5;
            game.floor.moss.generation += 1;

            game.floor.dragon.as_mut().unwrap().at = point;
            game.floor.dragon.as_mut().unwrap().facing += 1.0;
            game.floor.dragon.as_mut().unwrap().is_awake = true;
            game.floor.dragon.as_mut().unwrap().alarm += 1.0;
            game.floor.dragon.as_mut().unwrap().quiet_time += 1.0;
            game.floor.dragon.as_mut().unwrap().roars += 1;
            game.floor.dragon = None;
        }
    }
}
