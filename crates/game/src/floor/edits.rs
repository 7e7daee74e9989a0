//! What changes a floor's walls: moss, doors, carts, the pick and the dragon's quake. Each is an edit of
//! a scene, which the lamps and the path finder then follow.

use cavelight_core::{Cave, CaveOptions, Cell, Contact, DoorState, Grid, Point, Scene};
use rand_xoshiro::rand_core::Rng;

use super::theme::LAIR_RADII;
use super::{Floor, cells_around};
use crate::event::report;
use crate::route::Ways;
use crate::{Event, Happening, IN_RANGE, Thief};

/// Moss parts for anyone within this many cells, so that no eye is inside it.
const PARTING_RADIUS: f64 = 1.25;
/// The pick breaks the rock within this many cells of where it strikes.
const DIG_RADIUS: f64 = 1.2;
/// The share of cells that the quake flips before the walls are smoothed.
const RUBBLE_SHARE: f64 = 0.24;

/// Whether the pick can break `cell`. The floor's edge and the doors' `posts` hold.
pub(super) fn can_be_dug(walls: &Grid, mut posts: impl Iterator<Item = Cell>, cell: Cell) -> bool {
    let is_inside = cell.sides().iter().all(|&side| walls.get(side).is_some());
    walls.get(cell) == Some(true) && is_inside && !posts.any(|post| post == cell)
}

impl Floor {
    /// Makes the scene's cells the rock and the moss. Moss that the thief is too far to see is left out.
    pub(super) fn update_moss_in_scene(&mut self, thief: Point) {
        let mut solid = self.moss.cells().clone();
        for cell in self.moss.cells().iter_set() {
            if cell.center().distance(thief) > Thief::SIGHT_RANGE {
                solid.set(cell, false);
            }
        }
        let eyes = self.guards.iter().map(|guard| guard.at).chain([thief]);
        for cell in eyes.flat_map(|eye| cells_around(eye, PARTING_RADIUS)) {
            solid.set(cell, false);
        }
        solid.or(&self.walls).expect(IN_RANGE);

        let mut changed = self.scene.grid().expect("the scene is made from a grid").clone();
        changed.xor(&solid).expect(IN_RANGE);
        for cell in changed.iter_set() {
            self.scene.set_cell(cell, solid.get(cell) == Some(true)).expect(IN_RANGE);
        }
    }

    /// The thief, walking toward `heading`, has touched a wall. It may be a door or a cart.
    /// Returns what that has done, if anything.
    pub(crate) fn touch(&mut self, contact: &Contact, heading: Point) -> Option<Event> {
        let wall = contact.wall?;
        if let Some(door) = self.doors.iter_mut().find(|door| door.wall == wall) {
            if !door.has_key {
                return Some(Event::Locked);
            }
            door.is_open = true;
            for scene in [&mut self.scene, &mut self.ways.scene] {
                scene.set_door_state(wall, DoorState::Open).expect(IN_RANGE);
            }
            return Some(Event::Unlocked);
        }
        let body = self.ways.scene.body_of(wall)?;
        let cart = self.carts.iter_mut().find(|cart| cart.body == body)?;
        let is_pushing = heading.dot(contact.normal) < 0.0;
        (is_pushing && cart.push(-contact.normal)).then_some(Event::Rolled)
    }

    pub(super) fn roll_carts(&mut self) {
        for cart in self.carts.iter_mut().filter(|cart| cart.speed != 0.0) {
            cart.roll();
            for scene in [&mut self.scene, &mut self.ways.scene] {
                scene.move_body(cart.body, cart.pose()).expect(IN_RANGE);
            }
        }
    }

    /// The cells that a blow at `at` would break.
    pub(crate) fn diggable(&self, at: Point) -> impl Iterator<Item = Cell> {
        let posts =
            self.doors.iter().flat_map(|door| [door.span.a, door.span.b]).map(Cell::containing);
        cells_around(at, DIG_RADIUS)
            .filter(move |&cell| can_be_dug(&self.walls, posts.clone(), cell))
    }

    pub(crate) fn dig(&mut self, at: Point) {
        for cell in self.diggable(at).collect::<Vec<_>>() {
            self.walls.set(cell, false);
            for scene in [&mut self.scene, &mut self.ways.scene] {
                scene.set_cell(cell, false).expect(IN_RANGE);
            }
        }
    }

    /// Reshapes the last floor, which has no doors, roots or carts: flips random cells and runs one
    /// smoothing step. Every place that matters is pinned open, so the generator keeps a way to each.
    pub(crate) fn quake(&mut self, thief: Point, happenings: &mut Vec<Happening>) {
        let mut places = vec![thief, self.start];
        places.extend(self.loot.iter().map(|loot| loot.at));
        places.extend(self.braziers.iter().map(|brazier| brazier.at));
        places.extend(self.crystals.iter().map(|crystal| crystal.at));
        places.extend(self.dragon.as_ref().map(|dragon| dragon.at));
        for guard in &self.guards {
            places.extend(&guard.posts);
            places.push(guard.at);
        }
        let mut options = CaveOptions::playable().steps(1).passage(3).loops(0.0).min_floor(0.0);
        for place in places {
            options = self.pin_floor_around(options, Cell::containing(place), 1);
        }
        if let Some(lair) = self.theme.lair() {
            options = self.pin_floor_around(options, lair, LAIR_RADII.1 - 1);
        }

        let (width, height) = self.walls.size();
        let noise = Grid::random(width, height, RUBBLE_SHARE, self.rng.next_u64());
        let mut shaken = noise.expect(IN_RANGE);
        shaken.xor(&self.walls).expect(IN_RANGE);
        let Ok(cave) = Cave::from_grid(shaken, self.rng.next_u64(), &options) else { return };

        let old_walls = std::mem::replace(&mut self.walls, cave.into_walls());
        self.stages = vec![old_walls, self.walls.clone()];
        self.scene = Scene::from_smooth_grid(&self.walls).expect(IN_RANGE);
        self.ways = Ways::new(self.scene.clone());
        self.moss.clear(self.walls.iter_set());
        for guard in &mut self.guards {
            guard.replan(&mut self.ways);
        }
        report(happenings, Event::Quake, thief);
    }

    /// Forces open the square within `radius` of `center`, shifted inward if it would touch the border.
    fn pin_floor_around(&self, options: CaveOptions, center: Cell, radius: i32) -> CaveOptions {
        let side = 2 * radius + 1;
        let left = (center.x - radius).clamp(1, self.walls.width() as i32 - 1 - side);
        let top = (center.y - radius).clamp(1, self.walls.height() as i32 - 1 - side);
        options.pin_floor((left, top, side as u32, side as u32))
    }
}
