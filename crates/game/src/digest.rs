//! A checksum of a game's state, for checking that two replays of a run agree, on any platform.

use std::fmt::Write;

use cavelight_core::seed_from_text;

use crate::Game;

impl Game {
    /// Returns a hash of the run's steps and standing, of the cells of rock, moss, fire and map, and
    /// of exactly where everyone and everything that moves has got to.
    #[must_use]
    pub fn digest(&self) -> u64 {
        let Self { record, floor, thief, lives, spores, tally, .. } = self;
        let mut points = vec![thief.at, floor.goal.at];
        let mut numbers = vec![thief.walked, thief.heat];
        for guard in &floor.guards {
            points.push(guard.at);
            numbers.extend([guard.facing, guard.alarm, guard.walked]);
        }
        if let Some(dragon) = &floor.dragon {
            points.extend(&dragon.spine);
            numbers.extend([dragon.facing, dragon.unrest]);
        }
        points.extend(floor.loot.iter().map(|loot| loot.at));
        points.extend(floor.carts.iter().map(|cart| cart.pose().position));
        numbers.extend(points.iter().flat_map(|point| [point.x, point.y]));
        let fire = floor.fire.iter().flat_map(|fire| fire.board.grid().states());
        numbers.extend(fire.map(|&state| f64::from(state)));

        let grids = format!("{}{}{}", floor.walls, floor.moss.cells(), floor.explored);
        let mut text = format!("{} {lives} {spores} {} {grids}", record.steps, tally.total());
        for number in numbers {
            write!(text, " {}", number.to_bits()).expect("a string takes any text");
        }
        seed_from_text(&text)
    }
}
