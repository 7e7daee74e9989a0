//! Turns keys, the mouse, touches and a gamepad into the game's actions. One thumb steers a virtual
//! stick, while another can press the buttons.

use cavelight_core::Point;
use cavelight_game::{Action as Move, Game, Theme};
use egui::{Event, Key, PointerButton, Pos2, Rect, TouchId, TouchPhase, Ui, Vec2, vec2};

use super::gamepad::Gamepad;
use super::model::{Action, Page};
use crate::art::Transform;

/// The virtual joystick's radius, in UI points.
pub const STICK_RADIUS: f32 = 44.0;
/// A thumb that is nearer to the stick's middle than this many points does not steer.
const DEAD_ZONE: f32 = 7.0;
/// A click within this many seconds of a menu is the rest of a double click on that, and throws nothing.
const MENU_CLICK_TIME: f64 = 0.5;

// The buttons' sizes, and the offsets of their centres from the screen's corners, in points.
const BUTTON_SIZE: f32 = 80.0;
const SMALL_SIZE: f32 = 48.0;
const LANTERN_OFFSET: Vec2 = vec2(-50.0, -122.0);
const THROW_OFFSET: Vec2 = vec2(-122.0, -52.0);
const USE_OFFSET: Vec2 = vec2(-136.0, -140.0);
const PAUSE_OFFSET: Vec2 = vec2(-32.0, 32.0);
const MAP_OFFSET: Vec2 = vec2(-32.0, 84.0);

/// Where the buttons are on the screen.
pub struct Buttons {
    pub lantern: Rect,
    pub throw: Rect,
    /// It is there when there is something to do, and throughout the Mine.
    pub task: Option<Rect>,
    pub pause: Rect,
    pub map: Rect,
}

impl Buttons {
    pub fn on(screen: Rect, game: &Game) -> Self {
        let square = |center: Pos2, side: f32| Rect::from_center_size(center, Vec2::splat(side));
        let has_task = game.task().is_some() || game.floor.theme == Theme::Mine;
        Self {
            lantern: square(screen.right_bottom() + LANTERN_OFFSET, BUTTON_SIZE),
            throw: square(screen.right_bottom() + THROW_OFFSET, BUTTON_SIZE),
            task: has_task.then(|| square(screen.right_bottom() + USE_OFFSET, BUTTON_SIZE)),
            pause: square(screen.right_top() + PAUSE_OFFSET, SMALL_SIZE),
            map: square(screen.right_top() + MAP_OFFSET, SMALL_SIZE),
        }
    }

    fn action_at(&self, at: Pos2) -> Option<Action> {
        let buttons = [
            (Some(self.lantern), Action::Play(Move::Lantern)),
            (Some(self.throw), Action::AutoThrow),
            (self.task, Action::Play(Move::Use)),
            (Some(self.pause), Action::Pause),
            (Some(self.map), Action::Show(Page::Map)),
        ];
        let mut pressed =
            buttons.into_iter().filter(|(rect, _)| rect.is_some_and(|it| it.contains(at)));
        pressed.next().map(|(_, action)| action)
    }
}

/// The virtual stick, which appears wherever a thumb goes down.
#[derive(Clone, Copy)]
pub struct Stick {
    touch: TouchId,
    pub center: Pos2,
    pub thumb: Pos2,
}

impl Stick {
    /// The stick follows a thumb that goes past its rim, so that turning back is quick.
    fn move_thumb(&mut self, to: Pos2) {
        let distance = self.center.distance(to).min(STICK_RADIUS);
        self.center = to + (self.center - to).normalized() * distance;
        self.thumb = to;
    }

