//! The egui control panel and keyboard shortcuts of the Life scene. They read the model without
//! changing it, and return the user's requests. The ghost is a pattern that is being placed.

use cavelight_core::Rule;
use egui::{Event, Key, Ui};

use super::boards::Surface;
use super::editor::Tool;
use super::model::{Action, Model};
use super::settings::Settings;
use super::words;
use super::world::{GRAPH_LENGTH, World};
use crate::art::Icon;
use crate::platform;
use crate::ui::widgets::{self, Face};
use crate::ui::{is_typing, language, say, shortcut};
use crate::words::{Phrase, SPEED};

/// The speed slider's stops: first `RATES`, in generations a second, and then `LEAPS`, where n means
/// 2^n generations a frame.
const RATES: [u32; 7] = [1, 2, 4, 8, 15, 30, 60];
const LEAPS: [u32; 16] = [1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40];

/// A change to the model, or a request that needs files or the clipboard.
pub enum Request {
    Model(Action),
    Open,
    Save,
    Cut,
    Copy,
    Paste,
}

pub fn controls(ui: &mut Ui, model: &Model) -> Vec<Request> {
    let world = &model.world;
    let mut requests = keys(ui);
    let mut actions = Vec::new();
    actions.extend(playback(ui, world));
    actions.extend(speed(ui, &world.settings));
    actions.extend(pointer_and_view(ui, model));
    actions.extend(board(ui, world));
    population_graph(ui, world);
    requests.extend(files(ui));
    actions.extend(rule_picker(ui, world));
    requests.extend(actions.into_iter().map(Request::Model));
    requests
}

fn face(ui: &Ui, label: Phrase) -> Face<'static> {
    Face::text(say(ui, label))
}

