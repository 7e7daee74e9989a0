//! What the pointer does on the map.

use cavelight_core::{Point, Segment};

use super::guard;
use super::lamp::BODY;
use super::model::Model;
use crate::ui::Pointer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Drags the guard, blocks and lamps, and swings doors.
    #[default]
    Move,
    Wall,
    Door,
    Lamp,
    Erase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Guard,
    Lamp(usize),
    Fence(usize),
    Block(usize),
}

/// What a press has begun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// A thing, and where it is relative to the pointer.
    Holding(Thing, Point),
    Drawing(Segment),
    /// Where the eraser last was.
    Erasing(Point),
}

/// The share of the way that the guard turns for each unit that it is dragged.
const TURN: f64 = 0.2;

impl Model {
    /// `reach` is how far from a thing the pointer may be and still take hold of it.
    pub(super) fn point(&mut self, pointer: Pointer, reach: f64) {
        match (pointer, self.grip) {
            (Pointer::Hover(at), _) => self.hovered = self.thing_at(at, reach),
            (Pointer::Press(at), _) => self.grip = self.press(at, reach),
            (Pointer::Drag(at), Some(Grip::Holding(thing, offset))) => {
                self.carry(thing, at + offset);
            }
            (Pointer::Drag(at), Some(Grip::Drawing(wall))) => {
                self.grip =
                    Some(Grip::Drawing(Segment { b: self.yard.snap(at, reach / 3.0), ..wall }));
            }
            (Pointer::Drag(at), Some(Grip::Erasing(from))) => {
                let steps = from.distance(at).ceil().clamp(1.0, 500.0);
                (1..=steps as u32).for_each(|step| {
                    self.erase(from.lerp(at, f64::from(step) / steps), reach / 4.0);
                });
                self.grip = Some(Grip::Erasing(at));
            }
            (Pointer::Drag(_), None) => {}
            (Pointer::Release, grip) => {
                if let Some(Grip::Drawing(wall)) = grip
                    && wall.a.distance(wall.b) > reach / 3.0
                {
                    self.yard.add_fence(wall, self.tool == Tool::Door);
                    self.make_way();
                }
                self.grip = None;
            }
        }
    }

    fn press(&mut self, at: Point, reach: f64) -> Option<Grip> {
        let holding = |thing, anchor: Point| Some(Grip::Holding(thing, anchor - at));
        match (self.tool, self.thing_at(at, reach)) {
            (Tool::Move, Some(thing @ Thing::Guard)) => holding(thing, self.guard.position),
            (Tool::Move, Some(thing @ Thing::Lamp(index))) => {
                holding(thing, self.lamps[index].position)
            }
            (Tool::Move, Some(thing @ Thing::Block(index))) => {
                holding(thing, self.yard.blocks[index].outline[0])
            }
            (Tool::Move, Some(Thing::Fence(index))) => {
                self.yard.swing_door(index);
                self.make_way();
                None
            }
            (Tool::Move, None) => None,
            (Tool::Wall | Tool::Door, _) => {
                let start = self.yard.snap(at, reach / 3.0);
                Some(Grip::Drawing(Segment::new(start, start)))
            }
            (Tool::Lamp, _) => {
                self.add_lamp(at);
                holding(Thing::Lamp(self.lamps.len() - 1), at)
            }
            (Tool::Erase, _) => {
                self.erase(at, reach / 2.0);
                Some(Grip::Erasing(at))
            }
        }
    }

    fn carry(&mut self, thing: Thing, to: Point) {
        match thing {
            Thing::Guard => {
                let from = self.guard.position;
                self.place_guard(to);
                let moved = self.guard.position - from;
                self.guard.turn_toward(moved, (moved.length() / self.yard.unit() * TURN).min(1.0));
            }
            Thing::Lamp(index) => self.lamps[index].position = self.yard.nearest_fit(to, BODY),
            Thing::Block(index) => {
                self.yard.move_block(index, to);
                self.make_way();
            }
            Thing::Fence(_) => {}
        }
    }

    fn erase(&mut self, at: Point, reach: f64) {
        match self.thing_at(at, reach) {
            Some(Thing::Fence(index)) => self.yard.remove_fence(index),
            Some(Thing::Block(index)) => self.yard.remove_block(index),
            Some(Thing::Lamp(index)) => drop(self.lamps.remove(index)),
            Some(Thing::Guard) | None => self.yard.dig(at),
        }
        self.hovered = None;
    }

    /// The nearest thing within reach that the tool can work on. Where blocks overlap, it is the
    /// one on top.
    fn thing_at(&self, point: Point, reach: f64) -> Option<Thing> {
        let (yard, moving) = (&self.yard, self.tool == Tool::Move);
        let body = 2.0 * guard::RADIUS * yard.unit();
        let guard = moving.then(|| (Thing::Guard, self.guard.position.distance(point) - body));
        let lamps = self
            .lamps
            .iter()
            .enumerate()
            .map(|(i, lamp)| (Thing::Lamp(i), lamp.position.distance(point) - body / 4.0));
        let fences = yard.fences.iter().enumerate().filter(|(_, fence)| fence.is_door || !moving);
        let fences = fences
            .map(|(i, fence)| (Thing::Fence(i), fence.segment.nearest(point).distance(point)));
        let blocks = yard
            .blocks
            .iter()
            .enumerate()
            .map(|(i, block)| (Thing::Block(i), block.distance(point)));
        let all = guard.into_iter().chain(lamps).chain(fences).chain(blocks.rev());
        let near =
            all.filter(|&(_, distance)| distance <= reach && (moving || self.tool == Tool::Erase));
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(thing, _)| thing)
    }
}
