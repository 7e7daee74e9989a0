//! The status strip above the Sight scene (the visibility demo). Its first line counts the rays or the
//! visibility polygon's corners. Its second has statistics, or instructions for the selected tool.

use egui::Ui;

use super::editor::Tool;
use super::map::BORDER;
use super::model::Model;
use super::words;
use super::world::World;
use crate::ui::{self, widgets};
use crate::words::{Language, grouped};

pub fn show(ui: &mut Ui, model: &Model) {
    let language = ui::language(ui);
    let headline = if !model.settings.shadows {
        words::NO_SHADOWS.say(language).into()
    } else if model.settings.exact {
        words::CORNER_COUNT.fill(language, &[&grouped(model.polygon().len() as u64)])
    } else {
        words::RAY_COUNT.fill(language, &[&grouped(model.ray_count() as u64)])
    };
    let detail = match model.editor.tool {
        Tool::Wall => words::HOW_TO_WALL.say(language).into(),
        Tool::Door => words::HOW_TO_DOOR.say(language).into(),
        Tool::Lamp => words::HOW_TO_LAMP.say(language).into(),
        Tool::Erase => words::HOW_TO_ERASE.say(language).into(),
        Tool::Move if model.world.map.is_cave() => cave_detail(&model.world, language),
        Tool::Move => courtyard_detail(model, language),
    };
    widgets::headline(ui, &headline, &detail);
}

fn cave_detail(world: &World, language: Language) -> String {
    let walls = grouped(world.map.scene.walls().count() as u64);
    let lamp_views: usize = world.lamps.iter().map(|lamp| lamp.views.len()).sum();
    let views_with_guards = lamp_views + 1;
    words::CAVE_DETAIL.fill(language, &[&world.lamps.len(), &walls, &views_with_guards])
}

fn courtyard_detail(model: &Model, language: Language) -> String {
    let seen = model.gems_seen.iter().filter(|&&is_seen| is_seen).count();
    let percent_lit = (100.0 * model.lit_area() / (BORDER.width() * BORDER.height())).round();
    words::DETAIL.fill(language, &[&seen, &model.gems_seen.len(), &percent_lit])
}
