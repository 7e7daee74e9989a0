//! The strip above the board.

use cavelight_core::{CaveError, CaveOptions, CaveStage, Cell};
use cavelight_io::Level;
use egui::{Align2, Rect, Stroke, StrokeKind, TextStyle, Ui, Vec2, vec2};

use super::model::{Model, Verdict};
use super::words;
use crate::art::{color, palette, theme};
use crate::ui::{self, say, widgets};

pub fn status(ui: &mut Ui, model: &Model) {
    if let Some(cell) = model.cursor() {
        verdict_card(ui, model, cell);
    }
    let (language, frame, options) = (ui::language(ui), model.shown(), &model.settings.options);
    if let Some(walk) = &model.walk {
        let (x, y) = walk.cell();
        return widgets::headline(
            ui,
            say(ui, words::ENDLESS),
            &words::WALKER_AT.fill(language, &[&x, &y]),
        );
    }
    if let Some(error) = model.error.as_ref().filter(|_| model.is_finished()) {
        let (what, advice) = match error {
            CaveError::LittleFloor { .. } => (words::LITTLE_FLOOR, words::LITTLE_FLOOR_ADVICE),
            CaveError::CutOff { .. } => (words::CUT_OFF, words::CUT_OFF_ADVICE),
            _ => (words::NO_FLOOR, words::NO_FLOOR_ADVICE),
        };
        return widgets::headline(ui, say(ui, what), say(ui, advice));
    }
    let attempt = model.level.as_ref().and_then(Level::cave).map_or(1, |cave| cave.attempt());
    let fill = ((options.fill - CaveOptions::RETRY_EASING * f64::from(attempt - 1)) * 100.0).round()
        as u32;
    let stage = match frame.stage {
        CaveStage::Noise => words::NOISE.fill(language, &[&fill]),
        CaveStage::Smoothed(step) => words::SMOOTHED.fill(language, &[&step, &options.steps]),
        CaveStage::Tidied => words::TIDIED.say(language).into(),
        CaveStage::Pockets => words::POCKETS.say(language).into(),
        CaveStage::Widened => words::WIDENED.fill(language, &[&options.passage]),
        CaveStage::Tunnels => words::TUNNELS.say(language).into(),
        CaveStage::Loops => words::SHORT_CUTS.say(language).into(),
        _ => words::DONE.say(language).into(),
    };
    let cells = f64::from(frame.walls.width()) * f64::from(frame.walls.height());
    let floor = (100.0 - 100.0 * frame.walls.count() as f64 / cells).round();
    let mut detail =
        words::DETAIL.fill(language, &[&(model.index + 1), &model.frames.len(), &floor]);
    if attempt > 1 {
        detail += &words::ATTEMPT.fill(language, &[&attempt]);
    }
    widgets::headline(ui, &stage, &detail);
}

/// The cursor's neighbourhood, its count, and what the rule makes of it.
fn verdict_card(ui: &mut Ui, model: &Model, cell: Cell) {
    const SIZE: Vec2 = vec2(152.0, 50.0);
    const TILE: f32 = 13.0;
    let (_, card) = ui.allocate_space(SIZE);
    let painter = ui.painter();
    painter.rect(
        card,
        theme::RADIUS,
        theme::PANEL,
        Stroke::new(1.0, theme::LINE),
        StrokeKind::Inside,
    );
    let middle = card.left_center() + Vec2::X * (SIZE.y / 2.0 + 2.0);
    for near in cell.neighbors().into_iter().chain([cell]) {
        let offset = vec2((near.x - cell.x) as f32, (near.y - cell.y) as f32) * TILE;
        let fill = if model.is_wall(near) { palette::ROCK_RIM } else { palette::SAND_CENTER };
        let fill = color(fill)
            .lerp_to_gamma(color(palette::ROCK), if model.is_wall(near) { 0.55 } else { 0.0 });
        let edge =
            if near == cell { Stroke::new(2.0, color(palette::CURSOR)) } else { Stroke::NONE };
        painter.rect(
            Rect::from_center_size(middle + offset, Vec2::splat(TILE - 1.5)),
            2.0,
            fill,
            edge,
            StrokeKind::Middle,
        );
    }

    let count = model.walls_around(cell);
    let verdict = match Verdict::of(model.settings.options.rule, count) {
        Verdict::Wall => words::WALL,
        Verdict::Floor => words::FLOOR,
        Verdict::Unchanged => words::UNCHANGED,
        Verdict::Flipped => words::FLIPPED,
    };
    let (counted, verdict) = (words::COUNT.fill(ui::language(ui), &[&count]), say(ui, verdict));
    let at = middle + Vec2::X * (SIZE.y / 2.0 + 3.0);
    painter.text(
        at,
        Align2::LEFT_BOTTOM,
        &counted,
        TextStyle::Small.resolve(ui.style()),
        theme::MUTED,
    );
    painter.text(
        at - Vec2::Y * 2.0,
        Align2::LEFT_TOP,
        verdict,
        TextStyle::Body.resolve(ui.style()),
        color(palette::CURSOR),
    );
    ui::record(ui, "cave.card", card, format_args!("{counted}: {verdict}"));
}
