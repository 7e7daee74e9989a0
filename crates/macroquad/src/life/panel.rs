use cavelight_core::Rule;
use egui::{Event, Key, Ui};

use super::boards::Surface;
use super::model::{Action, GRAPH_LENGTH, Model};
use super::tools::Tool;
use super::words;
use crate::art::Icon;
use crate::platform;
use crate::ui::widgets::{self, Face};
use crate::ui::{is_typing, language, say, shortcut};
use crate::words::{Phrase, SPEED};

/// The speed slider has these rates, and then these leaps.
const RATES: [u32; 7] = [1, 2, 4, 8, 15, 30, 60];
const LEAPS: [u32; 16] = [1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40];

/// An action, or something that needs the world outside the model.
pub enum Request {
    Model(Action),
    Open,
    Save,
    Cut,
    Copy,
    Paste,
}

pub fn controls(ui: &mut Ui, model: &Model) -> Vec<Request> {
    let (settings, language) = (&model.settings, language(ui));
    let face = |phrase: Phrase| Face::text(phrase.say(language));
    let (mut requests, mut actions) = (keys(ui), Vec::new());

    let (label, icon) =
        if model.running { (words::STOP, Icon::Pause) } else { (words::START, Icon::Play) };
    let transport = [
        ("life.run", face(label).with(icon), Action::ToggleRun),
        ("life.step", face(words::STEP).with(Icon::Forward), Action::Step),
        ("life.reset", face(words::RESET).with(Icon::Back), Action::Reset),
    ];
    actions.extend(widgets::buttons(ui, transport));
    actions.extend(speed(ui, model));

    widgets::heading(ui, say(ui, words::POINTER_AND_VIEW));
    let tools = [
        ("life.draw", words::DRAW, Tool::Draw),
        ("life.pan", words::PAN, Tool::Pan),
        ("life.select", words::SELECT, Tool::Select),
    ];
    actions.extend(widgets::choice(ui, &tools, model.tool).map(Action::Tool));
    let view = [
        ("life.undo", face(words::UNDO), Action::Undo),
        ("life.fit", face(words::FIT), Action::Fit),
        ("life.follow", face(words::FOLLOW).lit(settings.follow), Action::Follow(!settings.follow)),
    ];
    actions.extend(widgets::buttons(ui, view));
    widgets::heading(ui, say(ui, words::THE_BOARD));
    let boards = [
        ("life.clear", face(words::CLEAR), Action::Clear),
        ("life.soup", face(words::SOUP), Action::Soup),
        ("life.first", face(words::FIRST_BOARD), Action::FirstBoard),
    ];
    actions.extend(widgets::buttons(ui, boards));
    let surfaces = [
        ("life.dead", words::DEAD_EDGES, Surface::Dead),
        ("life.wrap", words::WRAP_EDGES, Surface::Wrap),
        ("life.plane", words::PLANE, Surface::Plane),
    ];
    actions.extend(widgets::choice(ui, &surfaces, model.surface()).map(Action::Surface));
    actions.extend(
        widgets::toggle(ui, "life.forecast", words::FORECAST, settings.forecast)
            .map(Action::Forecast),
    );

    let peak = model.graph.iter().copied().max().unwrap_or(0);
    let lines = [
        &words::identity(model.study.identity, language),
        &words::POPULATION.fill(language, &[&words::count(peak)]),
    ];
    let shares =
        model.graph.iter().map(|&population| (population as f64 / peak.max(1) as f64) as f32);
    widgets::graph(ui, "life.identity", lines.map(String::as_str), shares, GRAPH_LENGTH);

    widgets::heading(ui, say(ui, words::FILES));
    let clipboard = [
        ("life.cut", face(words::CUT), Request::Cut),
        ("life.copy", face(words::COPY), Request::Copy),
        ("life.paste", face(words::PASTE), Request::Paste),
    ];
    requests.extend(widgets::buttons(ui, clipboard));
    let open = platform::HAS_FILE_PICKER.then_some(("life.open", face(words::OPEN), Request::Open));
    requests.extend(widgets::buttons(
        ui,
        open.into_iter().chain([("life.save", face(words::SAVE), Request::Save)]),
    ));
    actions.extend(rule_picker(ui, model));

    requests.extend(actions.into_iter().map(Request::Model));
    requests
}

fn keys(ui: &Ui) -> Vec<Request> {
    let plain = [
        (Key::Space, Action::ToggleRun),
        (Key::ArrowRight, Action::Step),
        (Key::R, Action::Turn),
        (Key::F, Action::Flip),
        (Key::Delete, Action::Delete),
        (Key::Escape, Action::Cancel),
    ];
    let mut requests: Vec<_> = plain
        .into_iter()
        .filter(|&(key, _)| shortcut(ui, key))
        .map(|(_, action)| Request::Model(action))
        .collect();
    let command = |event: &Event| match event {
        Event::Cut => Some(Request::Cut),
        Event::Copy => Some(Request::Copy),
        Event::Key { key: Key::Z, pressed: true, modifiers, .. } if modifiers.command => {
            Some(Request::Model(Action::Undo))
        }
        _ => None,
    };
    if !is_typing(ui.ctx()) {
        ui.input(|input| requests.extend(input.events.iter().filter_map(command)));
    }
    requests
}

fn speed(ui: &mut Ui, model: &Model) -> Option<Action> {
    let (rate, leap) = (model.settings.rate, model.settings.leap);
    let below = |stops: &[u32], value| {
        stops.iter().filter(|&&stop| stop < value).count().min(stops.len() - 1)
    };
    let (shown, notch) = match leap {
        0 => (words::RATE.fill(language(ui), &[&rate]), below(&RATES, rate)),
        _ => (words::LEAP.fill(language(ui), &[&leap]), RATES.len() + below(&LEAPS, leap)),
    };
    let notch = widgets::slider(
        ui,
        "life.rate",
        SPEED,
        &shown,
        notch as i32,
        0..=(RATES.len() + LEAPS.len()) as i32 - 1,
    )? as usize;
    Some(
        RATES
            .get(notch)
            .map_or_else(|| Action::Leap(LEAPS[notch - RATES.len()]), |&rate| Action::Rate(rate)),
    )
}

/// A typed rule waits for its button, since half of one is often a rule too.
fn rule_picker(ui: &mut Ui, model: &Model) -> Vec<Action> {
    let mut actions = Vec::new();
    widgets::row(ui, |ui| {
        let set = widgets::square(ui, "life.set-rule", Face::text(say(ui, words::APPLY)));
        actions.extend(set.then(|| Action::Rule(model.rule_text.clone())));
        actions.extend(
            widgets::text_field(ui, "life.rule", words::RULE, &model.rule_text)
                .map(Action::TypeRule),
        );
    });
    if widgets::fold(ui, "life.rules", words::NAMED_RULES) {
        for pair in Rule::named().collect::<Vec<_>>().chunks(2) {
            let row = pair.iter().map(|&(name, rule)| {
                (name, Face::text(name).lit(rule == model.universe.rule()), name)
            });
            actions.extend(widgets::buttons(ui, row).map(|name| Action::Rule(name.into())));
        }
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
