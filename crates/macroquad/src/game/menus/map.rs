//! The map of the floor, as far as it has been explored, with what is known to be on it.

use cavelight_core::{Cell, Point};
use cavelight_game::{Game, LootKind};
use egui::{Align2, Key, Mesh, Pos2, Rect, Stroke, Ui, UiBuilder, Vec2, vec2};

use super::Request;
use super::card::{back_button, is_beside};
use crate::art::figures::emblems::Emblem;
use crate::art::figures::loot::KEY_COLORS;
use crate::art::figures::{GOLD, INK};
use crate::art::{FloorColors, shade, theme};
use crate::game::hud::write;
use crate::game::words;
use crate::ui::{self, say};

/// The room above the map and below it, in points.
const HEADER: f32 = 44.0;
const FOOTER: f32 = 60.0;
const MARGIN: f32 = 10.0;
const BACK_WIDTH: f32 = 220.0;
const EMBLEM_SIZE: f32 = 17.0;

pub fn show(ui: &mut Ui, game: &Game) -> Option<Request> {
    let screen = ui.max_rect();
    ui.painter().rect_filled(screen, 0.0, theme::BACKDROP.gamma_multiply(0.95));
    let name = say(ui, words::floor_name(game.floor.theme));
    let title = write(
        ui,
        screen.center_top() + vec2(0.0, HEADER / 2.0),
        Align2::CENTER_CENTER,
        name,
        22.0,
        theme::TEXT,
    );
    ui::record(ui, "headline", title, name);
    let room = screen.with_min_y(screen.top() + HEADER).with_max_y(screen.bottom() - FOOTER);
    draw(ui, room.shrink2(vec2(if is_beside(screen) { MARGIN } else { 0.0 }, 0.0)), game);
    let back = Rect::from_center_size(
        screen.center_bottom() - vec2(0.0, FOOTER / 2.0),
        vec2(BACK_WIDTH, theme::TOUCH),
    );
    back_button(&mut ui.new_child(UiBuilder::new().max_rect(back)), Key::Tab)
}

fn draw(ui: &Ui, room: Rect, Game { floor, thief, .. }: &Game) {
    let size = vec2(floor.walls.width() as f32, floor.walls.height() as f32);
    let scale = (room.size() / size).min_elem();
    let sheet = Rect::from_center_size(room.center(), size * scale);
    let place = |point: Point| -> Pos2 { sheet.min + vec2(point.x as f32, point.y as f32) * scale };
    let ink = FloorColors::of(floor.theme).map;
    let painter = ui.painter();

    let mut open = floor.explored.clone();
    open.and_not(&floor.walls).ok();
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(sheet, shade(ink, 0.08));
    for (cells, color) in [(&floor.explored, ink), (&open, shade(ink, 0.3))] {
        for (y, run) in (0..cells.height()).flat_map(|y| cells.runs(y).map(move |run| (y, run))) {
            let [from, to] = [(run.start, y), (run.end, y + 1)]
                .map(|(x, y)| place(Point::new(x.into(), y.into())));
            mesh.add_colored_rect(Rect::from_min_max(from, to), color);
        }
    }
    painter.add(mesh);

    let is_known = |point: Point| floor.is_explored(Cell::containing(point));
    for (door, color) in floor.doors.iter().zip(KEY_COLORS) {
        if !door.is_open && is_known(door.span.a.lerp(door.span.b, 0.5)) {
            painter.line_segment(
                [place(door.span.a), place(door.span.b)],
                Stroke::new(3.0_f32, color),
            );
        }
    }
    for loot in floor.loot.iter().filter(|loot| loot.is_known) {
        match loot.kind {
            LootKind::Gem => Emblem::Gem(true).paint(painter, place(loot.at), EMBLEM_SIZE),
            LootKind::Key(door) => Emblem::Key(door).paint(painter, place(loot.at), EMBLEM_SIZE),
            LootKind::Crown => Emblem::Crown.paint(painter, place(loot.at), EMBLEM_SIZE),
            LootKind::Gold => drop(painter.circle_filled(place(loot.at), 3.0, GOLD)),
        }
    }
    if is_known(floor.exit) || floor.is_open() {
        Emblem::Stairs.paint(painter, place(floor.exit), EMBLEM_SIZE);
    }
    let me = place(thief.at);
    painter.circle(me, 5.0, theme::TEXT, Stroke::new(2.0_f32, INK));
    let inward = if me.y < sheet.center().y { Vec2::Y } else { -Vec2::Y };
    let label = sheet.shrink(EMBLEM_SIZE).clamp(me + inward * EMBLEM_SIZE);
    write(ui, label, Align2::CENTER_CENTER, say(ui, words::YOU), theme::SMALL_TEXT, theme::TEXT);
    ui::record(ui, "note.map", sheet, open.count());
}
