//! Draws the Life scene's cells, with the fade from the previous generation, an optional preview of
//! the next, the ghost (a pattern being placed) and the selection. When zoomed far out, cells are
//! merged into squares of 2^zoom cells on a side.

use cavelight_core::{Bounds, Grid, Point};
use egui::{CursorIcon, Rect, Ui};

use super::camera::{ASPECT, Camera};
use super::editor::Tool;
use super::model::Model;
use crate::art::{Gpu, LifeLook, Transform, sprites, theme};
use crate::ui;

/// The most squares across the view, which bounds the work of a frame.
const MAX_SQUARES: f32 = 1200.0;
/// The maximum `zoom`.
const MAX_ZOOM: f64 = 62.0;
/// Each edge of the view may cut through a square.
const PARTIAL_SQUARES: u32 = 2;

/// `transform` runs from 0 to 1 across the view.
pub fn board(ui: &Ui, gpu: &mut Gpu, transform: Transform, model: &Model) {
    let Model { world, editor, .. } = model;
    let view = ui.max_rect();
    cells(ui, gpu, transform, model);
    if let Some(selection) = editor.selection {
        let area = editor.ghost.as_ref().map_or(selection, |ghost| ghost.shifted(selection));
        let rect = on_screen(area, world.camera, transform).intersect(view.expand(theme::GAP));
        sprites::selection(ui.painter(), rect);
    }
    if let Some(ghost) = &editor.ghost
        && ghost.entry.is_some()
        && let Ok(cells) = ghost.pattern.to_grid()
    {
        ui::record(ui, "life.ghost", view, cells);
    }
    if ui.rect_contains_pointer(view) {
        ui.ctx().set_cursor_icon(match editor.effective_tool(world) {
            Tool::Pan => CursorIcon::Move,
            Tool::Draw | Tool::Select => CursorIcon::Crosshair,
        });
    }
}

fn on_screen(area: Bounds, camera: Camera, transform: Transform) -> Rect {
    let right = area.x.saturating_add_unsigned(area.width);
    let bottom = area.y.saturating_add_unsigned(area.height);
    let corner = |cell| transform.to_screen(camera.corner(cell, 0));
    Rect::from_min_max(corner((area.x, area.y)), corner((right, bottom)))
}

fn cells(ui: &Ui, gpu: &mut Gpu, transform: Transform, model: &Model) {
    let Model { world, editor, .. } = model;
    let camera = world.camera;
    let view = ui.max_rect();
    let rect =
        world.board().map_or(view, |board| on_screen(board, camera, transform).intersect(view));
    if !rect.is_positive() {
        return;
    }

    // Cells smaller than a pixel are merged into squares of 2^zoom, so that none falls between two.
    let pixels = (view.width() * ui.pixels_per_point()).min(MAX_SQUARES);
    let zoom = (camera.width / f64::from(pixels)).log2().ceil().clamp(0.0, MAX_ZOOM) as u32;
    let squares_across = camera.width / f64::from(zoom).exp2();
    let width = squares_across as u32 + PARTIAL_SQUARES;
    let height = (squares_across / ASPECT) as u32 + PARTIAL_SQUARES;
    let Ok(blank) = Grid::new(width, height) else { return };
    let layer = |fill: &dyn Fn(&mut Grid)| {
        let mut grid = blank.clone();
        fill(&mut grid);
        grid
    };

    let (x, y) = camera.square_at(Point::default(), zoom);
    let now = layer(&|grid| world.universe.window(x, y, zoom, grid));
    let before = world.before.as_ref().map(|before| layer(&|grid| before.window(x, y, zoom, grid)));
    let next = world.next.as_ref().map(|next| layer(&|grid| next.window(x, y, zoom, grid)));
    let ghost = editor.ghost.as_ref().map(|ghost| {
        let (dx, dy) = ghost.shift;
        let (left, top) = (x.saturating_sub(dx >> zoom), y.saturating_sub(dy >> zoom));
        layer(&|grid| ghost.pattern.window(left, top, zoom, grid))
    });
    let look = LifeLook {
        before: before.as_ref().unwrap_or(&now),
        now: &now,
        next: next.as_ref(),
        ghost: ghost.as_ref(),
        fade: if before.is_some() { world.fade() } else { 1.0 },
    };
    gpu.life(rect, transform.within(camera.corner((x, y), zoom), 1.0 / squares_across), &look);
}
