//! The status strip above the Cave scene's cave: the name of the current stage of generation, and a
//! card that shows what the smoothing rule does to the cell under the cursor.

use cavelight_core::{CaveError, CaveLevel, CaveStage, Cell};
use egui::{Align2, Painter, Pos2, Rect, Stroke, StrokeKind, TextStyle, Ui, Vec2, vec2};

use super::model::{Model, Verdict};
use super::words;
use crate::art::{color, palette, theme};
use crate::ui::{self, say, widgets};

pub fn show(ui: &mut Ui, model: &Model) {
    if let Some(cell) = model.cursor() {
        verdict_card(ui, model, cell);
    }
    if let Some(walk) = &model.walk {
        let (x, y) = walk.cell();
        let place = words::WALKER_AT.fill(ui::language(ui), &[&x, &y]);
        widgets::headline(ui, say(ui, words::ENDLESS), &place);
    } else if model.is_finished()
        && let Some(error) = &model.error
    {
        let (what, advice) = match error {
            CaveError::LittleFloor { .. } => (words::LITTLE_FLOOR, words::LITTLE_FLOOR_ADVICE),
            CaveError::CutOff { .. } => (words::CUT_OFF, words::CUT_OFF_ADVICE),
            _ => (words::NO_FLOOR, words::NO_FLOOR_ADVICE),
        };
        widgets::headline(ui, say(ui, what), say(ui, advice));
    } else {
        stage_headline(ui, model);
    }
}

fn stage_headline(ui: &mut Ui, model: &Model) {
    let language = ui::language(ui);
    let frame = model.shown();
    let options = &model.settings.options;
    let attempt = model.level.as_ref().and_then(CaveLevel::cave).map_or(1, |cave| cave.attempt());
    let fill = options.fill_of_attempt(attempt);
    let fill_percent = (fill * 100.0).round() as u32;
    let stage = match frame.stage {
        CaveStage::Noise => words::NOISE.fill(language, &[&fill_percent]),
        CaveStage::Smoothed(step) => words::SMOOTHED.fill(language, &[&step, &options.steps]),
        CaveStage::Tidied => words::TIDIED.say(language).into(),
        CaveStage::Pockets => words::POCKETS.say(language).into(),
        CaveStage::Widened => words::WIDENED.fill(language, &[&options.passage]),
        CaveStage::Tunnels => words::TUNNELS.say(language).into(),
        CaveStage::Loops => words::SHORT_CUTS.say(language).into(),
        _ => words::DONE.say(language).into(),
    };
    let cells = f64::from(frame.walls.width()) * f64::from(frame.walls.height());
    let floor_percent = (100.0 - 100.0 * frame.walls.count() as f64 / cells).round();
    let mut detail =
        words::DETAIL.fill(language, &[&(model.index + 1), &model.frames.len(), &floor_percent]);
    if attempt > 1 {
        detail += &words::ATTEMPT.fill(language, &[&attempt]);
    }
    widgets::headline(ui, &stage, &detail);
}

/// Draws the cursor's 3×3 neighbourhood, its number of walls, and the rule's result for it.
fn verdict_card(ui: &mut Ui, model: &Model, cell: Cell) {
    const SIZE: Vec2 = vec2(152.0, 50.0);
    // From the middle of the card's left side.
    const GRID_CENTER: Vec2 = vec2(27.0, 0.0);
    const COUNT_BOTTOM_LEFT: Vec2 = vec2(55.0, 0.0);
    const VERDICT_TOP_LEFT: Vec2 = vec2(55.0, -2.0);
    let (_, card) = ui.allocate_space(SIZE);
    let painter = ui.painter();
    painter.rect(card, theme::RADIUS, theme::PANEL, theme::BORDER, StrokeKind::Inside);
    neighborhood(painter, card.left_center() + GRID_CENTER, model, cell);

    let count = model.walls_around(cell);
    let verdict = match Verdict::of(model.settings.options.rule, count) {
        Verdict::Wall => words::WALL,
        Verdict::Floor => words::FLOOR,
        Verdict::Unchanged => words::UNCHANGED,
        Verdict::Flipped => words::FLIPPED,
    };
    let counted = words::COUNT.fill(ui::language(ui), &[&count]);
    let verdict = say(ui, verdict);
    let small = TextStyle::Small.resolve(ui.style());
    let body = TextStyle::Body.resolve(ui.style());
    let left = card.left_center();
    painter.text(left + COUNT_BOTTOM_LEFT, Align2::LEFT_BOTTOM, &counted, small, theme::MUTED);
    painter.text(left + VERDICT_TOP_LEFT, Align2::LEFT_TOP, verdict, body, color(palette::CURSOR));
    ui::record(ui, "cave.card", card, format_args!("{counted}: {verdict}"));
}

/// Nine tiles: `cell`, with a frame, and its neighbours.
fn neighborhood(painter: &Painter, center: Pos2, model: &Model, cell: Cell) {
    const PITCH: f32 = 13.0;
    const TILE: Vec2 = Vec2::splat(11.5);
    const CORNER_RADIUS: f32 = 2.0;
    const FRAME_WIDTH: f32 = 2.0;
    const WALL_DARKNESS: f32 = 0.55;
    let wall = color(palette::ROCK_RIM).lerp_to_gamma(color(palette::ROCK), WALL_DARKNESS);
    let frame = Stroke::new(FRAME_WIDTH, color(palette::CURSOR));
    for near in cell.neighbors().into_iter().chain([cell]) {
        let offset = vec2((near.x - cell.x) as f32, (near.y - cell.y) as f32) * PITCH;
        let tile = Rect::from_center_size(center + offset, TILE);
        let fill = if model.is_wall(near) { wall } else { color(palette::SAND_CENTER) };
        let edge = if near == cell { frame } else { Stroke::NONE };
        painter.rect(tile, CORNER_RADIUS, fill, edge, StrokeKind::Middle);
    }
}
