//! The game's heads-up display: the score card, the on-screen buttons, the virtual joystick, and a
//! banner for the name of the floor (level), a recent event or a tutorial hint. Sizes are in UI
//! points. `ui::record` draws nothing: it lists an element for the browser tests.

use cavelight_game::{Event, FLOORS, GEMS_NEEDED, Game, LIVES, Phase};
use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, Ui, Vec2, vec2};

use super::controls::{Buttons, Controls, STICK_RADIUS, Stick};
use super::model::{Lesson, Model};
use super::words;
use crate::art::{Icon, color, figures, palette, sprites, theme};
use crate::ui::{self, say};
use crate::words::{Phrase, grouped};

/// How many seconds the banner for an event stays.
const NEWS_TIME: f64 = 4.0;

/// `75` as `1:15`.
pub fn minutes_and_seconds(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Draws the lives and gems, over a line with the floor, the score and the time.
pub fn score_card(ui: &Ui, game: &Game) {
    const MARGIN: Vec2 = Vec2::splat(10.0);
    const SIZE: Vec2 = vec2(186.0, 62.0);
    const FIRST_ICON: Vec2 = Vec2::splat(21.0);
    const ICON_STEP: f32 = 26.0;
    const GAP_BEFORE_GEMS: f32 = 12.0;
    const HEART_RADIUS: f32 = 9.0;
    const GEM_RADIUS: f32 = 10.0;
    const TEXT_RISE: f32 = 16.0;

    let painter = ui.painter();
    let card = Rect::from_min_size(ui.max_rect().min + MARGIN, SIZE);
    painter.rect_filled(card, theme::RADIUS, theme::SCRIM);
    let slot = |index: u32| card.min + FIRST_ICON + Vec2::X * ICON_STEP * index as f32;
    for life in 0..LIVES {
        figures::heart(painter, slot(life), HEART_RADIUS, life < game.lives);
    }
    for gem in 0..GEMS_NEEDED {
        let lit = f32::from(gem < game.floor.gems_taken);
        sprites::gem(painter, slot(LIVES + gem) + Vec2::X * GAP_BEFORE_GEMS, GEM_RADIUS, lit, 0.0);
    }

    let floor = game.floor.depth + 1;
    let time = minutes_and_seconds(game.seconds() as u32);
    let line =
        words::STANDING.fill(ui::language(ui), &[&floor, &FLOORS, &grouped(game.score), &time]);
    let at = card.center_bottom() - Vec2::Y * TEXT_RISE;
    painter.text(
        at,
        Align2::CENTER_CENTER,
        &line,
        FontId::proportional(theme::SMALL_TEXT),
        theme::TEXT,
    );

    let thief = game.thief.at;
    ui::record(ui, "note.standing", card, line);
    ui::record(ui, "note.place", card, format_args!("{:.1},{:.1}", thief.x, thief.y));
}

/// Draws what shows only while a run is being played.
pub fn show(ui: &Ui, model: &Model, controls: &Controls) {
    const FLOOR_TEXT_SIZE: f32 = 22.0;
    const NEWS_TEXT_SIZE: f32 = 16.0;
    buttons(ui, &model.game, controls.is_touch);
    if let Some(stick) = controls.stick {
        draw_stick(ui, stick);
    }
    if model.game.phase == Phase::Arriving {
        let depth = model.game.floor.depth;
        let name = say(ui, words::FLOOR_NAMES[depth]);
        let text = words::FLOOR.fill(ui::language(ui), &[&(depth + 1), &name]);
        banner(ui, &text, FLOOR_TEXT_SIZE, theme::ACCENT);
    } else if let Some((text, ink)) = news(model) {
        banner(ui, say(ui, text), NEWS_TEXT_SIZE, ink);
    } else if let Some(lesson) = model.lesson() {
        banner(ui, say(ui, advice(lesson, controls.is_touch)), NEWS_TEXT_SIZE, theme::TEXT);
    }
}

fn buttons(ui: &Ui, game: &Game, is_touch: bool) {
    const RIM_INSET: f32 = 2.0;
    const RIM_WIDTH: f32 = 1.5;
    const PAUSE_ICON_SIZE: f32 = 14.0;
    const ICON_SIZE: f32 = 15.0;
    const ICON_OFFSET: Vec2 = vec2(0.0, -7.0);
    const SPORE_STEP: f32 = 17.0;
    const LABEL_OFFSET: Vec2 = vec2(0.0, 19.0);
    const LABEL_SIZE: f32 = 12.0;

    let painter = ui.painter();
    let Buttons { lantern, throw, pause } = Buttons::on(ui.max_rect());
    let is_lit = game.thief.is_lantern_open;
    for (rect, is_on) in [(lantern, is_lit), (throw, false), (pause, false)] {
        let rim = Stroke::new(RIM_WIDTH, if is_on { theme::ACCENT } else { theme::LINE });
        painter.circle(rect.center(), rect.width() / 2.0 - RIM_INSET, theme::SCRIM, rim);
    }

    Icon::Pause.paint(painter, pause.center(), PAUSE_ICON_SIZE, theme::TEXT);
    figures::lantern(painter, lantern.center() + ICON_OFFSET, ICON_SIZE, is_lit);
    for spore in 0..game.spores {
        let steps_from_middle = spore as f32 - (game.spores - 1) as f32 / 2.0;
        let at = throw.center() + ICON_OFFSET + Vec2::X * SPORE_STEP * steps_from_middle;
        figures::moss(painter, at, ICON_SIZE, false);
    }

    let label = |button: Rect, text: &str| {
        let font = FontId::proportional(LABEL_SIZE);
        painter.text(
            button.center() + LABEL_OFFSET,
            Align2::CENTER_CENTER,
            text,
            font,
            theme::MUTED,
        );
    };
    label(lantern, if is_touch { say(ui, words::LANTERN) } else { "Space" });
    label(throw, say(ui, if is_touch { words::THROW } else { words::THROW_KEY }));

    ui::record(ui, "game.lantern", lantern, is_lit);
    ui::record(ui, "game.throw", throw, game.spores);
    ui::record(ui, "game.pause", pause, "");
}

fn draw_stick(ui: &Ui, stick: Stick) {
    const RIM_WIDTH: f32 = 2.0;
    const OPACITY: u8 = 50;
    let ink = Color32::from_white_alpha(OPACITY);
    ui.painter().circle_stroke(stick.center, STICK_RADIUS, Stroke::new(RIM_WIDTH, ink));
    ui.painter().circle_filled(stick.thumb, STICK_RADIUS / 2.0, ink);
}

/// The message of a recent event, and its colour.
fn news(model: &Model) -> Option<(Phrase, Color32)> {
    let news = model.effects.news?;
    if news.age >= NEWS_TIME || model.game.lives == 0 {
        return None;
    }
    let is_last_floor = model.game.floor.dragon.is_some();
    match news.event {
        Event::Opened if is_last_floor => Some((words::HOARD_OPEN, color(palette::ENTRANCE))),
        Event::Opened => Some((words::STAIRS_OPEN, color(palette::ENTRANCE))),
        Event::Caught => Some((words::CAUGHT, theme::DANGER)),
        Event::Woke => Some((words::WOKE, color(palette::FIRE))),
        Event::Roared => Some((words::ROARED, color(palette::FIRE))),
        _ => None,
    }
}

fn advice(lesson: Lesson, is_touch: bool) -> Phrase {
    let for_device = |[by_keys, by_touch]: [Phrase; 2]| if is_touch { by_touch } else { by_keys };
    match lesson {
        Lesson::Walk => for_device(words::HOW_TO_WALK),
        Lesson::Lantern => for_device(words::HOW_TO_LIGHT),
        Lesson::Throw => for_device(words::HOW_TO_THROW),
        Lesson::Gems => words::FIND_GEMS,
        Lesson::Shutter => words::SHUTTER,
        Lesson::Stairs => words::FOLLOW_ARROW,
    }
}

/// Draws text at the top of the screen: beside the score card, or on a narrow screen below it.
fn banner(ui: &Ui, text: &str, text_size: f32, ink: Color32) {
    const NARROW_SCREEN: f32 = 760.0;
    const BESIDE_CARD: f32 = 42.0;
    const BELOW_CARD: f32 = 108.0;
    const MAX_WIDTH: f32 = 340.0;
    const SIDE_MARGINS: f32 = 50.0;
    const PADDING: Vec2 = vec2(14.0, 8.0);

    let screen = ui.max_rect();
    let font = FontId::proportional(text_size);
    let width = (screen.width() - SIDE_MARGINS).min(MAX_WIDTH);
    let mut job = egui::text::LayoutJob::simple(text.into(), font, ink, width);
    job.halign = egui::Align::Center;
    let galley = ui.painter().layout_job(job);

    let top_offset = if screen.width() < NARROW_SCREEN { BELOW_CARD } else { BESIDE_CARD };
    let center = Pos2::new(screen.center().x, screen.top() + top_offset);
    let rect = Rect::from_center_size(center, galley.size());
    ui.painter().rect_filled(rect.expand2(PADDING), theme::RADIUS, theme::SCRIM);
    ui.painter().galley(rect.center_top(), galley, ink);
    ui::record(ui, "note.banner", rect, text);
}