    fn direction(self) -> Option<Point> {
        let push = self.thumb - self.center;
        (push.length() > DEAD_ZONE).then(|| Point::new(push.x.into(), push.y.into()))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keys,
    Touch,
    Gamepad,
}

#[derive(Default)]
pub struct Controls {
    /// What the last input came from.
    pub device: Device,
    pub stick: Option<Stick>,
    gamepad: Gamepad,
    /// When a menu was last on the screen, in seconds.
    menu_time: f64,
}

impl Controls {
    /// Starts a frame, on any screen: notes the device, and takes a gamepad's presses.
    pub fn begin_frame(&mut self, ui: &Ui, is_in_play: bool) {
        let is_touch = |event: &Event| matches!(event, Event::Touch { .. });
        let is_key_or_click = |event: &Event| {
            matches!(event, Event::Key { .. } | Event::PointerButton { pressed: true, .. })
        };
        ui.input(|input| {
            if input.events.iter().any(is_touch) {
                self.device = Device::Touch;
            } else if !input.any_touches() && input.events.iter().any(is_key_or_click) {
                self.device = Device::Keys;
            }
        });
        if self.gamepad.poll(ui, is_in_play) {
            self.device = Device::Gamepad;
        }
        if !is_in_play {
            self.stick = None;
            self.menu_time = ui.input(|input| input.time);
        }
    }

    /// Returns the actions for this frame's input. A click on the world throws a spore there.
    /// `panels` are the parts of the screen that are not the world.
    pub fn read(
        &mut self,
        ui: &Ui,
        transform: Transform,
        game: &Game,
        panels: &[Rect],
    ) -> Vec<Action> {
        let (events, time) = ui.input(|input| (input.events.clone(), input.time));
        let buttons = Buttons::on(ui.max_rect(), game);
        let mut actions = Vec::new();
        for event in &events {
            match *event {
                Event::Touch { phase: TouchPhase::Start, pos, .. }
                | Event::PointerButton { pos, .. }
                    if !crate::ui::is_on_board(ui, pos) => {}
                Event::Touch { id, phase: TouchPhase::Start, pos, .. } => {
                    if let Some(action) = buttons.action_at(pos) {
                        actions.push(action);
                    } else if self.stick.is_none() {
                        self.stick = Some(Stick { touch: id, center: pos, thumb: pos });
                    }
                }
                Event::Touch { id, phase: TouchPhase::Move, pos, .. } => {
                    if let Some(stick) = self.stick.as_mut().filter(|stick| stick.touch == id) {
                        stick.move_thumb(pos);
                    }
                }
                Event::Touch { id, .. } if self.stick.is_some_and(|stick| stick.touch == id) => {
                    self.stick = None;
                }
                // A finger also sends pointer events, but has been handled above.
                Event::PointerButton {
                    pos, button: PointerButton::Primary, pressed: true, ..
                } if self.device != Device::Touch => {
                    let is_on_world = !panels.iter().any(|panel| panel.contains(pos));
                    let throws = is_on_world && time - self.menu_time > MENU_CLICK_TIME;
                    let throw = Action::Play(Move::throw(transform.to_world(pos) - game.thief.at));
                    actions.extend(buttons.action_at(pos).or(throws.then_some(throw)));
                }
                Event::Key { key, pressed: true, repeat: false, modifiers, physical_key }
                    if !modifiers.command
                        && !modifiers.alt
                        && !physical_key.is_some_and(steers) =>
                {
                    // Where E or F is in a steering key's place, the key in its own place stands in.
                    let by_place = physical_key.filter(|place| matches!(place, Key::E | Key::F));
                    actions.extend(action_of_key(key).or(by_place.and_then(action_of_key)));
                }
                _ => {}
            }
        }
        let held = self.gamepad.steering + crate::ui::steering(ui);
        let direction = self.stick.and_then(Stick::direction).unwrap_or(held);
        actions.push(Action::Play(Move::walk(direction)));
        if events.contains(&Event::WindowFocused(false)) {
            actions.push(Action::Pause);
        }
        actions
    }
}

/// Whether the key in this place steers, whatever letter it types.
fn steers(place: Key) -> bool {
    matches!(place, Key::W | Key::A | Key::S | Key::D)
}

fn action_of_key(key: Key) -> Option<Action> {
    match key {
        Key::Space | Key::L => Some(Action::Play(Move::Lantern)),
        Key::E => Some(Action::AutoThrow),
        Key::F => Some(Action::Play(Move::Use)),
        Key::Tab => Some(Action::Show(Page::Map)),
        Key::H => Some(Action::Show(Page::Controls)),
        Key::Escape | Key::P => Some(Action::Pause),
        _ => None,
    }
}