fn keys(ui: &Ui) -> Vec<Request> {
    let shortcuts = [
        (Key::Space, Action::ToggleRun),
        (Key::ArrowRight, Action::Step),
        (Key::R, Action::Turn),
        (Key::F, Action::Flip),
        (Key::Delete, Action::Delete),
        (Key::Escape, Action::Cancel),
    ];
    let mut requests = Vec::new();
    for (key, action) in shortcuts {
        if shortcut(ui, key) {
            requests.push(Request::Model(action));
        }
    }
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

fn playback(ui: &mut Ui, world: &World) -> Option<Action> {
    let run = if world.running {
        face(ui, words::STOP).with(Icon::Pause)
    } else {
        face(ui, words::START).with(Icon::Play)
    };
    let row = [
        ("life.run", run, Action::ToggleRun),
        ("life.step", face(ui, words::STEP).with(Icon::Forward), Action::Step),
        ("life.reset", face(ui, words::RESET).with(Icon::Back), Action::Reset),
    ];
    widgets::buttons(ui, row)
}

fn speed(ui: &mut Ui, settings: &Settings) -> Option<Action> {
    let Settings { rate, leap, .. } = *settings;
    let first_at_least = |stops: &[u32], value: u32| {
        stops.iter().position(|&stop| stop >= value).unwrap_or(stops.len() - 1)
    };
    let (shown, notch) = if leap == 0 {
        (words::RATE.fill(language(ui), &[&rate]), first_at_least(&RATES, rate))
    } else {
        (words::LEAP.fill(language(ui), &[&leap]), RATES.len() + first_at_least(&LEAPS, leap))
    };
    let last = (RATES.len() + LEAPS.len() - 1) as i32;
    let moved = widgets::slider(ui, "life.rate", SPEED, &shown, notch as i32, 0..=last)? as usize;
    if moved < RATES.len() {
        Some(Action::Rate(RATES[moved]))
    } else {
        Some(Action::Leap(LEAPS[moved - RATES.len()]))
    }
}

fn pointer_and_view(ui: &mut Ui, model: &Model) -> Option<Action> {
    widgets::heading(ui, say(ui, words::POINTER_AND_VIEW));
    let tools = [
        ("life.draw", words::DRAW, Tool::Draw),
        ("life.pan", words::PAN, Tool::Pan),
        ("life.select", words::SELECT, Tool::Select),
    ];
    let tool = widgets::choice(ui, &tools, model.editor.tool).map(Action::Tool);
    let follows = model.world.settings.follow;
    let row = [
        ("life.undo", face(ui, words::UNDO), Action::Undo),
        ("life.fit", face(ui, words::FIT), Action::Fit),
        ("life.follow", face(ui, words::FOLLOW).lit(follows), Action::Follow(!follows)),
    ];
    let view = widgets::buttons(ui, row);
    tool.or(view)
}

fn board(ui: &mut Ui, world: &World) -> Option<Action> {
    widgets::heading(ui, say(ui, words::THE_BOARD));
    let row = [
        ("life.clear", face(ui, words::CLEAR), Action::Clear),
        ("life.soup", face(ui, words::SOUP), Action::Soup),
        ("life.first", face(ui, words::FIRST_BOARD), Action::FirstBoard),
    ];
    let cells = widgets::buttons(ui, row);
    let surfaces = [
        ("life.dead", words::DEAD_EDGES, Surface::Dead),
        ("life.wrap", words::WRAP_EDGES, Surface::Wrap),
        ("life.plane", words::PLANE, Surface::Plane),
    ];
    let surface = widgets::choice(ui, &surfaces, world.surface()).map(Action::Surface);
    let forecast = widgets::toggle(ui, "life.forecast", words::FORECAST, world.settings.forecast);
    cells.or(surface).or(forecast.map(Action::Forecast))
}

fn population_graph(ui: &mut Ui, world: &World) {
    let peak = world.graph.iter().copied().max().unwrap_or(0);
    let identity = words::identity(world.identification.identity, language(ui));
    let caption = words::POPULATION.fill(language(ui), &[&words::count(peak)]);
    let shares =
        world.graph.iter().map(|&population| (population as f64 / peak.max(1) as f64) as f32);
    widgets::graph(ui, "life.identity", [&identity, &caption], shares, GRAPH_LENGTH);
}

fn files(ui: &mut Ui) -> Option<Request> {
    widgets::heading(ui, say(ui, words::FILES));
    let row = [
        ("life.cut", face(ui, words::CUT), Request::Cut),
        ("life.copy", face(ui, words::COPY), Request::Copy),
        ("life.paste", face(ui, words::PASTE), Request::Paste),
    ];
    let clipboard = widgets::buttons(ui, row);
    let mut row = Vec::new();
    if platform::HAS_FILE_PICKER {
        row.push(("life.open", face(ui, words::OPEN), Request::Open));
    }
    row.push(("life.save", face(ui, words::SAVE), Request::Save));
    let file = widgets::buttons(ui, row);
    clipboard.or(file)
}

/// A typed rule is applied only by its button, since a half-typed rule is often valid too.
fn rule_picker(ui: &mut Ui, world: &World) -> Vec<Action> {
    let mut actions = Vec::new();
    widgets::row(ui, |ui| {
        if widgets::square(ui, "life.set-rule", face(ui, words::APPLY)) {
            actions.push(Action::Rule(world.rule_text.clone()));
        }
        if let Some(text) = widgets::text_field(ui, "life.rule", words::RULE, &world.rule_text) {
            actions.push(Action::TypeRule(text));
        }
    });
    if widgets::fold(ui, "life.rules", words::NAMED_RULES) {
        let named: Vec<_> = Rule::named().collect();
        for pair in named.chunks(2) {
            let row = pair.iter().map(|&(name, rule)| {
                (name, Face::text(name).lit(rule == world.universe.rule()), name)
            });
            if let Some(name) = widgets::buttons(ui, row) {
                actions.push(Action::Rule(name.into()));
            }
        }
    }
    actions
}

/// The ghost's buttons stand in the status strip, where they cannot scroll out of reach.
pub fn ghost_controls(ui: &mut Ui, model: &Model) -> Option<Action> {
    let mut pressed = None;
    if model.editor.ghost.is_some() {
        for (id, icon, action) in [
            ("life.cancel", Icon::Close, Action::Cancel),
            ("life.flip", Icon::Flip, Action::Flip),
            ("life.turn", Icon::Turn, Action::Turn),
        ] {
            if widgets::square(ui, id, Face::icon(icon)) {
                pressed = Some(action);
            }
        }
    }
    pressed
}
