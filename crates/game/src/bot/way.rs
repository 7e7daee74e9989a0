//! Where a bot walks. A map of distances leads it to the arrow's goal, on the hope that unexplored cells
//! are open. Near danger it goes to whichever nearby cell is best, counting the risk of the way there,
//! of staying there, and the distance that is left. That may be the cell that it is in.

use cavelight_core::{Cell, CostGrid, CostMap, Grid, Moves, Point};

use super::danger::{Danger, REACH, SIDE};
use crate::floor::cells_around;
use crate::{Cart, Game, IN_RANGE};

/// The map of distances is made again after this many decisions, or if it leads into rock.
const MAP_LIFE: u32 = 15;
/// What a step costs, beside its danger. It is under 1, so that getting nearer to the goal pays.
const STEP_COST: f64 = 0.2;
/// After this many decisions with no progress, it minds danger an eighth as much.
const PATIENCE: f64 = 300.0;
/// Each decision in a chase takes back this many of those.
const CHASE_LESSON: u32 = 4;
/// How much it prefers a far refuge to a near corner.
const FLEE_FACTOR: f64 = 1.6;
/// It flees past a guard no nearer than this, in cells.
const BERTH: f64 = 2.6;
/// It steers for the cell this many steps ahead, if the way there is straight.
const LOOKAHEAD: usize = 3;

#[derive(Default)]
pub struct Way {
    /// The goal, and the distances to it.
    map: Option<(Point, CostMap)>,
    map_age: u32,
    /// The least distance that has been left, and the decisions since.
    best_distance: f64,
    stalled: u32,
}

impl Way {
    /// The direction to walk in, or zero to stand still.
    pub fn direction(&mut self, game: &Game, danger: &Danger) -> Point {
        let me = game.thief.at;
        let here = Cell::containing(me);
        let blocked = known_obstacles(game);
        self.update_map(game, &blocked);
        let Some((goal, map)) = &self.map else { return Point::ZERO };

        let distance = map.get(here).unwrap_or(f64::INFINITY);
        self.stalled += u32::from(!danger.is_clear());
        if distance < self.best_distance {
            self.best_distance = distance;
            self.stalled = 0;
        }
        let path: Vec<_> = if !danger.chasers.is_empty() && !game.floor.is_crown_taken() {
            self.stalled = self.stalled.saturating_sub(CHASE_LESSON);
            safest_path(&flight_map(game, &blocked, danger), &blocked, danger, 1.0)
        } else if danger.is_clear() {
            map.path_from(here).take(LOOKAHEAD + 1).collect()
        } else {
            let caution = 1.0 / (1.0 + f64::from(self.stalled) / PATIENCE).powi(3);
            safest_path(map, &blocked, danger, caution)
        };
        let is_straight = |cell: &&Cell| {
            let aside = (cell.center() - me).normalize_or_zero().perp() * 0.35;
            let is_clear =
                |by: Point| game.floor.solids().line_of_sight(me + by, cell.center() + by);
            is_clear(aside) && is_clear(-aside)
        };
        let ahead = path.get(1..path.len().min(LOOKAHEAD + 1)).unwrap_or_default();
        match ahead.iter().rev().find(is_straight).or(ahead.first()) {
            Some(cell) => cell.center() - me,
            None if here == Cell::containing(*goal) => *goal - me,
            None => Point::ZERO,
        }
    }

    fn update_map(&mut self, game: &Game, blocked: &Grid) {
        let goal = game.floor.goal.at;
        let here = Cell::containing(game.thief.at);
        self.map_age += 1;
        match &self.map {
            Some((old_goal, map)) if *old_goal == goal => {
                let is_blocked = |cell| blocked.get(cell) == Some(true);
                let is_sound =
                    map.get(here).is_some() && !map.path_from(here).take(6).any(is_blocked);
                if is_sound && self.map_age < MAP_LIFE {
                    return;
                }
            }
            _ => self.best_distance = f64::INFINITY,
        }
        let costs = CostGrid::new(blocked, Moves::Eight).expect(IN_RANGE);
        let map = costs.distances([(Cell::containing(goal), 0.0)]).expect(IN_RANGE);
        // What it has explored since may have lengthened the way, which is no lack of progress.
        let old_distance = self.map.as_ref().and_then(|(_, old)| old.get(here));
        if let Some((old, new)) = old_distance.zip(map.get(here)) {
            self.best_distance += (new - old).max(0.0);
        }
        self.map = Some((goal, map));
        self.map_age = 0;
    }
}

/// The rock on the map, carts, and doors whose keys it lacks. The thief's cell and the goal's are open.
fn known_obstacles(game: &Game) -> Grid {
    let floor = &game.floor;
    let mut blocked = floor.walls.clone();
    for door in floor.doors.iter().filter(|door| !door.has_key) {
        blocked.set_rect(door.cells, true);
    }
    for cart in &floor.carts {
        for cell in cells_around(cart.pose().position, Cart::HALF_LENGTH + 0.3) {
            blocked.set(cell, true);
        }
    }
    blocked.and(&floor.explored).expect(IN_RANGE);
    for place in [game.thief.at, floor.goal.at] {
        blocked.set(Cell::containing(place), false);
    }
    blocked
}

/// A map that leads away from the chasers, and past them only where there is room.
fn flight_map(game: &Game, blocked: &Grid, danger: &Danger) -> CostMap {
    let mut closed = blocked.clone();
    for &chaser in &danger.chasers {
        closed.set(chaser, false);
    }
    let costs = CostGrid::new(&closed, Moves::Eight).expect(IN_RANGE);
    let mut map = costs.distances(danger.chasers.iter().map(|&cell| (cell, 0.0))).expect(IN_RANGE);
    for cell in danger.chasers.iter().flat_map(|chaser| cells_around(chaser.center(), BERTH)) {
        closed.set(cell, true);
    }
    closed.set(Cell::containing(game.thief.at), false);
    let costs = CostGrid::new(&closed, Moves::Eight).expect(IN_RANGE);
    map.flee(&costs, FLEE_FACTOR).expect(IN_RANGE);
    map
}

/// The cells from the thief's to the best one nearby.
fn safest_path(map: &CostMap, blocked: &Grid, danger: &Danger, caution: f64) -> Vec<Cell> {
    let on_floor = |local: Cell| danger.corner.offset(local.x, local.y);
    let cost = |local| match blocked.get(on_floor(local)) {
        Some(false) => STEP_COST + caution * danger.at(local).passing,
        _ => CostGrid::IMPASSABLE,
    };
    let costs = CostGrid::from_fn(SIDE, SIDE, Moves::Eight, cost).expect(IN_RANGE);
    let reached = costs.distances([(Cell::new(REACH, REACH), 0.0)]).expect(IN_RANGE);

    let square = (0..SIDE as i32).flat_map(|y| (0..SIDE as i32).map(move |x| Cell::new(x, y)));
    let totals = square.filter_map(|local| {
        let left = map.get(on_floor(local))?;
        let stay = caution * danger.at(local).staying;
        Some((reached.get(local)? + stay + left, local))
    });
    let Some((_, best)) = totals.min_by(|a, b| a.0.total_cmp(&b.0)) else { return Vec::new() };
    let mut path: Vec<_> = reached.path_from(best).map(on_floor).collect();
    path.reverse();
    path
}
