//! The guard, the yard, and what the one sees of the other.

use std::ops::RangeInclusive;

use cavelight_core::{Eye, Point, RayView, Scene};

use super::guard::{self, Guard};
use super::yard::{self, GEMS, Yard};
use crate::ui::Pointer;

pub const FIELDS: RangeInclusive<u32> = 30..=360;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub rays: bool,
    /// The field of view, in degrees.
    pub field: u32,
    pub shadows: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { rays: true, field: 360, shadows: true }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Rays(bool),
    Field(u32),
    Shadows(bool),
    TogglePause,
    ResetBlocks,
    /// `reach` is how far from a thing the pointer may be and still take hold of it.
    Pointer {
        pointer: Pointer,
        reach: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Guard,
    Block(usize),
}

pub struct Model {
    pub settings: Settings,
    pub yard: Yard,
    pub guard: Guard,
    pub paused: bool,
    /// As of the last [`Model::look`].
    pub view: RayView,
    pub gems_seen: [bool; GEMS.len()],
    /// What is being dragged, and where it is relative to the pointer.
    pub held: Option<(Thing, Point)>,
    pub hovered: Option<Thing>,
    /// The yard with shadows off.
    bare: Scene,
}

impl Model {
    pub fn new(settings: Settings) -> Self {
        let mut model = Self {
            settings,
            yard: Yard::new(),
            guard: Guard::new(),
            paused: false,
            view: RayView::default(),
            gems_seen: Default::default(),
            held: None,
            hovered: None,
            bare: yard::scene_of(&[]),
        };
        model.look();
        model
    }

    pub fn tick(&mut self) {
        self.hovered = None;
        if !self.paused && !matches!(self.held, Some((Thing::Guard, _))) {
            self.guard.tick(&self.yard);
        }
    }

    /// Brings the view up to date. Once a frame is enough.
    pub fn look(&mut self) {
        let scene = if self.settings.shadows { &self.yard.scene } else { &self.bare };
        let eye = Eye::at(self.guard.position)
            .cone(self.guard.heading, f64::from(self.settings.field).to_radians());
        scene.cast_rays_into(&eye, &mut self.view).expect("the guard is in the yard");
        self.gems_seen = GEMS.map(|gem| scene.sees(&eye, gem) == Ok(true));
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Rays(rays) => self.settings.rays = rays,
            Action::Field(field) => self.settings.field = field,
            Action::Shadows(shadows) => self.settings.shadows = shadows,
            Action::TogglePause => self.paused = !self.paused,
            Action::ResetBlocks => {
                self.yard = Yard::new();
                self.make_way();
            }
            Action::Pointer { pointer, reach } => self.point(pointer, reach),
        }
    }

    fn point(&mut self, pointer: Pointer, reach: f64) {
        match (pointer, self.held) {
            (Pointer::Hover(at), _) => self.hovered = self.thing_at(at, reach),
            (Pointer::Press(at), _) => {
                self.held = self.thing_at(at, reach).map(|thing| (thing, self.anchor(thing) - at));
            }
            (Pointer::Drag(at), Some((Thing::Guard, grip))) => {
                /// The share of the way that the guard turns for each unit that it is dragged.
                const TURN: f64 = 0.2;
                let from = self.guard.position;
                self.guard.place(&self.yard, at + grip);
                let moved = self.guard.position - from;
                self.guard.turn_toward(moved, (moved.length() * TURN).min(1.0));
            }
            (Pointer::Drag(at), Some((Thing::Block(index), grip))) => {
                self.yard.move_block(index, at + grip);
                self.make_way();
            }
            (Pointer::Drag(_), None) => {}
            (Pointer::Release, _) => self.held = None,
        }
    }

    /// Pushes the guard out of any block that has been moved onto it.
    fn make_way(&mut self) {
        if !self.yard.fits(self.guard.position, guard::RADIUS) {
            self.guard.place(&self.yard, self.guard.position);
        }
    }

    fn anchor(&self, thing: Thing) -> Point {
        match thing {
            Thing::Guard => self.guard.position,
            Thing::Block(index) => self.yard.blocks[index].outline[0],
        }
    }

    /// The nearest thing within reach. Where blocks overlap, it is the one on top.
    fn thing_at(&self, point: Point, reach: f64) -> Option<Thing> {
        let guard = (Thing::Guard, self.guard.position.distance(point) - 2.0 * guard::RADIUS);
        let blocks = self
            .yard
            .blocks
            .iter()
            .enumerate()
            .map(|(i, block)| (Thing::Block(i), block.distance(point)));
        let near =
            [guard].into_iter().chain(blocks.rev()).filter(|&(_, distance)| distance <= reach);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(thing, _)| thing)
    }
}
