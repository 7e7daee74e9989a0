//! Keys, the mouse and two thumbs, as actions.

use cavelight_core::Point;
use egui::{Event, Key, Pos2, Rect, TouchId, TouchPhase, Ui, Vec2};

use super::model::Action;
use super::rules::Action as Move;
use crate::ui::Lens;

/// How far a thumb goes for the full pace, in points.
pub const STICK_REACH: f32 = 44.0;
const BUTTON: f32 = 76.0;

#[derive(Default)]
pub struct Controls {
    /// Whether the last input was a finger.
    pub is_touch: bool,
    /// The thumb that steers, where its stick stands, and where it is.
    pub stick: Option<(TouchId, Pos2, Pos2)>,
}

/// The lantern's button, the throw's, and the pause's.
pub fn buttons(screen: Rect) -> [Rect; 3] {
    let square = |center: Pos2, side: f32| Rect::from_center_size(center, Vec2::splat(side));
    let corner = screen.right_bottom();
    [
        square(corner - Vec2::new(56.0, 132.0), BUTTON),
        square(corner - Vec2::new(124.0, 60.0), BUTTON),
        square(screen.right_top() + Vec2::new(-32.0, 32.0), 48.0),
    ]
}

impl Controls {
    pub fn read(&mut self, ui: &Ui, lens: Lens, thief: Point) -> Vec<Action> {
        let (events, [lantern, throw, pause]) =
            (ui.input(|input| input.events.clone()), buttons(ui.max_rect()));
        let pressed = |at: Pos2| {
            let all = [
                (lantern, Action::Play(Move::Lantern)),
                (throw, Action::Toss),
                (pause, Action::Pause),
            ];
            all.into_iter().find_map(|(rect, action)| rect.contains(at).then_some(action))
        };
        let mut actions = Vec::new();
        for event in events {
            match event {
                Event::Touch { id, phase: TouchPhase::Start, pos, .. } => match pressed(pos) {
                    Some(action) => actions.push(action),
                    None => self.stick = self.stick.or(Some((id, pos, pos))),
                },
                Event::Touch { id, phase, pos, .. }
                    if self.stick.is_some_and(|stick| stick.0 == id) =>
                {
                    // The stick follows a thumb that goes past its rim, so that turning back is quick.
                    let follow = |base: Pos2| {
                        pos + (base - pos).normalized() * base.distance(pos).min(STICK_REACH)
                    };
                    self.stick = self
                        .stick
                        .filter(|_| phase == TouchPhase::Move)
                        .map(|(_, base, _)| (id, follow(base), pos));
                }
                // A finger also stands in for the mouse, and has been heard already.
                Event::PointerButton { pos, pressed: true, .. } if !self.is_touch => {
                    actions.push(
                        pressed(pos)
                            .unwrap_or(Action::Play(Move::throw(lens.to_world(pos) - thief))),
                    );
                }
                Event::Key { key, pressed: true, repeat: false, modifiers, .. }
                    if !modifiers.command =>
                {
                    actions.extend(match key {
                        Key::Space | Key::L => Some(Action::Play(Move::Lantern)),
                        Key::E | Key::F => Some(Action::Toss),
                        Key::Escape | Key::P => Some(Action::Pause),
                        _ => None,
                    });
                }
                _ => {}
            }
        }
        let thumb = self
            .stick
            .map(|(_, base, at)| (at - base) / (0.7 * STICK_REACH))
            .filter(|way| way.length() > 0.2);
        let way = thumb
            .map_or_else(|| crate::ui::steering(ui), |way| Point::new(way.x.into(), way.y.into()));
        actions.push(Action::Play(Move::walk(way)));
        actions
    }

    /// Notes which kind of input is in use, on any screen.
    pub fn sense(&mut self, ui: &Ui) {
        ui.input(|input| {
            let has = |test: fn(&Event) -> bool| input.events.iter().any(test);
            if has(|event| matches!(event, Event::Touch { .. })) {
                self.is_touch = true;
            } else if !input.any_touches()
                && has(|event| {
                    matches!(event, Event::Key { .. } | Event::PointerButton { pressed: true, .. })
                })
            {
                self.is_touch = false;
            }
        });
    }
}
