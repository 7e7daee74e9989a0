//! Words over the world: a floor's title, hints and news, and captions.

use cavelight_game::{ARRIVAL_TIME, Game, Phase};
use egui::{Align2, Color32, FontId, Pos2, Rect, Ui, Vec2, pos2, vec2};

use super::write;
use crate::art::figures::{GOLD, INK};
use crate::art::{FloorColors, Transform, theme};
use crate::game::controls::Device;
use crate::game::effects::{CAPTION_TIME, Caption};
use crate::game::model::Model;
use crate::game::words;
use crate::ui::{self, say};
use crate::words::grouped;

/// How many seconds the message for an event stays.
const NEWS_TIME: f64 = 5.0;

/// Writes a line in the middle of `at`, with a dark edge so that it shows on any ground.
fn write_edged(ui: &Ui, at: Pos2, text: &str, size: f32, ink: Color32) -> Rect {
    let edge = INK.gamma_multiply_u8(ink.a());
    for offset in [vec2(1.0, 1.5), vec2(-1.0, 1.5), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        write(ui, at + offset, Align2::CENTER_CENTER, text, size, edge);
    }
    write(ui, at, Align2::CENTER_CENTER, text, size, ink)
}

/// The floor's name, while the thief arrives.
pub fn floor_title(ui: &Ui, game: &Game) {
    const NAME_SIZE: f32 = 44.0;
    const FADE_TIME: f64 = 0.4;
    if game.phase != Phase::Arriving {
        return;
    }
    let opacity = ((ARRIVAL_TIME - game.phase_time) / FADE_TIME).clamp(0.0, 1.0) as f32;
    let theme = game.floor.theme;
    let at = ui.max_rect().lerp_inside(vec2(0.5, 0.8));
    let band = Rect::from_center_size(at, vec2(ui.max_rect().width(), 2.2 * NAME_SIZE));
    ui.painter().rect_filled(band, 0.0, theme::SCRIM.gamma_multiply(opacity));
    let number = words::FLOOR_OF.fill(ui::language(ui), &[&theme.number()]);
    let name = say(ui, words::floor_name(theme));
    let ink = FloorColors::of(theme).gloom.lerp_to_gamma(Color32::WHITE, 0.5);
    write_edged(
        ui,
        at - vec2(0.0, 28.0),
        &number,
        theme::BODY_TEXT,
        theme::TEXT.gamma_multiply(opacity),
    );
    let rect = write_edged(ui, at + vec2(0.0, 10.0), name, NAME_SIZE, ink.gamma_multiply(opacity));
    ui::record(ui, "note.banner", rect, format_args!("{number}: {name}"));
}

/// Points that have been won, and why a throw could not land.
pub fn captions(ui: &Ui, model: &Model, transform: Transform) {
    const SIZE: f32 = 17.0;
    const SIDE_ROOM: f32 = 95.0;
    for caption in &model.effects.captions {
        let progress = (caption.age / CAPTION_TIME) as f32;
        let rise = if model.reduces_motion() { 1.5 } else { 1.2 + progress };
        let at = transform.to_screen(caption.at) - Vec2::Y * rise * transform.scale;
        let at = ui.max_rect().shrink2(vec2(SIDE_ROOM, SIZE)).clamp(at);
        let opacity = (3.0 * (1.0 - progress)).min(1.0);
        let (text, ink) = match caption.what {
            Caption::Points(points) => (format!("+{}", grouped(points)), GOLD),
            Caption::Refusal(event) => (say(ui, words::refusal(event)).into(), theme::TEXT),
        };
        let rect = write_edged(ui, at, &text, SIZE, ink.gamma_multiply(opacity));
        ui::record(ui, "note.caption", rect, text);
    }
}

/// Shows recent news, or else a lesson, where it covers the least. Returns where that is.
pub fn hint(ui: &Ui, model: &Model, device: Device, transform: Transform) -> Option<Rect> {
    const MAX_WIDTH: f32 = 380.0;
    const SIDE_MARGINS: f32 = 130.0;
    const PADDING: Vec2 = vec2(12.0, 7.0);
    let news = model.effects.news.filter(|news| news.age < NEWS_TIME && model.game.lives > 0);
    let (phrase, ink) = match news.and_then(|news| words::news(news.what, &model.game)) {
        Some(phrase) => (phrase, theme::ACCENT),
        None => (words::lesson(model.lesson()?, device), theme::TEXT),
    };
    let text = say(ui, phrase);
    let width = (ui.max_rect().width() - SIDE_MARGINS).min(MAX_WIDTH);
    let font = FontId::proportional(theme::BODY_TEXT);
    let galley = ui.painter().layout(text.into(), font, ink, width);
    let rect = clearest_place(ui, galley.size() + 2.0 * PADDING, &model.game, transform);
    ui.painter().rect_filled(rect, theme::RADIUS, theme::SCRIM);
    ui.painter().galley(rect.min + PADDING, galley, ink);
    ui::record(ui, "note.banner", rect, text);
    Some(rect)
}

/// The place at the top or the bottom, clear of the card and the buttons, that hides the fewest guards
/// and the least loot. It keeps to its last place unless the other is better.
fn clearest_place(ui: &Ui, size: Vec2, game: &Game, transform: Transform) -> Rect {
    const MARGIN: f32 = 8.0;
    const CARD: Vec2 = vec2(266.0, 102.0);
    const BUTTONS: Vec2 = vec2(185.0, 190.0);
    let screen = ui.max_rect();
    let centered = screen.center().x - size.x / 2.0;
    let top = if screen.width() - size.x - CARD.x > 70.0 {
        pos2(centered.max(CARD.x), screen.top() + MARGIN)
    } else {
        screen.min + vec2(MARGIN, CARD.y)
    };
    let bottom = if screen.width() - size.x > BUTTONS.x + MARGIN {
        pos2(centered.min(screen.right() - BUTTONS.x - size.x), screen.bottom() - MARGIN - size.y)
    } else {
        pos2(screen.left() + MARGIN, screen.bottom() - BUTTONS.y - size.y)
    };
    let places = [top, bottom].map(|corner| Rect::from_min_size(corner, size));

    let floor = &game.floor;
    let guards = floor.guards.iter().filter(|guard| guard.is_heard).map(|guard| guard.at);
    let loot = floor.loot.iter().filter(|loot| loot.is_known).map(|loot| loot.at);
    let dragon = floor.dragon.iter().map(|dragon| dragon.at);
    let things: Vec<_> =
        guards.chain(loot).chain(dragon).chain([game.thief.at, floor.exit]).collect();
    let hidden = places.map(|place| {
        let place = place.expand(2.0 * transform.scale);
        things.iter().filter(|&&thing| place.contains(transform.to_screen(thing))).count()
    });
    let id = ui.id().with("hint");
    let last: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    let chosen = if hidden[1 - last] < hidden[last] { 1 - last } else { last };
    ui.data_mut(|data| data.insert_temp(id, chosen));
    places[chosen]
}
