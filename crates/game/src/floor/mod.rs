//! One floor (level) of the cave and all that is in it but the thief, and its fixed-timestep update.

mod edits;
mod fire;
mod goal;
mod layout;
mod moss;
mod patrols;
mod senses;
mod theme;
mod things;

use cavelight_core::{Cell, Grid, Lamp, Lamps, Point, Scene, Segment};
pub use fire::{Fire, Flame, Furnace};
pub use goal::Goal;
#[cfg(test)]
pub(crate) use layout::obstacles::ROOTS;
pub use moss::Moss;
use rand_xoshiro::SplitMix64;
pub use theme::Theme;
pub use things::{Brazier, Cart, Crystal, Door, Loot, LootKind};

use crate::event::report;
use crate::guard::Surroundings;
use crate::route::Ways;
use crate::{Dragon, Event, Guard, Happening, IN_RANGE, TICK, Thief};

/// A furnace's lamp has this intensity while its bed is cold, and more for each cell that burns.
const FURNACE_GLOW: f64 = 0.3;
const GLOW_PER_FLAME: f64 = 0.035;

/// One floor of the cave.
pub struct Floor {
    /// Which floor it is.
    pub theme: Theme,
    /// The cells of rock.
    pub walls: Grid,
    /// For animation: the walls after each stage of generation, or before and after the dragon's quake.
    pub stages: Vec<Grid>,
    /// What stops sight and light: rock, moss, roots, doors and carts.
    pub scene: Scene,
    /// The lights that stand still. They are white, since colours are the front end's.
    pub lamps: Lamps,
    /// Where the thief arrives.
    pub start: Point,
    /// The stairs. On the last floor they are at the start.
    pub exit: Point,
    /// What is left to take.
    pub loot: Vec<Loot>,
    /// How many gems have been taken here.
    pub gems_taken: u32,
    /// How many open the stairs.
    pub gems_needed: u32,
    /// The guards.
    pub guards: Vec<Guard>,
    /// The braziers.
    pub braziers: Vec<Brazier>,
    /// The crystals.
    pub crystals: Vec<Crystal>,
    /// The cells of shallow water.
    pub water: Grid,
    /// The cells that bones lie on.
    pub bones: Grid,
    /// The moss.
    pub moss: Moss,
    /// Curtains of hanging roots. Sight passes one, and stops at the second.
    pub roots: Vec<Segment>,
    /// The doors, in the order in which they are met.
    pub doors: Vec<Door>,
    /// The carts.
    pub carts: Vec<Cart>,
    /// The fire, in the Forge.
    pub fire: Option<Fire>,
    /// The dragon, on the last floor.
    pub dragon: Option<Dragon>,
    /// The cells on the thief's map.
    pub explored: Grid,
    /// What the thief should go for next.
    pub goal: Goal,
    /// Seconds of play on this floor.
    pub seconds: f64,
    /// Whether a guard has given chase here.
    pub was_spotted: bool,
    /// The open cells that the thief has had in sight. The map also has their neighbours.
    seen: Grid,
    pub(crate) ways: Ways,
    pub(crate) rng: SplitMix64,
}

/// The cells whose centres are within `radius` of `at`, in row order. Some may be off the grid.
pub(crate) fn cells_around(at: Point, radius: f64) -> impl Iterator<Item = Cell> {
    let first = Cell::containing(at - Point::new(radius, radius));
    let last = Cell::containing(at + Point::new(radius, radius));
    let square =
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)));
    square.filter(move |cell| cell.center().distance_squared(at) <= radius * radius)
}

impl Floor {
    /// Returns whether the stairs can be taken.
    #[must_use]
    pub fn is_open(&self) -> bool {
        self.gems_taken >= self.gems_needed && self.crown().is_none()
    }

    /// Returns whether the thief carries the dragon's crown.
    #[must_use]
    pub fn is_crown_taken(&self) -> bool {
        self.dragon.is_some() && self.crown().is_none()
    }

    fn crown(&self) -> Option<&Loot> {
        self.loot.iter().find(|loot| loot.kind == LootKind::Crown)
    }

    /// Returns whether the thief has seen `cell`.
    #[must_use]
    pub fn is_explored(&self, cell: Cell) -> bool {
        self.explored.get(cell) == Some(true)
    }

    /// Returns whether `point` is in a cell of rock, or off the floor.
    #[must_use]
    pub fn is_rock(&self, point: Point) -> bool {
        self.walls.get(Cell::containing(point)) != Some(false)
    }

    /// Returns the rock, doors and carts alone, which are what stops a body or a spore.
    #[must_use]
    pub fn solids(&self) -> &Scene {
        &self.ways.scene
    }

    /// The guards, and what they act on.
    pub(crate) fn guards_at_work<'a>(
        &'a mut self,
        happenings: &'a mut Vec<Happening>,
    ) -> (&'a mut [Guard], Surroundings<'a>) {
        let surroundings = Surroundings {
            chase_pace: self.theme.chase_pace(),
            scene: &self.scene,
            ways: &mut self.ways,
            moss: &mut self.moss,
            braziers: &mut self.braziers,
            rng: &mut self.rng,
            happenings,
        };
        (&mut self.guards, surroundings)
    }

    /// Returns the guards to their first posts and the dragon to its lair, after a life is lost.
    pub(crate) fn reset_enemies(&mut self) {
        self.guards.iter_mut().for_each(Guard::return_home);
        let is_robbed = self.is_crown_taken();
        if let Some(dragon) = &mut self.dragon {
            dragon.return_home(is_robbed);
        }
    }

    /// Moves everything on by one step.
    pub(crate) fn tick(&mut self, thief: &Thief, greed: u32, happenings: &mut Vec<Happening>) {
        self.seconds += TICK;
        self.roll_carts();
        let (guards, mut surroundings) = self.guards_at_work(happenings);
        for guard in guards {
            guard.tick(&mut surroundings);
        }
        for brazier in &mut self.braziers {
            brazier.cold_time += TICK;
        }
        let is_robbed = self.is_crown_taken();
        if let Some(dragon) = &mut self.dragon {
            dragon.tick(thief, is_robbed, greed, &mut self.ways, happenings);
        }
        if self.moss.advance_clock() {
            self.grow_moss(thief);
        }
        self.tick_fire(happenings);
    }

    /// Runs a generation of the moss, except in the light of the lantern and the torches.
    fn grow_moss(&mut self, thief: &Thief) {
        let mut frozen = self.walls.clone();
        let torches = self.guards.iter().map(|guard| (guard.torch(), Guard::TORCH_RANGE));
        let lantern = thief.lantern().map(|light| (light, Thief::LANTERN_RANGE));
        for (light, range) in torches.chain(lantern) {
            if self.moss.may_change_around(light.position(), range) {
                self.solids().view(&light).expect(IN_RANGE).mark_cells(&mut frozen);
            }
        }
        self.moss.next_generation(&self.walls, &frozen);
    }

    fn tick_fire(&mut self, happenings: &mut Vec<Happening>) {
        let Some(fire) = &mut self.fire else { return };
        if !fire.advance_clock() {
            return;
        }
        for furnace in fire.next_generation(&mut self.moss) {
            report(happenings, Event::Flared, furnace.center());
        }
        for &(furnace, id) in &fire.furnaces {
            let intensity = FURNACE_GLOW + GLOW_PER_FLAME * fire.flames_around(furnace) as f64;
            let lamp = *self.lamps.get(id).expect(IN_RANGE);
            self.lamps.set(id, Lamp::intensity(lamp, intensity)).expect(IN_RANGE);
        }
    }
}
