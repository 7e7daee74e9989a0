use cavelight_core::{Bounds, Grid, Point};
use egui::{CursorIcon, Rect, Ui};

use super::camera::ASPECT;
use super::model::Model;
use super::tools::Tool;
use super::words;
use crate::art::{Gpu, LifeLook, sprites, theme};
use crate::ui::{self, Lens, widgets};

/// The most squares across the view, which bounds the work of a frame.
const MOST_SQUARES: f32 = 1200.0;

/// `lens` runs from 0 to 1 across the view.
pub fn board(ui: &Ui, gpu: &mut Gpu, lens: Lens, model: &Model) {
    let (rect, camera) = (ui.max_rect(), model.camera);
    // Cells smaller than a pixel are merged, so that none falls between two pixels.
    let pixels = (rect.width() * ui.pixels_per_point()).min(MOST_SQUARES);
    let zoom = (camera.width / f64::from(pixels)).log2().ceil().clamp(0.0, 62.0) as u32;
    let across = camera.width / f64::from(zoom).exp2();
    let (x, y) = camera.square_at(Point::default(), zoom);
    let Ok(blank) = Grid::new(across as u32 + 2, (across / ASPECT) as u32 + 2) else { return };
    let layer = |draw: &dyn Fn(&mut Grid)| {
        let mut grid = blank.clone();
        draw(&mut grid);
        grid
    };

    let now = layer(&|grid| model.universe.window(x, y, zoom, grid));
    let before = model.before.as_ref().map(|before| layer(&|grid| before.window(x, y, zoom, grid)));
    let next = model.next.as_ref().map(|next| layer(&|grid| next.window(x, y, zoom, grid)));
    let ghost = model.ghost.as_ref().map(|ghost| {
        let (dx, dy) = ghost.shift;
        layer(&|grid| {
            ghost.pattern.window(
                x.saturating_sub(dx >> zoom),
                y.saturating_sub(dy >> zoom),
                zoom,
                grid,
            );
        })
    });
    let fade = if before.is_some() { model.fade() } else { 1.0 };
    let look = LifeLook {
        before: before.as_ref().unwrap_or(&now),
        now: &now,
        next: next.as_ref(),
        ghost: ghost.as_ref(),
        fade,
    };

    let on_screen = |area: Bounds| {
        let far = (
            area.x.saturating_add_unsigned(area.width),
            area.y.saturating_add_unsigned(area.height),
        );
        let [min, max] = [(area.x, area.y), far].map(|cell| lens.to_screen(camera.corner(cell, 0)));
        Rect::from_min_max(min, max).intersect(rect.expand(theme::GAP))
    };
    let surface =
        model.universe.topology().bounds().map_or(rect, |board| on_screen(board).intersect(rect));
    if surface.is_positive() {
        gpu.life(surface, lens.within(camera.corner((x, y), zoom), 1.0 / across), &look);
    }
    if let Some(area) = model.selection {
        let (dx, dy) = model.ghost.as_ref().map_or((0, 0), |ghost| ghost.shift);
        sprites::selection(
            ui.painter(),
            on_screen(Bounds {
                x: area.x.saturating_add(dx),
                y: area.y.saturating_add(dy),
                ..area
            }),
        );
    }
    if let Some(cells) =
        model.ghost.as_ref().and_then(|ghost| ghost.entry.and(ghost.pattern.to_grid().ok()))
    {
        ui::record(ui, "life.ghost", rect, cells);
    }
    if ui.rect_contains_pointer(rect) {
        ui.ctx().set_cursor_icon(if model.tool_in_hand() == Tool::Pan {
            CursorIcon::Move
        } else {
            CursorIcon::Crosshair
        });
    }
}

pub fn status(ui: &mut Ui, model: &Model) {
    let (language, universe) = (ui::language(ui), &model.universe);
    if let Some(entry) = model.ghost.as_ref().map(|ghost| ghost.entry) {
        let credit =
            entry.and_then(|entry| entry.credit()).filter(|_| ui.available_width() > 400.0);
        let detail =
            [words::PLACE.say(language)].into_iter().chain(credit).collect::<Vec<_>>().join(" · ");
        return widgets::headline(
            ui,
            entry.map_or(words::PASTE.say(language), |entry| words::name(entry, language)),
            &detail,
        );
    }
    let counts = words::COUNTS.fill(
        language,
        &[&words::count(universe.generation().into()), &words::count(model.population)],
    );
    let detail = match universe.topology().bounds() {
        _ if model.next.is_some() => words::LEGEND.say(language).into(),
        Some(board) => {
            words::BOARD.fill(language, &[&universe.rule(), &board.width, &board.height])
        }
        None => words::ON_THE_PLANE
            .fill(language, &[&universe.rule(), &words::count(model.camera.width as u128)]),
    };
    widgets::headline(ui, &counts, &detail);
}
