//! Draws the Sight scene, a visibility demo: the light, the rays, and the gems, walls, lamps and
//! guard. Its map is a courtyard or a cave. Sizes are in the courtyard's units, and are scaled to look
//! the same in the cave. Blocks are movable obstacles, and fences are walls or doors that the user
//! drew.

use cavelight_core::{Grid, Segment};
use egui::{Color32, CursorIcon, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2};

use super::editor::{Drag, Tool};
use super::guard;
use super::lamp::Lamp;
use super::map::{BORDER, Map};
use super::model::Model;
use super::world::{Thing, World};
use crate::art::{Gpu, Light, Transform, color, palette, sprites};
use crate::ui;

/// A size in the courtyard's units, with a minimum in UI points.
#[derive(Clone, Copy)]
struct Size {
    units: f32,
    min_points: f32,
}

impl Size {
    fn points(self, scale: f32) -> f32 {
        (self.units * scale).max(self.min_points)
    }
}

const RAY_WIDTH: Size = Size { units: 0.3, min_points: 0.6 };
const HIT_RADIUS: Size = Size { units: 0.8, min_points: 1.0 };
const LAMP_RADIUS: Size = Size { units: 1.44, min_points: 1.4 };
const GUARD_RADIUS: Size = Size { units: guard::RADIUS as f32, min_points: 5.5 };
const BORDER_EDGE_WIDTH: Size = Size { units: 0.6, min_points: 1.2 };
const FENCE_WIDTH: Size = Size { units: 1.1, min_points: 2.0 };

// In the courtyard's units.
const LIGHT_REACH: f64 = 190.0;
const TILE: f32 = 12.0;
const BRICK: f32 = 8.0;
const BORDER_WIDTH: f32 = 2.4;
const GEM_RADIUS: f32 = 4.2;

// In the cave the guard's light is shorter, and all is smaller, so that the lamps show.
const CAVE_LIGHT_REACH: f64 = 22.0;
const CAVE_TILE: f32 = 2.0;
const CAVE_SHRINK: f32 = 0.55;

/// More rays than this would be a red smear, and only some are drawn.
const MAX_RAYS_DRAWN: usize = 1500;
/// The ray method casts three at each corner, so its rays are fainter.
const RAY_OPACITY: f32 = 0.22;
const EXACT_RAY_OPACITY: f32 = 0.6;

pub fn board(ui: &Ui, gpu: &mut Gpu, transform: Transform, model: &Model) {
    let World { map, guard, lamps, .. } = &model.world;
    let painter = ui.painter();
    let shrink = if map.is_cave() { CAVE_SHRINK } else { 1.0 };
    // UI points per courtyard unit.
    let scale = transform.scale * map.unit() as f32 * shrink;
    let pointed = model.editor.held().or(model.editor.hovered);
    let eye = transform.to_screen(guard.position);
    let hits = ray_ends(transform, model);

    lights(ui.max_rect(), gpu, transform, model);
    let opacity = if model.settings.exact { EXACT_RAY_OPACITY } else { RAY_OPACITY };
    let ray = Stroke::new(RAY_WIDTH.points(scale), color(palette::GUARD).gamma_multiply(opacity));
    for &hit in &hits {
        painter.line_segment([eye, hit], ray);
    }
    gems(ui, transform, scale, model);

    match map.scene.grid() {
        Some(grid) => rock(ui, transform, map, grid),
        None => border(ui, transform, scale),
    }
    blocks(ui, transform, scale, map, pointed);
    fences(ui, transform, scale, model);

    for hit in hits {
        painter.circle_filled(hit, HIT_RADIUS.points(scale), color(palette::GUARD));
    }
    for lamp in lamps {
        sprites::lamp(
            painter,
            transform.to_screen(lamp.position),
            LAMP_RADIUS.points(scale),
            hue(lamp),
        );
    }
    sprites::guard(painter, eye, GUARD_RADIUS.points(scale), guard.heading as f32);
    let body = Rect::from_center_size(eye, Vec2::splat(2.0 * GUARD_RADIUS.units * scale));
    ui::record(ui, "sight.guard", body, "");

    if ui.rect_contains_pointer(ui.max_rect()) {
        ui.ctx().set_cursor_icon(match (model.editor.tool, pointed) {
            (Tool::Move, None) => CursorIcon::Default,
            (Tool::Move, Some(Thing::Fence(_))) => CursorIcon::PointingHand,
            (Tool::Move, Some(_)) => CursorIcon::Move,
            _ => CursorIcon::Crosshair,
        });
    }
}

