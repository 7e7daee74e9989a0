//! Path finding for the bot that plays the stealth game: a breadth-first search to a gem, the exit,
//! unexplored cells or safety. `Floor` is the current level. In `risky` cells a guard might notice the
//! bot, and `deadly` cells are too near a guard even to flee through.

use std::collections::VecDeque;

use cavelight_core::{Cell, Grid, Point};

use super::threat::{Hazards, Threat};
use crate::{Floor, Game};

/// Straight moves come first, so that they win ties.
const MOVES: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// Where the bot walks next.
pub struct Step {
    /// From the thief to the centre of the next cell, or zero to stand still.
    pub offset: Point,
    /// Whether it is on a safe path to a goal, rather than waiting or fleeing.
    pub makes_progress: bool,
}

pub fn next_step(game: &Game, threats: &[Threat]) -> Step {
    let floor = &game.floor;
    let here = Cell::containing(game.thief.at);
    let Hazards { risky, deadly } = Hazards::new(game, threats);
    let step_to = |cell: Option<Cell>, makes_progress: bool| Step {
        offset: cell.map_or(Point::default(), |cell| cell.center() - game.thief.at),
        makes_progress,
    };

    if contains(&risky, here) {
        let is_safe = |cell| !contains(&risky, cell) && floor.is_explored(cell);
        return step_to(first_step(floor, &deadly, here, is_safe), false);
    }
    let goals = known_goals(game);
    let is_goal =
        |cell| if goals.is_empty() { !floor.is_explored(cell) } else { goals.contains(&cell) };
    if let Some(cell) = first_step(floor, &risky, here, is_goal) {
        return step_to(Some(cell), true);
    }
    // No safe path exists, so follow a risky one as far as its first risky cell, and wait there.
    let cell = first_step(floor, &deadly, here, is_goal);
    step_to(cell.filter(|&cell| !contains(&risky, cell)), false)
}

/// The gems that it has seen and still needs, and wherever the hint arrow points.
fn known_goals(game: &Game) -> Vec<Cell> {
    let floor = &game.floor;
    let mut goals = Vec::new();
    if !floor.is_open() {
        goals.extend(floor.gems.iter().filter(|gem| gem.is_known).map(|gem| gem.at));
    }
    goals.extend(floor.hint_target(game.thief.at));
    goals.into_iter().map(Cell::containing).collect()
}

/// Whether `cell` is set in `grid`. Cells outside it count as set.
fn contains(grid: &Grid, cell: Cell) -> bool {
    grid.get(cell).unwrap_or(true)
}

/// The first cell of a shortest path to a goal that keeps out of `avoid`. Unexplored cells are assumed
/// to be open. A diagonal move needs both of the cells beside it to be open.
fn first_step(
    floor: &Floor,
    avoid: &Grid,
    from: Cell,
    is_goal: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let is_known_rock = |cell| floor.is_explored(cell) && contains(&floor.walls, cell);
    let is_open = |cell| !contains(avoid, cell) && !is_known_rock(cell);
    let mut visited = Grid::new(floor.walls.width(), floor.walls.height()).ok()?;
    // Each entry is a cell, and the first step of the walk that reached it.
    let mut queue = VecDeque::from([(from, None)]);
    while let Some((cell, first)) = queue.pop_front() {
        if is_goal(cell) {
            return Some(first.unwrap_or(cell));
        }
        for (dx, dy) in MOVES {
            let next = cell.offset(dx, dy);
            if contains(&visited, next) || !is_open(next) {
                continue;
            }
            let is_diagonal = dx != 0 && dy != 0;
            if is_diagonal && !(is_open(cell.offset(dx, 0)) && is_open(cell.offset(0, dy))) {
                continue;
            }
            visited.set(next, true);
            queue.push_back((next, Some(first.unwrap_or(next))));
        }
    }
    None
}
