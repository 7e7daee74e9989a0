//! The map, the guard and the lamps, and what each sees.

use std::ops::RangeInclusive;

use cavelight_core::{Eye, Point, RayView, Scene, View};

use super::guard::{self, Guard};
use super::lamp::{BODY, Lamp, Wander};
use super::stopwatch::Stopwatch;
use super::tools::{Grip, Thing, Tool};
use super::yard::Yard;
use crate::dice::Dice;
use crate::ui::Pointer;

pub const FIELDS: RangeInclusive<u32> = 30..=360;
/// In units of the courtyard. The last is no limit.
pub const RANGES: RangeInclusive<u32> = 20..=300;
const CAVE_LAMPS: usize = 100;
const ON_THE_MAP: &str = "the guard is on the map";

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub rays: bool,
    /// The field of view, in degrees.
    pub field: u32,
    pub shadows: bool,
    pub exact: bool,
    pub range: u32,
    pub cave: bool,
    pub soft: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rays: true,
            field: 360,
            shadows: true,
            exact: false,
            range: *RANGES.end(),
            cave: false,
            soft: true,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Rays(bool),
    Field(u32),
    Shadows(bool),
    Exact(bool),
    Range(u32),
    Cave(bool),
    Soft(bool),
    Tool(Tool),
    TogglePause,
    Reset,
    /// `reach` is how far from a thing the pointer may be and still take hold of it.
    Pointer {
        pointer: Pointer,
        reach: f64,
    },
}

pub struct Model {
    pub settings: Settings,
    pub yard: Yard,
    pub guard: Guard,
    pub lamps: Vec<Lamp>,
    pub paused: bool,
    pub tool: Tool,
    pub grip: Option<Grip>,
    pub hovered: Option<Thing>,
    /// As of the last [`Model::look`], by whichever method is chosen.
    exact: View,
    rays: RayView,
    pub gems_seen: Vec<bool>,
    /// The ray method's, then the exact one's.
    pub costs: [Stopwatch; 2],
    /// The map that is not shown, as it was left.
    other: Option<(Yard, Guard, Vec<Lamp>)>,
    wander: Wander,
    dice: Dice,
}

impl Model {
    pub fn new(settings: Settings, entropy: u64) -> Self {
        let mut model = Self {
            settings,
            yard: Yard::courtyard(),
            guard: Guard::new(),
            lamps: Vec::new(),
            paused: false,
            tool: Tool::default(),
            grip: None,
            hovered: None,
            exact: View::default(),
            rays: RayView::default(),
            gems_seen: Vec::new(),
            costs: Default::default(),
            other: None,
            wander: Wander::default(),
            dice: Dice::new(entropy),
        };
        model.reset();
        model.look();
        model
    }

    /// The outline of what the guard sees.
    pub fn polygon(&self) -> &[Point] {
        if self.settings.exact { self.exact.polygon() } else { self.rays.polygon() }
    }

    /// The number of rays that the ray method cast.
    pub fn ray_count(&self) -> usize {
        self.rays.rays().len()
    }

    pub fn lit_area(&self) -> f64 {
        if self.settings.exact { self.exact.area() } else { self.rays.area() }
    }

    pub fn tick(&mut self) {
        self.hovered = None;
        if self.paused {
            return;
        }
        let is_free = |thing| !matches!(self.grip, Some(Grip::Holding(held, _)) if held == thing);
        if !self.yard.is_cave() {
            if is_free(Thing::Guard) {
                self.guard.tick(&self.yard);
            }
            return;
        }
        if is_free(Thing::Guard) {
            self.wander.tick(
                &self.yard,
                &mut self.guard.position,
                &mut self.guard.heading,
                &mut self.dice,
            );
        }
        for (_, lamp) in
            self.lamps.iter_mut().enumerate().filter(|&(index, _)| is_free(Thing::Lamp(index)))
        {
            lamp.tick(&self.yard, &mut self.dice);
        }
    }

    fn eye(&self) -> Eye {
        let Settings { field, range, .. } = self.settings;
        let range =
            if range < *RANGES.end() { f64::from(range) * self.yard.unit() } else { f64::INFINITY };
        Eye::at(self.guard.position)
            .cone(self.guard.heading, f64::from(field).to_radians())
            .range(range)
    }

