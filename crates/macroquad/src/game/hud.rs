//! What lies over the cave during a run.

use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, Ui, Vec2, vec2};

use super::controls::{Controls, STICK_REACH, buttons};
use super::model::{Lesson, Model};
use super::rules::{Event, FLOORS, GEMS_NEEDED, Game, LIVES, Phase};
use super::words;
use crate::art::{Icon, color, figures, palette, sprites, theme};
use crate::ui::{self, say};
use crate::words::{Phrase, grouped};

/// Seconds for which news stays.
const NEWS_TIME: f64 = 4.0;
const ICON_STEP: f32 = 26.0;

pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Lives, gems, the floor, the score and the time.
pub fn standing(ui: &Ui, game: &Game) {
    let (screen, painter, language) = (ui.max_rect(), ui.painter(), ui::language(ui));
    let card = Rect::from_min_size(screen.min + Vec2::splat(10.0), vec2(186.0, 62.0));
    painter.rect_filled(card, theme::RADIUS, theme::SCRIM);
    let slot = |index: u32| card.min + vec2(21.0 + ICON_STEP * index as f32, 21.0);
    for life in 0..LIVES {
        figures::heart(painter, slot(life), 9.0, life < game.lives);
    }
    for gem in 0..GEMS_NEEDED {
        sprites::gem(
            painter,
            slot(LIVES + gem) + Vec2::X * 12.0,
            10.0,
            f32::from(gem < game.floor.taken),
            0.0,
        );
    }
    let line = words::STANDING.fill(
        language,
        &[&(game.floor.depth + 1), &FLOORS, &grouped(game.score), &clock(game.seconds() as u32)],
    );
    painter.text(
        card.center_bottom() - Vec2::Y * 16.0,
        Align2::CENTER_CENTER,
        &line,
        FontId::proportional(13.0),
        theme::TEXT,
    );
    ui::record(ui, "note.standing", card, line);
    ui::record(
        ui,
        "note.place",
        card,
        format_args!("{:.1},{:.1}", game.thief.at.x, game.thief.at.y),
    );
}

pub fn show(ui: &Ui, model: &Model, controls: &Controls) {
    let (screen, painter, game, language) =
        (ui.max_rect(), ui.painter(), &model.game, ui::language(ui));
    let [lantern, throw, pause] = buttons(screen);
    for (rect, is_on) in [(lantern, game.thief.is_lantern_open), (throw, false), (pause, false)] {
        painter.circle(
            rect.center(),
            rect.width() / 2.0 - 2.0,
            theme::SCRIM,
            Stroke::new(1.5, if is_on { theme::ACCENT } else { theme::LINE }),
        );
    }
    Icon::Pause.paint(painter, pause.center(), 14.0, theme::TEXT);
    figures::lantern(painter, lantern.center() - Vec2::Y * 7.0, 15.0, game.thief.is_lantern_open);
    for spore in 0..game.spores {
        figures::moss(
            painter,
            throw.center() + vec2(17.0 * (spore as f32 - (game.spores - 1) as f32 / 2.0), -7.0),
            15.0,
            false,
        );
    }
    let names = if controls.is_touch {
        [say(ui, words::LANTERN), say(ui, words::THROW)]
    } else {
        ["Space", say(ui, words::THROW_KEY)]
    };
    for (rect, name) in [lantern, throw].into_iter().zip(names) {
        painter.text(
            rect.center() + Vec2::Y * 19.0,
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(12.0),
            theme::MUTED,
        );
    }
    ui::record(ui, "game.lantern", lantern, game.thief.is_lantern_open);
    ui::record(ui, "game.throw", throw, game.spores);
    ui::record(ui, "game.pause", pause, "");
    if let Some((_, base, thumb)) = controls.stick {
        painter.circle_stroke(base, STICK_REACH, Stroke::new(2.0, Color32::from_white_alpha(50)));
        painter.circle_filled(thumb, STICK_REACH / 2.0, Color32::from_white_alpha(50));
    }

    let top = Pos2::new(
        screen.center().x,
        screen.top() + if screen.width() < 760.0 { 108.0 } else { 42.0 },
    );
    if game.phase == Phase::Arriving {
        banner(
            ui,
            top,
            &words::FLOOR.fill(
                language,
                &[&(game.floor.depth + 1), &say(ui, words::FLOOR_NAMES[game.floor.depth])],
            ),
            22.0,
            theme::ACCENT,
        );
    } else if let Some((text, ink)) = news(model)
        .or(model.lesson().map(|lesson| (advice(lesson, controls.is_touch), theme::TEXT)))
    {
        banner(ui, top, say(ui, text), 16.0, ink);
    }
}

fn news(model: &Model) -> Option<(Phrase, Color32)> {
    let (event, _) =
        model.effects.news.filter(|&(_, age)| age < NEWS_TIME && model.game.lives > 0)?;
    let dragon = model.game.floor.dragon.as_ref();
    Some(match event {
        Event::Opened => (
            if dragon.is_some() { words::HOARD_OPEN } else { words::STAIRS_OPEN },
            color(palette::ENTRANCE),
        ),
        Event::Caught => (words::CAUGHT, theme::DANGER),
        Event::Woke => (words::WOKE, color(palette::FIRE)),
        _ => (words::ROARED, color(palette::FIRE)),
    })
}

fn advice(lesson: Lesson, is_touch: bool) -> Phrase {
    let by_input = |phrases: [Phrase; 2]| phrases[usize::from(is_touch)];
    match lesson {
        Lesson::Walk => by_input(words::HOW_TO_WALK),
        Lesson::Lantern => by_input(words::HOW_TO_LIGHT),
        Lesson::Throw => by_input(words::HOW_TO_THROW),
        Lesson::Gems => words::FIND_GEMS,
        Lesson::Shutter => words::SHUTTER,
        Lesson::Stairs => words::FOLLOW_ARROW,
    }
}

fn banner(ui: &Ui, center: Pos2, text: &str, size: f32, ink: Color32) {
    let mut job = egui::text::LayoutJob::simple(
        text.into(),
        FontId::proportional(size),
        ink,
        (ui.max_rect().width() - 50.0).min(340.0),
    );
    job.halign = egui::Align::Center;
    let galley = ui.painter().layout_job(job);
    let rect = Rect::from_center_size(center, galley.size());
    ui.painter().rect_filled(rect.expand2(vec2(14.0, 8.0)), theme::RADIUS, theme::SCRIM);
    ui.painter().galley(rect.center_top(), galley, ink);
    ui::record(ui, "note.banner", rect, text);
}
