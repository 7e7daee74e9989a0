//! The state of one floor (a level of the stealth game) and its fixed-timestep update: the walls,
//! gems, guards, moss (Life cells that grow in the dark and block sight) and, on the last floor, the
//! dragon, whose roars reshape the walls.

use cavelight_core::{Cave, CaveOptions, Cell, Grid, Point, Rect, Scene, Segment, Walker};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::Rng;

use super::{Dragon, Guard, Moss, TICK, Thief};

/// How many gems the thief must take to open a floor's exit.
pub const GEMS_NEEDED: u32 = 3;
/// The share of cells that a roar flips before the walls are smoothed.
const RUBBLE_SHARE: f64 = 0.24;

// The dragon's lair, in the middle of the last floor, in cells.
pub const LAIR_HALF_WIDTH: i32 = 8;
pub const LAIR_HALF_HEIGHT: i32 = 6;

pub const VALID_OPTIONS: &str = "a floor's options are in range, and easily met";

/// One floor of the cave, and all that is in it but the thief.
pub struct Floor {
    /// Which floor it is, from 0.
    pub depth: usize,
    /// The cells of rock.
    pub walls: Grid,
    /// The outline of the rock, which stops light.
    pub rock: Scene,
    /// The outlines of both the rock and the moss.
    pub scene: Scene,
    /// Where the thief starts.
    pub start: Point,
    /// The position of the stairs or, on the last floor, of the dragon's treasure.
    pub exit: Point,
    /// The gems that are left.
    pub gems: Vec<Point>,
    /// How many gems have been taken here.
    pub gems_taken: u32,
    /// The guards.
    pub guards: Vec<Guard>,
    /// The moss.
    pub moss: Moss,
    /// The dragon, on the last floor.
    pub dragon: Option<Dragon>,
    /// Seconds of play on this floor.
    pub seconds: f64,
    /// Finds the guards' paths.
    pub walker: Walker,
    pub rng: SplitMix64,
}

/// Returns a scene whose walls are the smoothed outlines of `walls`.
pub fn scene_of(walls: &Grid) -> Scene {
    let mut sides = Vec::new();
    for outline in walls.outlines().expect(VALID_OPTIONS) {
        sides.extend(Segment::ring(&outline.smoothed()));
    }
    let bounds = Rect::new(0.0, 0.0, walls.width().into(), walls.height().into());
    Scene::new(bounds, sides).expect(VALID_OPTIONS)
}

/// Returns a path finder for a body of one cell.
pub fn walker_of(walls: &Grid) -> Walker {
    Walker::new(walls, 1).expect(VALID_OPTIONS)
}

impl Floor {
    /// Returns whether enough gems have been taken to open the exit.
    pub fn is_open(&self) -> bool {
        self.gems_taken >= GEMS_NEEDED
    }

    /// Returns the guards to their first posts and calms the dragon, after the thief is caught.
    pub fn reset_enemies(&mut self) {
        for guard in &mut self.guards {
            *guard = Guard::new(&self.walker, guard.posts);
        }
        if let Some(dragon) = &mut self.dragon {
            dragon.alarm = 0.0;
        }
    }

    /// Starts a glider at `at`, with a noise that the guards hear.
    pub fn land_spore(&mut self, at: Point, direction: Point) {
        self.moss.add_glider(&self.walls, at, direction);
        for guard in &mut self.guards {
            guard.hear(&self.walker, at);
        }
    }

    /// Moves the guards, the dragon and the moss on by one step.
    pub fn tick(&mut self, thief: &Thief, extra_gems: u32) {
        self.seconds += TICK;
        for guard in &mut self.guards {
            guard.tick(&self.walls, &self.walker, &mut self.moss, self.depth);
        }
        if let Some(dragon) = &mut self.dragon
            && dragon.tick(extra_gems, self.gems_taken > 0)
        {
            self.shake_walls(thief.at);
        }
        self.tick_moss(thief);
    }

    /// The guards and the dragon look for the thief.
    pub fn look_for_thief(&mut self, thief: &Thief) {
        for guard in &mut self.guards {
            guard.look_for(thief, &self.scene, &self.walker);
        }
        if let Some(dragon) = &mut self.dragon {
            dragon.look_for(thief, &self.scene);
        }
    }

    pub fn has_caught(&self, thief: &Thief) -> bool {
        self.guards.iter().any(|guard| guard.has_caught(thief))
            || self.dragon.as_ref().is_some_and(|dragon| dragon.alarm >= 1.0)
    }

    fn tick_moss(&mut self, thief: &Thief) {
        self.moss.advance_clock();
        if self.moss.is_generation_due() {
            let mut lights: Vec<_> = self.guards.iter().map(Guard::light).collect();
            lights.extend(self.dragon.as_ref().and_then(Dragon::gaze));
            if thief.is_lantern_open {
                lights.push(thief.light());
            }
            self.moss.next_generation(&self.walls, &self.rock, &lights);
        }
        // Clear the moss under each character, so that nobody is walled in by it.
        for guard in &self.guards {
            self.moss.clear(Cell::containing(guard.at));
        }
        self.moss.clear(Cell::containing(thief.at));
        self.moss.update_scene(&mut self.scene);
    }

    /// Reshapes the cave after a roar: flips random cells and runs one smoothing step. Every place
    /// that matters is pinned (forced to stay open), so the generator's tunnels keep each reachable.
    pub fn shake_walls(&mut self, thief: Point) {
        let mut places = self.gems.clone();
        for guard in &self.guards {
            places.extend(guard.posts.map(Cell::center));
            places.push(guard.at);
        }
        places.extend([thief, self.start, self.exit]);

        let mut options = CaveOptions::playable().steps(1).loops(0.0).min_floor(0.0);
        for place in places {
            options = self.pin_floor_around(options, place, 1);
        }
        if let Some(dragon) = &self.dragon {
            options = self.pin_floor_around(options, dragon.at, LAIR_HALF_HEIGHT - 1);
        }

        let (width, height) = self.walls.size();
        let mut shaken =
            Grid::random(width, height, RUBBLE_SHARE, self.rng.next_u64()).expect(VALID_OPTIONS);
        shaken.xor(&self.walls).expect(VALID_OPTIONS);
        let cave = Cave::from_grid(shaken, self.rng.next_u64(), &options).expect(VALID_OPTIONS);

        self.walls = cave.into_walls();
        self.rebuild_from_walls();
    }

    /// Forces open the square within `radius` of `at`, shifted inward if it would touch the border.
    fn pin_floor_around(&self, options: CaveOptions, at: Point, radius: i32) -> CaveOptions {
        let center = Cell::containing(at);
        let side = 2 * radius + 1;
        let left = (center.x - radius).clamp(1, self.walls.width() as i32 - 1 - side);
        let top = (center.y - radius).clamp(1, self.walls.height() as i32 - 1 - side);
        options.pin_floor((left, top, side as u32, side as u32))
    }

    /// Brings all that depends on the walls up to date.
    pub fn rebuild_from_walls(&mut self) {
        self.rock = scene_of(&self.walls);
        self.scene = self.rock.clone();
        self.walker = walker_of(&self.walls);
        self.moss.fit_to_new_walls(&self.walls);
        for guard in &mut self.guards {
            guard.replan(&self.walker);
        }
    }
}
