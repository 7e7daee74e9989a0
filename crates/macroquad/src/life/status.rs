//! The status strip above the Life scene's cells: the generation and population or, while a pattern is
//! being placed (the ghost), its name.

use egui::Ui;

use super::ghost::Ghost;
use super::model::Model;
use super::words;
use super::world::World;
use crate::ui::{self, widgets};

/// A strip wider than this, in UI points, also credits the pattern's discoverer.
const WIDTH_FOR_CREDIT: f32 = 400.0;

pub fn show(ui: &mut Ui, model: &Model) {
    match &model.editor.ghost {
        Some(ghost) => ghost_name(ui, ghost),
        None => counts(ui, &model.world),
    }
}

fn ghost_name(ui: &mut Ui, ghost: &Ghost) {
    let language = ui::language(ui);
    let name = match ghost.entry {
        Some(entry) => words::name(entry, language),
        None => words::PASTE.say(language),
    };
    let mut detail = String::from(words::PLACE.say(language));
    if ui.available_width() > WIDTH_FOR_CREDIT
        && let Some(credit) = ghost.entry.and_then(|entry| entry.credit())
    {
        detail += &format!(" · {credit}");
    }
    widgets::headline(ui, name, &detail);
}

fn counts(ui: &mut Ui, world: &World) {
    let language = ui::language(ui);
    let generation = words::count(world.universe.generation().into());
    let counts = words::COUNTS.fill(language, &[&generation, &words::count(world.population)]);
    let rule = world.universe.rule();
    let detail = if world.next.is_some() {
        words::LEGEND.say(language).into()
    } else if let Some(board) = world.board() {
        words::BOARD.fill(language, &[&rule, &board.width, &board.height])
    } else {
        words::ON_THE_PLANE.fill(language, &[&rule, &words::count(world.camera.width as u128)])
    };
    widgets::headline(ui, &counts, &detail);
}
