use cavelight_core::{Point, Segment};
use egui::{Color32, Rect, Stroke, StrokeKind, Ui, Vec2};

use super::lamp::Lamp;
use super::model::Model;
use super::tools::{Grip, Thing, Tool};
use super::yard::BORDER;
use super::{guard, words};
use crate::art::{Gpu, Light, color, palette, sprites};
use crate::ui::{self, Lens, widgets};
use crate::words::grouped;

// In the courtyard's units.
const LIGHT_REACH: f64 = 190.0;
const TILE: f32 = 12.0;
const BRICK: f32 = 8.0;
const BORDER_WIDTH: f32 = 2.4;
const FENCE_WIDTH: f32 = 1.1;
const GEM_RADIUS: f32 = 4.2;
const HIT_RADIUS: f32 = 0.8;
const LAMP_RADIUS: f32 = 1.8;

/// In the cave the guard's light is shorter, and all is smaller, so that the lamps show.
const CAVE_LIGHT_REACH: f64 = 22.0;
const CAVE_TILE: f32 = 2.0;
const CAVE_SHRINK: f32 = 0.55;
const LAMP_BRIGHTNESS: f32 = 1.0;
/// More rays than this would be a red smear, and only some are drawn.
const MOST_RAYS_DRAWN: usize = 1500;

pub fn board(ui: &Ui, gpu: &mut Gpu, lens: Lens, model: &Model) {
    let (painter, yard) = (ui.painter(), &model.yard);
    // Points to one of the courtyard's units.
    let scale = lens.scale * yard.unit() as f32 * if yard.is_cave() { CAVE_SHRINK } else { 1.0 };
    lights(ui, gpu, lens, model);

    let eye = lens.to_screen(model.guard.position);
    let corners = if model.settings.rays { model.polygon() } else { &[] };
    let hits =
        corners.iter().step_by(corners.len() / MOST_RAYS_DRAWN + 1).map(|&hit| lens.to_screen(hit));
    let ray = Stroke::new(
        (scale * 0.3).max(0.6),
        color(palette::GUARD).gamma_multiply(if model.settings.exact { 0.6 } else { 0.22 }),
    );
    for hit in hits.clone() {
        painter.line_segment([eye, hit], ray);
    }

    let time = ui.input(|input| input.time) as f32;
    for (index, (&gem, &seen)) in yard.gems().iter().zip(&model.gems_seen).enumerate() {
        let lit = ui.ctx().animate_bool(ui.id().with(index), seen);
        sprites::gem(painter, lens.to_screen(gem), GEM_RADIUS * scale, lit, time + index as f32);
    }
    let pointed =
        if let Some(Grip::Holding(thing, _)) = model.grip { Some(thing) } else { model.hovered };
    walls(ui, lens, scale, model, pointed);

    for hit in hits {
        painter.circle_filled(hit, (HIT_RADIUS * scale).max(1.0), color(palette::GUARD));
    }
    for lamp in &model.lamps {
        sprites::lamp(
            painter,
            lens.to_screen(lamp.position),
            (LAMP_RADIUS * scale * 0.8).max(1.4),
            hue(lamp),
        );
    }
    let radius = guard::RADIUS as f32 * scale;
    sprites::guard(painter, eye, radius.max(5.5), model.guard.heading as f32);
    ui::record(ui, "sight.guard", Rect::from_center_size(eye, Vec2::splat(2.0 * radius)), "");

    if ui.rect_contains_pointer(ui.max_rect()) {
        ui.ctx().set_cursor_icon(match (model.tool, pointed) {
            (Tool::Move, None) => egui::CursorIcon::Default,
            (Tool::Move, Some(Thing::Fence(_))) => egui::CursorIcon::PointingHand,
            (Tool::Move, Some(_)) => egui::CursorIcon::Move,
            _ => egui::CursorIcon::Crosshair,
        });
    }
}

fn hue(lamp: &Lamp) -> Color32 {
    color(palette::LAMPS[lamp.hue % palette::LAMPS.len()])
}

