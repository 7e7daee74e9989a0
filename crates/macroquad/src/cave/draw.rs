use cavelight_core::{CaveStage, Point};
use egui::{Color32, Painter, Rect, Shape, Stroke, Ui, Vec2};

use super::model::Model;
use super::words;
use crate::art::{CaveLook, Gpu, color, palette, sprites};
use crate::ui::{self, Lens, say};

/// Pulses a second, of pockets and of what has been dug.
const PULSE_RATE: f64 = 3.0;
/// Seconds for one crystal to grow, and between one starting and the next.
const GROW_TIME: f32 = 0.35;
const GROW_DELAY: f32 = 0.04;
/// Seconds for the cursor to glide to a new cell.
const GLIDE_TIME: f32 = 0.08;
/// With fewer points to a cell, crystals would be specks.
const CRYSTAL_SCALE: f32 = 2.4;

/// The whole cave, or in the endless one the part round the walker.
pub fn lens(rect: Rect, model: &Model) -> Lens {
    let (width, height) =
        (f64::from(model.settings.options.width), f64::from(model.settings.options.height));
    let lens = Lens::across(rect, width);
    model
        .walk
        .as_ref()
        .map_or(lens, |walk| lens.within(Point::new(width, height) / 2.0 - walk.place(), 1.0))
}

pub fn board(ui: &Ui, gpu: &mut Gpu, lens: Lens, model: &Model) {
    let (rect, painter, frame) = (ui.max_rect(), ui.painter(), model.shown());
    let fade = egui::emath::easing::cubic_in_out(model.fade as f32);
    let beat = 0.75 - 0.25 * (model.age * PULSE_RATE * std::f64::consts::TAU).cos() as f32;
    let (marking, pulse) =
        if frame.marked.is_some() { (frame, fade * beat) } else { (&model.before, 1.0 - fade) };
    let is_comparing = model.settings.compare && model.walk.is_none();
    let look = CaveLook {
        revision: model.revision,
        before: &model.before.walls,
        now: &frame.walls,
        marked: marking.marked.as_ref(),
        is_dug: marking.stage != CaveStage::Pockets,
        noise: &model.frames[0].walls,
        tint: model.overlay.tint.as_deref(),
        corner: model.walk.as_ref().map_or((0, 0), |walk| walk.corner),
        fade,
        smooth: ui.ctx().animate_bool(ui.id().with("smooth"), model.settings.smooth),
        wipe: if is_comparing { model.wipe as f32 } else { -1.0 },
        pulse,
    };
    gpu.cave(rect, lens, &look);
    overlays(ui, lens, model);

    let wipe = lens.to_screen(Point::new(look.wipe.into(), 0.0)).x;
    if frame.stage == CaveStage::Done
        && lens.scale >= CRYSTAL_SCALE
        && !model.settings.overlays.is_any()
    {
        let (after, time) =
            (painter.with_clip_rect(rect.with_min_x(wipe)), ui.input(|input| input.time) as f32);
        for (order, &crystal) in model.crystals.iter().enumerate() {
            let growth =
                ((model.age as f32 - GROW_DELAY * (order % 16) as f32) / GROW_TIME).clamp(0.0, 1.0);
            if growth > 0.05 {
                let scale = lens.scale * egui::emath::easing::back_out(growth);
                sprites::crystal(&after, crystal, lens.to_screen(crystal.root()), scale, time);
            }
        }
    }
    if is_comparing {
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

fn overlays(ui: &Ui, lens: Lens, model: &Model) {
    let (painter, overlay, time) =
        (ui.painter(), &model.overlay, ui.input(|input| input.time) as f32);
    let on_screen =
        |points: &[Point]| points.iter().map(|&point| lens.to_screen(point)).collect::<Vec<_>>();
    let line = (lens.scale * 0.14).clamp(0.8, 2.0);
    for (ring, is_hole) in &overlay.outlines {
        let ink = color(if *is_hole { palette::CRYSTAL } else { palette::CURSOR });
        painter.add(Shape::closed_line(on_screen(ring), Stroke::new(line, ink)));
    }
    pins(painter, lens, model);
    if let Some(route) = &overlay.route {
        let size = (lens.scale * 0.95).clamp(6.0, 14.0);
        let points = on_screen(route);
        painter.extend(Shape::dotted_line(&points, Color32::WHITE, size * 0.7, size * 0.14));
        sprites::marker(painter, points[0], size, color(palette::ENTRANCE), false, time);
        sprites::marker(painter, points[points.len() - 1], size, color(palette::EXIT), true, time);
        ui::record(ui, "note.route", ui.max_rect(), route.len() - 1);
    }
    if let Some(walk) = &model.walk {
        let size = (lens.scale * 0.6).max(4.0);
        sprites::marker(
            painter,
            lens.to_screen(walk.place()),
            size,
            color(palette::LIGHT_NEAR),
            false,
            time,
        );
    }
}

fn pins(painter: &Painter, lens: Lens, model: &Model) {
    for pin in model.settings.options.pins.iter().filter(|_| model.walk.is_none()) {
        let ink = color(if pin.wall { palette::WALL_EDGE } else { palette::CURSOR });
        painter.rect_filled(lens.rect(pin.area.into()), 0.0, ink.gamma_multiply(0.28));
    }
}
