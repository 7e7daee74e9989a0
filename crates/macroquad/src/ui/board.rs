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

    /// The same screen, for a world whose origin is at this one's `origin` and whose unit is `unit` of this one's.
    pub fn within(self, origin: Point, unit: f64) -> Self {
        Self { origin: self.to_screen(origin), scale: self.scale * unit as f32 }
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

/// A turn of the wheel or a move of two fingers, in the world's units.
pub struct Gesture {
    pub factor: f64,
    pub about: Point,
    pub pan: Point,
    pub is_pinch: bool,
}

pub fn gesture(ui: &Ui, lens: Lens) -> Option<Gesture> {
    const POINTS_TO_DOUBLE: f32 = 200.0;
    let (touch, wheel, hover) = ui
        .input(|input| (input.multi_touch(), input.raw_scroll_delta.y, input.pointer.hover_pos()));
    if let Some(touch) = touch.filter(|touch| ui.max_rect().contains(touch.start_pos)) {
        let about = lens.to_world(touch.center_pos - touch.translation_delta);
        return Some(Gesture {
            factor: touch.zoom_delta.into(),
            about,
            pan: lens.to_world(touch.center_pos) - about,
            is_pinch: true,
        });
    }
    let about = lens.to_world(hover.filter(|&at| wheel != 0.0 && ui.max_rect().contains(at))?);
    Some(Gesture {
        factor: (wheel / POINTS_TO_DOUBLE).exp2().into(),
        about,
        pan: Point::default(),
        is_pinch: false,
    })
}
