//! The Life panel's pattern library: a button for each pattern, with a preview, under the heading of
//! its kind. Sizes are in points.

use cavelight_core::{Grid, NamedPattern};
use egui::{Align, Button, Color32, Rect, Ui, UiBuilder, Vec2, vec2};

use super::boards::cells_of;
use super::words;
use crate::art::theme::{self, GAP};
use crate::art::{color, palette};
use crate::ui::{self, widgets};

const MIN_TILE: Vec2 = vec2(88.0, 90.0);
const PREVIEW_MARGIN: f32 = GAP + 2.0;
const PREVIEW_HEIGHT: f32 = 44.0;
const MAX_CELL: f32 = 8.0;
/// Cells of at least this many pixels have a pixel between them.
const PIXELS_FOR_GAP: f32 = 4.0;
const NAME_SIZE: f32 = 12.0;
const NAME_LINE_HEIGHT: f32 = 14.0;
const NAME_RISE: f32 = 2.0;

struct Tile {
    entry: &'static NamedPattern,
    cells: Grid,
}

pub struct Library {
    tiles: Vec<Tile>,
}

impl Library {
    pub fn new() -> Self {
        let tiles = NamedPattern::all().iter().map(|entry| Tile { entry, cells: cells_of(entry) });
        Self { tiles: tiles.collect() }
    }

    /// Returns the pattern that was picked.
    pub fn show(
        &self,
        ui: &mut Ui,
        chosen: Option<&NamedPattern>,
    ) -> Option<&'static NamedPattern> {
        let columns = ((ui.available_width() + GAP) / (MIN_TILE.x + GAP)).max(1.0).floor();
        let size = vec2((ui.available_width() + GAP) / columns - GAP, MIN_TILE.y);
        let heading_of = |tile: &Tile| words::kind_heading(tile.entry.behavior());
        let mut picked = None;
        for group in self.tiles.chunk_by(|a, b| heading_of(a) == heading_of(b)) {
            widgets::heading(ui, ui::say(ui, heading_of(&group[0])));
            for row in group.chunks(columns as usize) {
                let (_, area) = ui.allocate_space(vec2(ui.available_width(), size.y));
                for (column, tile) in row.iter().enumerate() {
                    let corner = area.min + Vec2::X * (size.x + GAP) * column as f32;
                    if tile.show(ui, Rect::from_min_size(corner, size), chosen == Some(tile.entry))
                    {
                        picked = Some(tile.entry);
                    }
                }
            }
        }
        picked
    }
}

impl Tile {
    /// Returns whether it was pressed.
    fn show(&self, ui: &mut Ui, rect: Rect, is_chosen: bool) -> bool {
        let name = words::name(self.entry, ui::language(ui));
        ui::record(ui, &format!("life.pattern.{}", self.entry.name()), rect, name);
        if !ui.is_rect_visible(rect) {
            return false;
        }
        let mut child = ui.new_child(UiBuilder::new().id_salt(self.entry.name()).max_rect(rect));
        child.visuals_mut().widgets.inactive.weak_bg_fill = theme::WELL;
        let response = child.add_sized(rect.size(), Button::new("").selected(is_chosen));

        let preview =
            rect.shrink(PREVIEW_MARGIN).with_max_y(rect.top() + PREVIEW_MARGIN + PREVIEW_HEIGHT);
        let cell_ink = if is_chosen { theme::ON_ACCENT } else { color(palette::CRYSTAL) };
        draw_preview(ui, preview, &self.cells, cell_ink);
        let name_ink = if is_chosen { theme::ON_ACCENT } else { theme::TEXT };
        draw_name(ui, rect.with_min_y(preview.bottom()), name, name_ink);
        response.clicked()
    }
}

/// Each cell is a whole number of pixels, so that all look alike.
fn draw_preview(ui: &Ui, rect: Rect, cells: &Grid, ink: Color32) {
    let extent = vec2(cells.width() as f32, cells.height() as f32);
    let pixel = 1.0 / ui.pixels_per_point();
    let pixels_per_cell =
        ((rect.size() / extent).min_elem().min(MAX_CELL) / pixel).floor().max(1.0);
    let cell = pixels_per_cell * pixel;
    let gap = if pixels_per_cell >= PIXELS_FOR_GAP { pixel } else { 0.0 };
    for live in cells.iter_set() {
        let corner = rect.center() + (vec2(live.x as f32, live.y as f32) - extent / 2.0) * cell;
        ui.painter().rect_filled(Rect::from_min_size(corner, Vec2::splat(cell - gap)), 0.0, ink);
    }
}

fn draw_name(ui: &Ui, rect: Rect, name: &str, ink: Color32) {
    let font = egui::FontId::proportional(NAME_SIZE);
    let mut job = egui::text::LayoutJob::simple(name.into(), font, ink, rect.width());
    job.halign = Align::Center;
    job.sections[0].format.line_height = Some(NAME_LINE_HEIGHT);
    let label = ui.painter().layout_job(job);
    let top = rect.center() - Vec2::Y * (NAME_RISE + label.size().y / 2.0);
    ui.painter().galley(top, label, ink);
}
