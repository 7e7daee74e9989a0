use egui::{Key, Ui};

use super::model::{Action, Model};
use super::words;
use crate::art::Icon;
use crate::platform;
use crate::ui::widgets::{self, Face};
use crate::ui::{language, say, shortcut};
use crate::words::SPEED;

const RATE_STOPS: [f64; 9] = [1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 120.0, 240.0];

pub fn controls(ui: &mut Ui, model: &Model) -> Vec<Action> {
    let settings = &model.settings;
    let keys = [
        (Key::Space, Action::ToggleRun),
        (Key::ArrowRight, Action::Step),
        (Key::R, Action::Turn),
        (Key::F, Action::Flip),
        (Key::Escape, Action::Cancel),
    ];
    let mut actions: Vec<_> =
        keys.into_iter().filter(|&(key, _)| shortcut(ui, key)).map(|(_, action)| action).collect();
    let language = language(ui);
    let face = |phrase: crate::words::Phrase| Face::text(phrase.say(language));

    let (label, icon) =
        if model.running { (words::STOP, Icon::Pause) } else { (words::START, Icon::Play) };
    let transport = [
        ("life.run", face(label).with(icon), Action::ToggleRun),
        ("life.step", face(words::STEP).with(Icon::Forward), Action::Step),
    ];
    actions.extend(widgets::buttons(ui, transport));

    let shown = words::RATE.fill(language, &[&settings.rate]);
    let rate = widgets::steps(ui, "life.rate", SPEED, &shown, settings.rate.into(), &RATE_STOPS);
    actions.extend(rate.map(|rate| Action::Rate(rate as u32)));

    let boards = [
        ("life.clear", face(words::CLEAR), Action::Clear),
        ("life.soup", face(words::SOUP), Action::Soup),
        ("life.first", face(words::FIRST_BOARD), Action::FirstBoard),
    ];
    actions.extend(widgets::buttons(ui, boards));
    let edges = [("life.dead", words::DEAD_EDGES, false), ("life.wrap", words::WRAP_EDGES, true)];
    actions.extend(widgets::choice(ui, &edges, settings.wrap).map(Action::Wrap));
    actions.extend(
        widgets::toggle(ui, "life.forecast", words::FORECAST, settings.forecast)
            .map(Action::Forecast),
    );

    let open = ("life.open", Face::text(say(ui, words::OPEN)), platform::request_file as fn());
    let paste = ("life.paste", face(words::PASTE), platform::request_paste as fn());
    if let Some(request) =
        widgets::buttons(ui, platform::HAS_FILE_PICKER.then_some(open).into_iter().chain([paste]))
    {
        request();
    }
    actions
}

/// The ghost's buttons stand in the status strip, where they cannot scroll out of reach.
pub fn ghost_controls(ui: &mut Ui, model: &Model) -> Vec<Action> {
    let buttons = [
        ("life.cancel", Icon::Close, Action::Cancel),
        ("life.flip", Icon::Flip, Action::Flip),
        ("life.turn", Icon::Turn, Action::Turn),
    ];
    let shown = buttons.into_iter().filter(|_| model.ghost.is_some());
    shown
        .filter(|&(id, icon, _)| widgets::square(ui, id, Face::icon(icon)))
        .map(|(.., action)| action)
        .collect()
}
