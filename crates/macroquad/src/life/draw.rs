use std::borrow::Cow;

use cavelight_core::Grid;
use egui::{Align2, Rect, Ui, vec2};

use super::model::Model;
use super::words;
use crate::art::{Gpu, LifeLook};
use crate::ui::{self, Lens, widgets};
use crate::words::grouped;

/// Where the cells go: all of them, as large as fits.
pub fn frame(ui: &Ui, model: &Model) -> Rect {
    let size = vec2(model.cells().width() as f32, model.cells().height() as f32);
    Align2::CENTER_CENTER
        .align_size_within_rect(size * (ui.max_rect().size() / size).min_elem(), ui.max_rect())
}

pub fn board(ui: &Ui, gpu: &mut Gpu, model: &Model) {
    let (rect, (width, height)) = (frame(ui, model), model.cells().size());
    let ghost = model.ghost.as_ref().and_then(|ghost| {
        let mut layer = Grid::new(width, height).ok()?;
        layer.blit(&ghost.cells, model.ghost_corner(ghost));
        ui::record(ui, "life.ghost", rect, &ghost.cells);
        Some(layer)
    });

    // Cells smaller than a pixel are merged, so that none falls between two pixels.
    let halvings =
        (width as f32 / (rect.width() * ui.pixels_per_point())).log2().ceil().max(0.0) as u32;
    let shrink = |grid| {
        (0..halvings).fold(Cow::Borrowed(grid), |grid: Cow<'_, Grid>, _| {
            grid.halved().map_or(grid, Cow::Owned)
        })
    };
    let fade = if halvings > 0 { 1.0 } else { model.fade() };
    let now = shrink(model.cells());
    let (next, ghost) = (model.next.as_ref().map(shrink), ghost.as_ref().map(shrink));
    let before = if halvings > 0 { &now } else { &model.before };
    let look = LifeLook { before, now: &now, next: next.as_deref(), ghost: ghost.as_deref(), fade };
    gpu.life(rect, Lens::across(rect, f64::from(width) / f64::from(1 << halvings)), &look);
}

pub fn status(ui: &mut Ui, model: &Model) {
    let language = ui::language(ui);
    if let Some(ghost) = &model.ghost {
        let credit = ghost.entry.credit().filter(|_| ui.available_width() > 400.0);
        let detail =
            [words::PLACE.say(language)].into_iter().chain(credit).collect::<Vec<_>>().join(" · ");
        return widgets::headline(ui, words::name(ghost.entry, language), &detail);
    }
    let cells = model.cells();
    let counts =
        words::COUNTS.fill(language, &[&grouped(model.generation), &grouped(cells.count())]);
    let detail = if model.settings.forecast { words::LEGEND } else { words::BOARD };
    widgets::headline(
        ui,
        &counts,
        &detail.fill(language, &[&model.rule(), &cells.width(), &cells.height()]),
    );
}