fn lights(ui: &Ui, gpu: &mut Gpu, lens: Lens, model: &Model) {
    let (reach, tile) =
        if model.yard.is_cave() { (CAVE_LIGHT_REACH, CAVE_TILE) } else { (LIGHT_REACH, TILE) };
    let source = model.guard.position;
    let guard = Segment::ring(model.polygon())
        .map(|side| (Light { source, reach, color: None }, [source, side.a, side.b]));
    let lamps = model.lamps.iter().flat_map(|lamp| {
        let color = Some(hue(lamp).gamma_multiply(LAMP_BRIGHTNESS / lamp.views.len() as f32));
        let light = Light { source: lamp.position, reach: lamp.range, color };
        lamp.views
            .iter()
            .flat_map(move |view| view.triangles().map(move |triangle| (light, triangle)))
    });
    gpu.backdrop(ui.max_rect(), color(palette::NIGHT));
    gpu.light(ui.max_rect(), lens, tile, lamps.chain(guard));
}

fn walls(ui: &Ui, lens: Lens, scale: f32, model: &Model, pointed: Option<Thing>) {
    let (painter, yard) = (ui.painter(), &model.yard);
    if let Some(rock) = yard.scene.grid() {
        let cells = |y: u32, run: std::ops::Range<u32>| {
            cavelight_core::Rect::new(run.start.into(), y.into(), run.len() as f64, 1.0)
        };
        let runs =
            (0..rock.height()).flat_map(|y| rock.runs(y).map(move |run| lens.rect(cells(y, run))));
        let sides =
            yard.scene.walls().filter(|&(id, _)| yard.fences.iter().all(|fence| fence.id != id));
        sprites::rock(painter, runs, sides.map(|(_, side)| lens.rect(side.bounds())));
    } else {
        for (width, paint) in
            [(BORDER_WIDTH * scale, palette::WALL), ((scale * 0.6).max(1.2), palette::WALL_EDGE)]
        {
            painter.rect_stroke(
                lens.rect(BORDER),
                0.0,
                Stroke::new(width, color(paint)),
                StrokeKind::Outside,
            );
        }
    }
    for (index, block) in yard.blocks.iter().enumerate() {
        let parts: Vec<_> = block.parts.iter().map(|&part| lens.rect(part)).collect();
        let outline = block.outline.iter().map(|&corner| lens.to_screen(corner)).collect();
        sprites::wall(
            painter,
            &parts,
            outline,
            BRICK * scale,
            pointed == Some(Thing::Block(index)),
        );
        ui::record(ui, &format!("sight.block.{index}"), parts[0], "");
    }
    let (ends, width) = (
        |wall: Segment| [wall.a, wall.b].map(|end: Point| lens.to_screen(end)),
        (FENCE_WIDTH * scale).max(2.0),
    );
    for fence in &yard.fences {
        if fence.is_door {
            sprites::door(painter, ends(fence.segment), width, yard.scene.is_open(fence.id));
        } else {
            sprites::fence(painter, ends(fence.segment), width, color(palette::WALL_EDGE));
        }
    }
    if let Some(Grip::Drawing(wall)) = model.grip {
        sprites::fence(painter, ends(wall), width, color(palette::CURSOR));
    }
}

pub fn status(ui: &mut Ui, model: &Model) {
    let (language, yard) = (ui::language(ui), &model.yard);
    let (main, count) = match (model.settings.shadows, model.settings.exact) {
        (false, _) => (words::NO_SHADOWS, 0),
        (true, true) => (words::CORNER_COUNT, model.polygon().len()),
        (true, false) => (words::RAY_COUNT, model.ray_count()),
    };
    let detail = match model.tool {
        Tool::Wall => words::HOW_TO_WALL.say(language).into(),
        Tool::Door => words::HOW_TO_DOOR.say(language).into(),
        Tool::Lamp => words::HOW_TO_LAMP.say(language).into(),
        Tool::Erase => words::HOW_TO_ERASE.say(language).into(),
        Tool::Move if yard.is_cave() => {
            let views = 1 + model.lamps.iter().map(|lamp| lamp.views.len()).sum::<usize>();
            words::CAVE_DETAIL.fill(
                language,
                &[&model.lamps.len(), &grouped(yard.scene.walls().count() as u64), &views],
            )
        }
        Tool::Move => {
            let seen = model.gems_seen.iter().filter(|&&seen| seen).count();
            let lit = (100.0 * model.lit_area() / (BORDER.width() * BORDER.height())).round();
            words::DETAIL.fill(language, &[&seen, &yard.gems().len(), &lit])
        }
    };
    widgets::headline(ui, &main.fill(language, &[&grouped(count as u64)]), &detail);
}
