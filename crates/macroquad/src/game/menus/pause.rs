//! The pause's menu.

use egui::{Key, Ui};

use super::Request;
use super::card::{
    headline, is_pressed, is_screen_short, label, main_button, row, scenes_row, setting_buttons,
    shown_seed,
};
use crate::art::theme;
use crate::game::controls::Device;
use crate::game::model::{Action, Model, Page};
use crate::game::words;
use crate::ui::{self, Command, say};

pub fn show(ui: &mut Ui, model: &Model, device: Device) -> Option<Request> {
    headline(ui, say(ui, words::PAUSED), theme::TEXT);
    let seed = words::SEED.fill(ui::language(ui), &[&shown_seed(model.seed())]);
    label(ui, "detail", &seed, theme::SMALL_TEXT, theme::MUTED);

    if !model.is_players_run && !is_screen_short(ui) {
        label(ui, "note.unscored", say(ui, words::UNSCORED), theme::SMALL_TEXT, theme::MUTED);
    }

    let resume = main_button(ui, "game.resume", words::RESUME, Action::Resume);
    let quit = if model.confirming_quit.is_some() { words::REALLY } else { words::GIVE_UP };
    let pages = vec![
        ("game.map", words::MAP, Request::Model(Action::Show(Page::Map))),
        ("game.controls", words::CONTROLS, Request::Model(Action::Show(Page::Controls))),
        ("game.quit", quit, Request::Model(Action::Quit)),
    ];
    let page = row(ui, pages);
    let links = vec![
        ("game.link", words::COPY_LINK, Request::CopyLink),
        ("share", words::LINK_TO_RUN, Request::Work(Command::Share)),
    ];
    let link = row(ui, links);
    let setting = row(ui, setting_buttons(model));
    let scene = scenes_row(ui, device);
    if is_pressed(ui, &[Key::Escape, Key::P]) {
        return Some(Request::Model(Action::Resume));
    }
    resume.or(page).or(link).or(setting).or(scene)
}
