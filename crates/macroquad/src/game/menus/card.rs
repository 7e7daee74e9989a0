//! The card that a menu is drawn on, and the parts that the menus share.

use egui::{
    Align, Align2, Color32, Event, Key, Layout, Rect, RichText, StrokeKind, Ui, UiBuilder, Vec2,
    vec2,
};

use super::Request;
use crate::art::{Icon, theme};
use crate::game::controls::Device;
use crate::game::model::{Action, Model};
use crate::game::words;
use crate::scene::SceneId;
use crate::ui::widgets::{self, Face};
use crate::ui::{self, Command, Shell, say, shortcut_once};
use crate::words::{OTHER_LANGUAGE, Phrase};

// In points.
const WIDTH: f32 = 340.0;
const PADDING: f32 = 14.0;
const HEADLINE_TEXT: f32 = 26.0;
/// A screen shorter than this, such as a phone in landscape, gets an abridged menu.
pub const SHORT_SCREEN: f32 = 520.0;
/// Its gaps and padding are this share of the usual ones.
const SHORT_SPACING: f32 = 0.5;

/// A button: its id, its label, and what it asks for.
pub type Button = (&'static str, Phrase, Request);

/// Whether a card stands at the left of the screen, rather than at its foot.
pub fn is_beside(screen: Rect) -> bool {
    screen.width() > screen.height()
}

pub fn is_screen_short(ui: &Ui) -> bool {
    ui.ctx().content_rect().height() < SHORT_SCREEN
}

/// Draws `contents` on a card, clear of the middle of the picture.
pub fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> Option<Request>) -> Option<Request> {
    let placement = if is_beside(ui.max_rect()) { vec2(0.04, 0.5) } else { vec2(0.5, 1.0) };
    let mut inside = begin_card(ui, placement);
    let request = contents(&mut inside);
    end_card(ui, &inside);
    request
}

/// Draws a card, sized by the height that its contents had in the previous frame, and returns its
/// inside. `placement` runs from 0 to 1 across and down the screen.
pub fn begin_card(ui: &mut Ui, placement: Vec2) -> Ui {
    const CORNER_RADIUS: f32 = 16.0;
    const OPACITY: f32 = 0.92;
    let closeness = if is_screen_short(ui) { SHORT_SPACING } else { 1.0 };
    let padding = closeness * PADDING;
    let screen = ui.max_rect().shrink(padding + closeness * theme::GAP);
    let height = ui.data(|data| data.get_temp(ui.id().with("card"))).unwrap_or(0.0);
    let size = vec2(WIDTH.min(screen.width()).max(1.0), height);
    let spare = (screen.size() - size).max(Vec2::ZERO);
    let rect = Rect::from_min_size(screen.min + spare * placement, size);
    let fill = theme::PANEL.gamma_multiply(OPACITY);
    ui.painter().rect(rect.expand(padding), CORNER_RADIUS, fill, theme::BORDER, StrokeKind::Inside);
    let inside = UiBuilder::new().id_salt("menu").max_rect(rect.with_max_y(f32::MAX));
    let mut inside = ui.new_child(inside.layout(Layout::top_down(Align::Center)));
    inside.spacing_mut().item_spacing.y *= closeness;
    inside
}

pub fn end_card(ui: &Ui, inside: &Ui) {
    ui.data_mut(|data| data.insert_temp(ui.id().with("card"), inside.min_rect().height()));
}

pub fn label(ui: &mut Ui, id: &str, text: &str, size: f32, ink: Color32) {
    let rect = ui.label(RichText::new(text).size(size).color(ink)).rect;
    ui::record(ui, id, rect, text);
}

pub fn headline(ui: &mut Ui, text: &str, ink: Color32) {
    label(ui, "headline", text, HEADLINE_TEXT, ink);
}

/// A strip across the card, to paint in.
pub fn strip(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

/// As much of a seed as a menu has room for.
pub fn shown_seed(seed: &str) -> String {
    const CHARACTERS: usize = 24;
    seed.chars().take(CHARACTERS).collect()
}

pub fn row(ui: &mut Ui, buttons: Vec<Button>) -> Option<Request> {
    let language = ui::language(ui);
    let accesses: Vec<_> =
        buttons.iter().filter_map(|(id, _, request)| Some((*id, request.access()?))).collect();
    let faces = buttons
        .into_iter()
        .map(|(id, label, request)| (id, Face::text(label.say(language)), request));
    let pressed = widgets::buttons(ui, faces);
    for (id, access) in accesses {
        ui::needs_gesture(ui, id, access);
    }
    pressed
}

/// The button that Enter also presses.
pub fn main_button(
    ui: &mut Ui,
    id: &'static str,
    label: Phrase,
    action: Action,
) -> Option<Request> {
    let face = Face::text(say(ui, label)).with(Icon::Play).lit(true);
    let is_pressed = widgets::wide_button(ui, id, face) || shortcut_once(ui, Key::Enter);
    is_pressed.then_some(Request::Model(action))
}

/// Whether one of `keys` was pressed, even while a button has the focus.
pub fn is_pressed(ui: &Ui, keys: &[Key]) -> bool {
    let is_press = |event: &Event| {
        matches!(event, Event::Key { key, pressed: true, repeat: false, modifiers, .. }
            if keys.contains(key) && modifiers.is_none())
    };
    ui.input(|input| input.events.iter().any(is_press))
}

/// The button that leaves a page. Escape presses it too, and so does the page's own `key`.
pub fn back_button(ui: &mut Ui, key: Key) -> Option<Request> {
    let is_clicked = widgets::wide_button(ui, "game.back", Face::text(say(ui, words::BACK)));
    (is_clicked || is_pressed(ui, &[Key::Escape, Key::Enter, key]))
        .then_some(Request::Model(Action::Back))
}

pub fn setting_buttons(model: &Model) -> Vec<Button> {
    let sound = if model.save.muted { words::UNMUTE } else { words::MUTE };
    let motion = if model.reduces_motion() { words::FULL_MOTION } else { words::REDUCE_MOTION };
    vec![
        ("game.mute", sound, Request::Model(Action::Mute)),
        ("game.motion", motion, Request::Model(Action::ToggleMotion)),
        ("language", OTHER_LANGUAGE, Request::Language),
    ]
}

/// The scenes take no gamepad, so one is not offered a way into them.
pub fn scenes_row(ui: &mut Ui, device: Device) -> Option<Request> {
    if device == Device::Gamepad {
        return None;
    }
    if !is_screen_short(ui) {
        widgets::heading(ui, say(ui, words::HOW_IT_WORKS));
    }
    let [_game, scenes @ ..] = SceneId::TABS;
    row(ui, scenes.map(|(id, label, scene)| (id, label, Request::Scene(scene))).into())
}

/// Undo and Redo, either side of the headline, while they have anything to do.
pub fn undo_corners(ui: &mut Ui, shell: &Shell) -> Option<Request> {
    let mut request = None;
    for (id, icon, corner, is_shown, command) in [
        ("undo", Icon::Undo, Align2::LEFT_TOP, shell.can_undo, Command::Undo),
        ("redo", Icon::Redo, Align2::RIGHT_TOP, shell.can_redo, Command::Redo),
    ] {
        let top = ui.max_rect().with_max_y(ui.max_rect().top() + theme::TOUCH);
        let rect = corner.align_size_within_rect(Vec2::splat(theme::TOUCH), top);
        let mut inside = ui.new_child(UiBuilder::new().id_salt(id).max_rect(rect));
        if is_shown && widgets::square(&mut inside, id, Face::icon(icon)) {
            request = Some(Request::Work(command));
        }
    }
    request
}
