//! The library's shelves, with a preview of each pattern.

use cavelight_core::{Grid, NamedPattern};
use egui::{Align, Button, Color32, Rect, Ui, UiBuilder, Vec2, vec2};

use super::boards::cells_of;
use super::words;
use crate::art::theme::{self, GAP};
use crate::art::{color, palette};
use crate::ui::{self, widgets};

const LEAST_TILE: Vec2 = vec2(88.0, 90.0);
const PREVIEW_HEIGHT: f32 = 44.0;
const LARGEST_CELL: f32 = 8.0;
const NAME_SIZE: f32 = 12.0;

pub struct Library(Vec<(&'static NamedPattern, Grid)>);

impl Library {
    pub fn new() -> Self {
        Self(NamedPattern::all().iter().map(|entry| (entry, cells_of(entry))).collect())
    }

    /// Returns the pattern that was picked.
    pub fn show(
        &self,
        ui: &mut Ui,
        chosen: Option<&NamedPattern>,
    ) -> Option<&'static NamedPattern> {
        let columns = ((ui.available_width() + GAP) / (LEAST_TILE.x + GAP)).max(1.0).floor();
        let size = vec2((ui.available_width() + GAP) / columns - GAP, LEAST_TILE.y);
        let shelf_of = |entry: &NamedPattern| words::shelf(entry.behavior());
        let mut picked = None;
        for shelf in self.0.chunk_by(|a, b| shelf_of(a.0) == shelf_of(b.0)) {
            widgets::heading(ui, ui::say(ui, shelf_of(shelf[0].0)));
            for row in shelf.chunks(columns as usize) {
                let (_, area) = ui.allocate_space(vec2(ui.available_width(), size.y));
                for (column, (entry, cells)) in row.iter().enumerate() {
                    let rect = Rect::from_min_size(
                        area.min + Vec2::X * (size.x + GAP) * column as f32,
                        size,
                    );
                    if tile(ui, rect, entry, cells, chosen == Some(entry)) {
                        picked = Some(*entry);
                    }
                }
            }
        }
        picked
    }
}

fn tile(ui: &mut Ui, rect: Rect, entry: &NamedPattern, cells: &Grid, chosen: bool) -> bool {
    let name = words::name(entry, ui::language(ui));
    ui::record(ui, &format!("life.pattern.{}", entry.name()), rect, name);
    if !ui.is_rect_visible(rect) {
        return false;
    }
    let mut child = ui.new_child(UiBuilder::new().id_salt(entry.name()).max_rect(rect));
    child.visuals_mut().widgets.inactive.weak_bg_fill = theme::WELL;
    let response = child.add_sized(rect.size(), Button::new("").selected(chosen));
    let (ink, text): (Color32, _) = if chosen {
        (theme::ON_ACCENT, theme::ON_ACCENT)
    } else {
        (color(palette::CRYSTAL), theme::TEXT)
    };

    let preview = rect.shrink(GAP + 2.0).with_max_y(rect.top() + GAP + 2.0 + PREVIEW_HEIGHT);
    let extent = vec2(cells.width() as f32, cells.height() as f32);
    let pixel = 1.0 / ui.pixels_per_point();
    let cell =
        ((preview.size() / extent).min_elem().min(LARGEST_CELL) / pixel).floor().max(1.0) * pixel;
    let gap = if cell >= 4.0 * pixel { pixel } else { 0.0 };
    for live in cells.iter_set() {
        let corner = preview.center() + (vec2(live.x as f32, live.y as f32) - extent / 2.0) * cell;
        ui.painter().rect_filled(Rect::from_min_size(corner, Vec2::splat(cell - gap)), 0.0, ink);
    }

    let mut job = egui::text::LayoutJob::simple(
        name.into(),
        egui::FontId::proportional(NAME_SIZE),
        text,
        rect.width(),
    );
    job.halign = Align::Center;
    job.sections[0].format.line_height = Some(NAME_SIZE + 2.0);
    let label = ui.painter().layout_job(job);
    let middle = (preview.bottom() + rect.bottom()) / 2.0 - 2.0;
    ui.painter().galley(egui::pos2(rect.center().x, middle - label.size().y / 2.0), label, text);
    response.clicked()
}
