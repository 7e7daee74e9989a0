//! One map of the Sight scene (the visibility demo), a courtyard or a cave, with the guard and the
//! lamps on it. It moves them, and keeps them out of the walls.

use cavelight_core::Point;

use super::guard::{self, Guard};
use super::lamp::{self, Lamp, Wander};
use super::map::Map;
use crate::random::Random;

const CAVE_LAMPS: usize = 100;

/// An object in a [`World`], by its index. A fence is a wall or door that the user drew, and a block
/// is a solid obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Guard,
    Lamp(usize),
    Fence(usize),
    Block(usize),
}

pub struct World {
    pub map: Map,
    pub guard: Guard,
    pub lamps: Vec<Lamp>,
    /// In the cave the guard wanders, as the lamps do.
    guard_wander: Wander,
}

impl World {
    /// The cave, or else the courtyard.
    pub fn new(is_cave: bool, random: &mut Random) -> Self {
        let mut world = Self {
            map: Map::new(is_cave),
            guard: Guard::new(),
            lamps: Vec::new(),
            guard_wander: Wander::default(),
        };
        world.populate(random);
        world
    }

    /// Takes back every edit.
    pub fn reset(&mut self, random: &mut Random) {
        self.map = Map::new(self.map.is_cave());
        self.lamps.clear();
        self.populate(random);
    }

    fn populate(&mut self, random: &mut Random) {
        if let Some(rock) = self.map.scene.grid() {
            let floor: Vec<_> =
                rock.cells().filter(|&cell| rock.get(cell) == Some(false)).collect();
            for _ in 0..CAVE_LAMPS {
                let cell = floor[random.below(floor.len())];
                self.add_lamp(cell.center(), random);
            }
            self.place_guard(self.map.size / 2.0);
        }
        self.push_out_of_walls();
    }

    /// Advances everything by one step, except the object that the pointer is dragging (`held`).
    pub fn tick(&mut self, held: Option<Thing>, random: &mut Random) {
        if held != Some(Thing::Guard) {
            if self.map.is_cave() {
                let Guard { position, heading, .. } = &mut self.guard;
                self.guard_wander.tick(&self.map, position, heading, random);
            } else {
                self.guard.tick(&self.map);
            }
        }
        if self.map.is_cave() {
            for (index, lamp) in self.lamps.iter_mut().enumerate() {
                if held != Some(Thing::Lamp(index)) {
                    lamp.tick(&self.map, random);
                }
            }
        }
    }

    pub fn add_lamp(&mut self, near: Point, random: &mut Random) {
        let hue = self.lamps.last().map_or(0, |lamp| lamp.hue + 1);
        self.lamps.push(Lamp::new(&self.map, near, hue, random));
    }

    pub fn place_guard(&mut self, near: Point) {
        if self.map.is_cave() {
            self.guard.position = self.map.nearest_fit(near, lamp::RADIUS);
        } else {
            self.guard.place(&self.map, near);
        }
    }

    /// Pushes the guard and the lamps out of any wall that has been put on them.
    pub fn push_out_of_walls(&mut self) {
        let guard_radius = if self.map.is_cave() { lamp::RADIUS } else { guard::RADIUS };
        if !self.map.fits(self.guard.position, guard_radius) {
            self.place_guard(self.guard.position);
        }
        for lamp in &mut self.lamps {
            lamp.position = self.map.nearest_fit(lamp.position, lamp::RADIUS);
        }
    }
}
