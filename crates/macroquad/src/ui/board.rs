//! From a board's own units to the screen, and the pointer's doings on it.

use cavelight_core::Point;
use egui::{Event, Pos2, Rect, Sense, Ui, Vec2};

/// The mapping between a world and the screen.
#[derive(Clone, Copy)]
pub struct Lens {
    /// Where the world's origin is on the screen.
    origin: Pos2,
    /// Points to a unit of the world.
    pub scale: f32,
}

impl Lens {
    /// Shows a world `width` units wide across `rect`.
    pub fn across(rect: Rect, width: f64) -> Self {
        Self { origin: rect.min, scale: rect.width() / width as f32 }
    }

    pub fn to_screen(self, point: Point) -> Pos2 {
        self.origin + Vec2::new(point.x as f32, point.y as f32) * self.scale
    }

    pub fn rect(self, rect: cavelight_core::Rect) -> Rect {
        Rect::from_min_max(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    pub fn to_world(self, position: Pos2) -> Point {
        let offset = (position - self.origin) / self.scale;
        Point::new(offset.x.into(), offset.y.into())
    }
}

/// What the mouse or a finger did on the board, in the world's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Hover(Point),
    Press(Point),
    Drag(Point),
    Release,
}

/// This frame's pointer events on the board that fills `ui`, in order.
pub fn pointer(ui: &Ui, lens: Lens) -> Vec<Pointer> {
    let rect = ui.max_rect();
    let id = ui.id().with("board");
    let response = ui.interact(rect, id, Sense::DRAG);
    super::record(ui, "board", rect, "");
    let mut held = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let translate = |event: &Event| match *event {
        Event::PointerButton { pos, pressed: true, .. } if rect.contains(pos) => {
            held = true;
            Some(Pointer::Press(lens.to_world(pos)))
        }
        Event::PointerButton { pressed: false, .. } => {
            std::mem::take(&mut held).then_some(Pointer::Release)
        }
        Event::PointerMoved(pos) if held => Some(Pointer::Drag(lens.to_world(pos))),
        _ => None,
    };
    let mut events: Vec<_> = ui.input(|input| input.events.iter().filter_map(translate).collect());
    if !held && events.is_empty() && !ui.input(|input| input.pointer.any_down()) {
        events.extend(response.hover_pos().map(|pos| Pointer::Hover(lens.to_world(pos))));
    }
    ui.data_mut(|data| data.insert_temp(id, held));
    events
}