/// Where the rays that are drawn end.
fn ray_ends(transform: Transform, model: &Model) -> Vec<Pos2> {
    if !model.settings.rays {
        return Vec::new();
    }
    let corners = model.polygon();
    let stride = corners.len() / MAX_RAYS_DRAWN + 1;
    corners.iter().step_by(stride).map(|&corner| transform.to_screen(corner)).collect()
}

fn hue(lamp: &Lamp) -> Color32 {
    color(palette::LAMPS[lamp.hue % palette::LAMPS.len()])
}

fn lights(rect: Rect, gpu: &mut Gpu, transform: Transform, model: &Model) {
    let is_cave = model.world.map.is_cave();
    let source = model.world.guard.position;
    let reach = if is_cave { CAVE_LIGHT_REACH } else { LIGHT_REACH };
    let guard_light = Light { source, reach, color: None };
    let by_guard =
        Segment::ring(model.polygon()).map(|side| (guard_light, [source, side.a, side.b]));

    let by_lamps = model.world.lamps.iter().flat_map(|lamp| {
        let color = hue(lamp).gamma_multiply(1.0 / lamp.views.len() as f32);
        let light = Light { source: lamp.position, reach: lamp.range, color: Some(color) };
        lamp.views.iter().flat_map(|view| view.triangles()).map(move |triangle| (light, triangle))
    });
    gpu.backdrop(rect, color(palette::NIGHT));
    gpu.light(rect, transform, if is_cave { CAVE_TILE } else { TILE }, by_lamps.chain(by_guard));
}

fn gems(ui: &Ui, transform: Transform, scale: f32, model: &Model) {
    let time = ui.input(|input| input.time) as f32;
    for (index, (&gem, &is_seen)) in model.world.map.gems().iter().zip(&model.gems_seen).enumerate()
    {
        let lit = ui.ctx().animate_bool(ui.id().with(index), is_seen);
        let own_time = time + index as f32; // So that they glint out of step.
        sprites::gem(ui.painter(), transform.to_screen(gem), GEM_RADIUS * scale, lit, own_time);
    }
}

fn rock(ui: &Ui, transform: Transform, map: &Map, grid: &Grid) {
    let runs = (0..grid.height()).flat_map(|y| {
        grid.runs(y).map(move |run| {
            transform.rect(cavelight_core::Rect::new(
                run.start.into(),
                y.into(),
                run.len() as f64,
                1.0,
            ))
        })
    });
    let is_fence = |id| map.fences.iter().any(|fence| fence.id == id);
    let sides = map.scene.walls().filter(|&(id, _)| !is_fence(id));
    sprites::rock(ui.painter(), runs, sides.map(|(_, side)| transform.rect(side.bounds())));
}

fn border(ui: &Ui, transform: Transform, scale: f32) {
    let wall = Stroke::new(BORDER_WIDTH * scale, color(palette::WALL));
    let edge = Stroke::new(BORDER_EDGE_WIDTH.points(scale), color(palette::WALL_EDGE));
    for stroke in [wall, edge] {
        ui.painter().rect_stroke(transform.rect(BORDER), 0.0, stroke, StrokeKind::Outside);
    }
}

fn blocks(ui: &Ui, transform: Transform, scale: f32, map: &Map, pointed: Option<Thing>) {
    for (index, block) in map.blocks.iter().enumerate() {
        let parts: Vec<_> = block.parts.iter().map(|&part| transform.rect(part)).collect();
        let outline = block.outline.iter().map(|&corner| transform.to_screen(corner)).collect();
        let is_pointed = pointed == Some(Thing::Block(index));
        sprites::wall(ui.painter(), &parts, outline, BRICK * scale, is_pointed);
        ui::record(ui, &format!("sight.block.{index}"), parts[0], "");
    }
}

/// The walls and doors that the user has drawn, and the one being drawn.
fn fences(ui: &Ui, transform: Transform, scale: f32, model: &Model) {
    let map = &model.world.map;
    let painter = ui.painter();
    let width = FENCE_WIDTH.points(scale);
    let ends = |wall: Segment| [transform.to_screen(wall.a), transform.to_screen(wall.b)];
    for fence in &map.fences {
        if fence.is_door {
            sprites::door(painter, ends(fence.segment), width, map.scene.is_open(fence.id));
        } else {
            sprites::fence(painter, ends(fence.segment), width, color(palette::WALL_EDGE));
        }
    }
    if let Some(Drag::Drawing(wall)) = model.editor.drag {
        sprites::fence(painter, ends(wall), width, color(palette::CURSOR));
    }
}
