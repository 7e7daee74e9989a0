//! Reads mouse, wheel and touch input on a scene's board (its main picture), in world coordinates.

use cavelight_core::Point;
use egui::{Event, Sense, Ui};

use crate::art::Transform;

/// What the mouse or a finger did on the board, in the world's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Hover(Point),
    Press(Point),
    Drag(Point),
    Release,
}

/// This frame's pointer events on the board that fills `ui`, in order.
pub fn pointer(ui: &Ui, transform: Transform) -> Vec<Pointer> {
    let rect = ui.max_rect();
    let id = ui.id().with("board");
    let response = ui.interact(rect, id, Sense::DRAG);
    super::record(ui, "board", rect, "");
    let mut is_held = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let mut events = Vec::new();
    ui.input(|input| {
        for event in &input.events {
            match *event {
                Event::PointerButton { pos, pressed: true, .. } if rect.contains(pos) => {
                    is_held = true;
                    events.push(Pointer::Press(transform.to_world(pos)));
                }
                Event::PointerButton { pressed: false, .. } if is_held => {
                    is_held = false;
                    events.push(Pointer::Release);
                }
                Event::PointerMoved(pos) if is_held => {
                    events.push(Pointer::Drag(transform.to_world(pos)));
                }
                _ => {}
            }
        }
    });
    let is_idle = !is_held && events.is_empty() && !ui.input(|input| input.pointer.any_down());
    if is_idle && let Some(pos) = response.hover_pos() {
        events.push(Pointer::Hover(transform.to_world(pos)));
    }
    ui.data_mut(|data| data.insert_temp(id, is_held));
    events
}

/// A turn of the wheel or a move of two fingers, in the world's units.
#[derive(Clone, Copy, Debug)]
pub struct Gesture {
    /// How much it magnifies, and about which point.
    pub factor: f64,
    pub about: Point,
    /// How far it drags.
    pub pan: Point,
    pub is_pinch: bool,
}

/// This frame's zoom or pinch on the board that fills `ui`.
pub fn gesture(ui: &Ui, transform: Transform) -> Option<Gesture> {
    const WHEEL_POINTS_TO_DOUBLE: f32 = 200.0;
    let board = ui.max_rect();
    if let Some(touch) = ui.input(|input| input.multi_touch())
        && board.contains(touch.start_pos)
    {
        let about = transform.to_world(touch.center_pos - touch.translation_delta);
        let pan = transform.to_world(touch.center_pos) - about;
        return Some(Gesture { factor: touch.zoom_delta.into(), about, pan, is_pinch: true });
    }
    let wheel = ui.input(|input| input.raw_scroll_delta.y);
    let hover = ui.input(|input| input.pointer.hover_pos())?;
    if wheel == 0.0 || !board.contains(hover) {
        return None;
    }
    let factor = (wheel / WHEEL_POINTS_TO_DOUBLE).exp2().into();
    Some(Gesture {
        factor,
        about: transform.to_world(hover),
        pan: Point::default(),
        is_pinch: false,
    })
}
