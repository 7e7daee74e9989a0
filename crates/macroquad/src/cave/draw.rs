use cavelight_core::{CaveStage, Cell, Point};
use egui::{Align2, Rect, Stroke, StrokeKind, TextStyle, Ui, Vec2, vec2};

use super::model::{Model, Verdict};
use super::words;
use crate::art::{CaveLook, Gpu, color, palette, sprites, theme};
use crate::ui::{self, Lens, say, widgets};

/// Pocket pulses a second.
const PULSE_RATE: f64 = 3.0;
/// Seconds for one crystal to grow, and between one starting and the next.
const GROW_TIME: f32 = 0.35;
const GROW_DELAY: f32 = 0.04;
/// Seconds for the cursor to glide to a new cell.
const GLIDE_TIME: f32 = 0.08;

pub fn board(ui: &Ui, gpu: &mut Gpu, lens: Lens, model: &Model) {
    let (rect, painter, frame) = (ui.max_rect(), ui.painter(), model.shown());
    let fade = egui::emath::easing::cubic_in_out(model.fade as f32);
    let (pockets, pulse) = match &frame.pockets {
        Some(pockets) => (
            Some(pockets),
            fade * (0.75 - 0.25 * (model.age * PULSE_RATE * std::f64::consts::TAU).cos() as f32),
        ),
        None => (model.before.pockets.as_ref(), 1.0 - fade),
    };
    let look = CaveLook {
        before: &model.before.walls,
        now: &frame.walls,
        pockets,
        noise: &model.frames[0].walls,
        fade,
        smooth: ui.ctx().animate_bool(ui.id().with("smooth"), model.settings.smooth),
        wipe: if model.settings.compare { model.wipe as f32 } else { -1.0 },
        pulse,
    };
    gpu.cave(rect, lens, &look);

    let wipe = lens.to_screen(Point::new(look.wipe.into(), 0.0)).x;
    if frame.stage == CaveStage::Done {
        let (after, time) =
            (painter.with_clip_rect(rect.with_min_x(wipe)), ui.input(|input| input.time) as f32);
        for (order, &crystal) in model.crystals.iter().enumerate() {
            let growth =
                ((model.age as f32 - GROW_DELAY * order as f32) / GROW_TIME).clamp(0.0, 1.0);
            if growth > 0.05 {
                let scale = lens.scale * egui::emath::easing::back_out(growth);
                sprites::crystal(&after, crystal, lens.to_screen(crystal.root()), scale, time);
            }
        }
    }
    if model.settings.compare {
        sprites::wipe(painter, rect, wipe, [say(ui, words::BEFORE), say(ui, words::AFTER)]);
        ui::record(ui, "cave.wipe", rect, model.wipe.round());
    }
    if let Some(cell) = model.cursor() {
        let glide = |axis: &str, to: f64| {
            f64::from(ui.ctx().animate_value_with_time(ui.id().with(axis), to as f32, GLIDE_TIME))
        };
        let center = Point::new(glide("x", cell.center().x), glide("y", cell.center().y));
        let frame = Rect::from_center_size(lens.to_screen(center), Vec2::splat(3.0 * lens.scale));
        sprites::cursor(painter, frame);
        ui::record(ui, "cave.cursor", frame, format_args!("{},{}", cell.x, cell.y));
    }
}

pub fn status(ui: &mut Ui, model: &Model) {
    if let Some(cell) = model.cursor() {
        verdict_card(ui, model, cell);
    }
    let (language, frame, settings) = (ui::language(ui), model.shown(), &model.settings);
    if model.is_finished() && model.error.is_some() {
        return widgets::headline(ui, say(ui, words::NO_FLOOR), say(ui, words::NO_FLOOR_ADVICE));
    }
    let stage = match frame.stage {
        CaveStage::Noise => words::NOISE.fill(language, &[&(settings.fill * 100.0).round()]),
        CaveStage::Smoothed(step) => words::SMOOTHED.fill(language, &[&step, &settings.steps]),
        CaveStage::Pockets => words::POCKETS.say(language).into(),
        _ => words::DONE.say(language).into(),
    };
    let cells = f64::from(frame.walls.width()) * f64::from(frame.walls.height());
    let floor = (100.0 - 100.0 * frame.walls.count() as f64 / cells).round();
    widgets::headline(
        ui,
        &stage,
        &words::DETAIL.fill(language, &[&(model.index + 1), &model.frames.len(), &floor]),
    );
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
    let verdict = match Verdict::of(count) {
        Verdict::Wall => words::WALL,
        Verdict::Floor => words::FLOOR,
        Verdict::Unchanged => words::UNCHANGED,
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
