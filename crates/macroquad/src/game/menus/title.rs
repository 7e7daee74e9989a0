//! The title's menu.

use egui::Ui;

use super::Request;
use super::card::{
    is_screen_short, label, main_button, row, scenes_row, setting_buttons, shown_seed,
};
use crate::art::theme;
use crate::game::controls::Device;
use crate::game::model::{Action, Model, Page};
use crate::game::words;
use crate::ui::{self, say};
use crate::words::grouped;

const TITLE_TEXT: f32 = 34.0;
const SHORT_TITLE_TEXT: f32 = 26.0;

pub fn show(ui: &mut Ui, model: &Model, device: Device) -> Option<Request> {
    let size = if is_screen_short(ui) { SHORT_TITLE_TEXT } else { TITLE_TEXT };
    label(ui, "headline", say(ui, words::TITLE), size, theme::ACCENT);
    let detail = if let Some(progress) = model.playback_progress() {
        Some(words::LOADING.fill(ui::language(ui), &[&(100.0 * progress).floor()]))
    } else if model.settings.seed.is_some() {
        Some(words::SEED.fill(ui::language(ui), &[&shown_seed(model.seed())]))
    } else if let Some(best) = model.save.best.first() {
        Some(words::BEST.fill(ui::language(ui), &[&grouped(best.score)]))
    } else {
        (!is_screen_short(ui)).then(|| say(ui, words::TAGLINE).into())
    };
    if let Some(detail) = detail {
        label(ui, "detail", &detail, theme::SMALL_TEXT, theme::MUTED);
    }
    let start = start_buttons(ui, model);
    let pages = vec![
        ("game.controls", words::CONTROLS, Request::Model(Action::Show(Page::Controls))),
        ("game.best", words::BEST_RUNS, Request::Model(Action::Show(Page::Best))),
        ("game.paste", words::PASTE_RUN, Request::Paste),
    ];
    let page = row(ui, pages);
    let setting = row(ui, setting_buttons(model));
    let scene = scenes_row(ui, device);
    start.or(page).or(setting).or(scene)
}

/// The ways into a cave.
fn start_buttons(ui: &mut Ui, model: &Model) -> Option<Request> {
    let start = Action::Start(model.settings.seed.clone());
    let mut others = vec![
        ("game.random", words::RANDOM_CAVE, Request::Model(Action::Start(None))),
        ("game.daily", words::DAILY, Request::Model(Action::Start(Some(model.today.clone())))),
    ];
    let Some(run) = &model.waiting else {
        return main_button(ui, "game.start", words::START, start).or(row(ui, others));
    };
    if model.settings.seed.is_some() {
        others.insert(0, ("game.start", words::START, Request::Model(start)));
    }
    let label = match run {
        _ if run.is_shared => words::OPEN_SHARED,
        _ if run.is_over => words::SEE_ENDING,
        _ => words::CONTINUE,
    };
    main_button(ui, "game.continue", label, Action::Continue).or(row(ui, others))
}
