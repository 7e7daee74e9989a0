use egui::{Rect, Stroke, StrokeKind, Ui, Vec2};

use super::model::{Model, Thing};
use super::yard::{BORDER, GEMS};
use super::{guard, words};
use crate::art::{Gpu, Light, color, palette, sprites};
use crate::ui::{self, Lens, widgets};

// In the world's units.
const LIGHT_REACH: f64 = 190.0;
const TILE: f32 = 12.0;
const BRICK: f32 = 8.0;
const BORDER_WIDTH: f32 = 2.4;
const GEM_RADIUS: f32 = 4.2;
const HIT_RADIUS: f32 = 0.8;

pub fn board(ui: &Ui, gpu: &mut Gpu, lens: Lens, model: &Model) {
    let (rect, painter) = (ui.max_rect(), ui.painter());
    let light = Light { source: model.guard.position, reach: LIGHT_REACH };
    gpu.backdrop(rect, color(palette::NIGHT));
    gpu.light(rect, lens, TILE, model.view.triangles().map(|triangle| (light, triangle)));

    let eye = lens.to_screen(model.guard.position);
    let rays = if model.settings.rays { model.view.rays() } else { &[] };
    for ray in rays {
        painter.line_segment(
            [eye, lens.to_screen(ray.hit)],
            Stroke::new((lens.scale * 0.3).max(0.6), color(palette::GUARD).gamma_multiply(0.22)),
        );
    }

    let time = ui.input(|input| input.time) as f32;
    for (index, (gem, seen)) in GEMS.into_iter().zip(model.gems_seen).enumerate() {
        let lit = ui.ctx().animate_bool(ui.id().with(index), seen);
        sprites::gem(
            painter,
            lens.to_screen(gem),
            GEM_RADIUS * lens.scale,
            lit,
            time + index as f32,
        );
    }

    let pointed = model.held.map(|(thing, _)| thing).or(model.hovered);
    let border = lens.rect(BORDER);
    painter.rect_stroke(
        border,
        0.0,
        Stroke::new(BORDER_WIDTH * lens.scale, color(palette::WALL)),
        StrokeKind::Outside,
    );
    painter.rect_stroke(
        border,
        0.0,
        Stroke::new((lens.scale * 0.6).max(1.2), color(palette::WALL_EDGE)),
        StrokeKind::Outside,
    );
    for (index, block) in model.yard.blocks.iter().enumerate() {
        let parts: Vec<_> = block.parts.iter().map(|&part| lens.rect(part)).collect();
        let outline = block.outline.iter().map(|&corner| lens.to_screen(corner)).collect();
        sprites::wall(
            painter,
            &parts,
            outline,
            BRICK * lens.scale,
            pointed == Some(Thing::Block(index)),
        );
        ui::record(ui, &format!("sight.block.{index}"), parts[0], "");
    }

    for ray in rays {
        painter.circle_filled(
            lens.to_screen(ray.hit),
            (HIT_RADIUS * lens.scale).max(1.5),
            color(palette::GUARD),
        );
    }
    let radius = guard::RADIUS as f32 * lens.scale;
    sprites::guard(painter, eye, radius.max(6.0), model.guard.heading as f32);
    ui::record(ui, "sight.guard", Rect::from_center_size(eye, Vec2::splat(2.0 * radius)), "");
    if pointed.is_some() {
        ui.ctx().set_cursor_icon(egui::CursorIcon::Move);
    }
}

pub fn status(ui: &mut Ui, model: &Model) {
    let language = ui::language(ui);
    let main = if model.settings.shadows { words::RAY_COUNT } else { words::NO_SHADOWS };
    let seen = model.gems_seen.iter().filter(|&&seen| seen).count();
    let lit = (100.0 * model.view.area() / (BORDER.width() * BORDER.height())).round();
    let detail = words::DETAIL.fill(language, &[&seen, &GEMS.len(), &lit]);
    widgets::headline(ui, &main.fill(language, &[&model.view.rays().len()]), &detail);
}