    /// Brings every view up to date. Once a frame is enough.
    pub fn look(&mut self) {
        let (scene, eye) = (scene(&self.yard, &self.settings), self.eye());
        if self.settings.exact {
            scene.view_into(&eye, &mut self.exact).expect(ON_THE_MAP);
        } else {
            scene.cast_rays_into(&eye, &mut self.rays).expect(ON_THE_MAP);
        }
        self.gems_seen.clear();
        self.gems_seen
            .extend(self.yard.gems().iter().map(|&gem| scene.sees(&eye, gem) == Ok(true)));
        for lamp in &mut self.lamps {
            lamp.shine(&self.yard, scene, self.settings.soft);
        }
    }

    /// Times both methods, when that is due.
    pub fn measure(&mut self, clock: fn() -> f64) {
        let (scene, eye) = (scene(&self.yard, &self.settings), self.eye());
        let [rays, exact] = &mut self.costs;
        rays.measure(clock, || {
            scene.cast_rays_into(&eye, &mut self.rays).map_or(0, |()| self.rays.polygon().len())
        });
        exact.measure(clock, || {
            scene.view_into(&eye, &mut self.exact).map_or(0, |()| self.exact.polygon().len())
        });
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Rays(rays) => self.settings.rays = rays,
            Action::Field(field) => self.settings.field = field,
            Action::Shadows(shadows) => self.settings.shadows = shadows,
            Action::Exact(exact) => self.settings.exact = exact,
            Action::Range(range) => self.settings.range = range,
            Action::Soft(soft) => self.settings.soft = soft,
            Action::Tool(tool) => self.tool = tool,
            Action::TogglePause => self.paused = !self.paused,
            Action::Reset => self.reset(),
            Action::Cave(cave) if cave == self.settings.cave => {}
            Action::Cave(cave) => self.change_map(cave),
            Action::Pointer { pointer, reach } => self.point(pointer, reach),
        }
        if matches!(action, Action::Cave(_) | Action::Shadows(_)) {
            self.costs.iter_mut().for_each(Stopwatch::expire);
        }
    }

    fn change_map(&mut self, cave: bool) {
        // The ray method would not keep up in the cave, though it can be chosen again.
        (self.settings.cave, self.settings.exact) = (cave, self.settings.exact || cave);
        let is_new = self.other.is_none();
        let (yard, guard, lamps) =
            self.other.get_or_insert_with(|| (Yard::courtyard(), Guard::new(), Vec::new()));
        std::mem::swap(&mut self.yard, yard);
        std::mem::swap(&mut self.guard, guard);
        std::mem::swap(&mut self.lamps, lamps);
        (self.grip, self.hovered) = (None, None);
        if is_new {
            self.reset();
        }
    }

    fn reset(&mut self) {
        self.yard = if self.settings.cave { Yard::cave() } else { Yard::courtyard() };
        (self.grip, self.hovered) = (None, None);
        self.lamps.clear();
        if let Some(rock) = self.yard.scene.grid() {
            let floor: Vec<_> =
                rock.cells().filter(|&cell| rock.get(cell) == Some(false)).collect();
            for _ in 0..CAVE_LAMPS {
                let cell = floor[self.dice.below(floor.len())];
                self.add_lamp(cell.center());
            }
            self.place_guard(self.yard.size / 2.0);
        }
        self.make_way();
    }

    pub(super) fn add_lamp(&mut self, near: Point) {
        let hue = self.lamps.last().map_or(0, |lamp| lamp.hue + 1);
        self.lamps.push(Lamp::new(&self.yard, near, hue, &mut self.dice));
    }

    pub(super) fn place_guard(&mut self, near: Point) {
        if self.yard.is_cave() {
            self.guard.position = self.yard.nearest_fit(near, BODY);
        } else {
            self.guard.place(&self.yard, near);
        }
    }

    /// Pushes the guard and the lamps out of any wall that has been put on them.
    pub(super) fn make_way(&mut self) {
        if !self
            .yard
            .fits(self.guard.position, if self.yard.is_cave() { BODY } else { guard::RADIUS })
        {
            self.place_guard(self.guard.position);
        }
        for lamp in &mut self.lamps {
            lamp.position = self.yard.nearest_fit(lamp.position, BODY);
        }
    }
}

fn scene<'a>(yard: &'a Yard, settings: &Settings) -> &'a Scene {
    if settings.shadows { &yard.scene } else { &yard.bare }
}
