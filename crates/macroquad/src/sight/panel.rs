//! The egui control panel of the Sight scene, a visibility demo. It reads the model without changing
//! it, and returns the user's actions.

use std::ops::RangeInclusive;

use egui::{Key, Ui};

use super::editor::Tool;
use super::model::{Action, Model};
use super::settings::{FOVS, RANGES, Settings};
use super::stopwatch::Stopwatch;
use super::words;
use crate::art::Icon;
use crate::ui::widgets::{self, Face};
use crate::ui::{language, say, shortcut};
use crate::words::{Language, PAUSE, PLAY, Phrase, grouped};

/// The sliders' step sizes: in degrees for the field of view, and in map units for the range.
const FOV_STEP: u32 = 5;
const RANGE_STEP: u32 = 10;

const TOOLS: [(&str, Phrase, Tool); 5] = [
    ("sight.move", words::MOVE, Tool::Move),
    ("sight.wall", words::WALL, Tool::Wall),
    ("sight.door", words::DOOR, Tool::Door),
    ("sight.lamp", words::LAMP, Tool::Lamp),
    ("sight.erase", words::ERASE, Tool::Erase),
];

pub fn controls(ui: &mut Ui, model: &Model) -> Vec<Action> {
    let settings = &model.settings;
    let mut actions = Vec::new();
    if shortcut(ui, Key::Space) {
        actions.push(Action::TogglePause);
    }

    let (label, icon) = if model.paused { (PLAY, Icon::Play) } else { (PAUSE, Icon::Pause) };
    let transport = [
        ("sight.pause", Face::text(say(ui, label)).with(icon), Action::TogglePause),
        ("sight.reset", Face::text(say(ui, words::RESET)), Action::Reset),
    ];
    actions.extend(widgets::buttons(ui, transport));
    let maps = [("sight.yard", words::YARD, false), ("sight.cave", words::CAVE, true)];
    actions.extend(widgets::choice(ui, &maps, settings.cave).map(Action::Cave));
    actions.extend(widgets::choice(ui, &TOOLS, model.editor.tool).map(Action::Tool));

    actions.extend(fov_slider(ui, settings));
    actions.extend(range_slider(ui, settings));

    let methods =
        [("sight.by-rays", words::RAY_METHOD, false), ("sight.exact", words::EXACT, true)];
    actions.extend(widgets::choice(ui, &methods, settings.exact).map(Action::Exact));
    let rays = describe(model.ray_cost, language(ui));
    let exact = describe(model.exact_cost, language(ui));
    widgets::notes(ui, &[("note.rays", rays), ("note.exact", exact)]);

    actions.extend(widgets::toggle(ui, "sight.rays", words::RAYS, settings.rays).map(Action::Rays));
    actions.extend(
        widgets::toggle(ui, "sight.shadows", words::SHADOWS, settings.shadows).map(Action::Shadows),
    );
    actions.extend(widgets::toggle(ui, "sight.soft", words::SOFT, settings.soft).map(Action::Soft));
    actions
}

/// The notches of a slider over `range`, with `step` between two.
fn notches(range: RangeInclusive<u32>, step: u32) -> RangeInclusive<i32> {
    (range.start() / step) as i32..=(range.end() / step) as i32
}

fn fov_slider(ui: &mut Ui, settings: &Settings) -> Option<Action> {
    let shown = format!("{}°", settings.fov);
    let notch = (settings.fov / FOV_STEP) as i32;
    let moved =
        widgets::slider(ui, "sight.field", words::FOV, &shown, notch, notches(FOVS, FOV_STEP))?;
    Some(Action::Fov(moved as u32 * FOV_STEP))
}

fn range_slider(ui: &mut Ui, settings: &Settings) -> Option<Action> {
    let shown = if settings.is_range_limited() {
        settings.range.to_string()
    } else {
        say(ui, words::NO_LIMIT).into()
    };
    let notch = (settings.range / RANGE_STEP) as i32;
    let all = notches(RANGES, RANGE_STEP);
    let moved = widgets::slider(ui, "sight.range", words::RANGE, &shown, notch, all)?;
    Some(Action::Range(moved as u32 * RANGE_STEP))
}

/// Formats a method's time and the size of its polygon, such as `8.5 µs · 204 corners`.
fn describe(cost: Stopwatch, language: Language) -> String {
    let milliseconds = cost.seconds * 1e3;
    let (number, unit) =
        if milliseconds < 1.0 { (milliseconds * 1e3, "µs") } else { (milliseconds, "ms") };
    let decimals = if number < 10.0 { 1 } else { 0 };
    let time = format!("{number:.decimals$} {unit}");
    words::COST.fill(language, &[&time, &grouped(cost.corners as u64)])
}
