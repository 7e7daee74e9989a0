use egui::{Key, Ui};

use super::model::{Action, FIELDS, Model, RANGES};
use super::stopwatch::Stopwatch;
use super::tools::Tool;
use super::words;
use crate::art::Icon;
use crate::ui::widgets::{self, Face};
use crate::ui::{language, say, shortcut};
use crate::words::{Language, PAUSE, PLAY, Phrase, grouped};

/// Degrees, and units of range, to a notch of a slider.
const FIELD_STEP: u32 = 5;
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
    let mut actions = Vec::from_iter(shortcut(ui, Key::Space).then_some(Action::TogglePause));

    let (label, icon) = if model.paused { (PLAY, Icon::Play) } else { (PAUSE, Icon::Pause) };
    let transport = [
        ("sight.pause", Face::text(say(ui, label)).with(icon), Action::TogglePause),
        ("sight.reset", Face::text(say(ui, words::RESET)), Action::Reset),
    ];
    actions.extend(widgets::buttons(ui, transport));
    let maps = [("sight.yard", words::YARD, false), ("sight.cave", words::CAVE, true)];
    actions.extend(widgets::choice(ui, &maps, settings.cave).map(Action::Cave));
    actions.extend(widgets::choice(ui, &TOOLS, model.tool).map(Action::Tool));

    let notches = |range: &std::ops::RangeInclusive<u32>, step: u32| {
        (range.start() / step) as i32..=(range.end() / step) as i32
    };
    let (shown, notch) = (format!("{}°", settings.field), (settings.field / FIELD_STEP) as i32);
    let field = widgets::slider(
        ui,
        "sight.field",
        words::FIELD,
        &shown,
        notch,
        notches(&FIELDS, FIELD_STEP),
    );
    actions.extend(field.map(|notch| Action::Field(notch as u32 * FIELD_STEP)));

    let shown = if settings.range < *RANGES.end() {
        settings.range.to_string()
    } else {
        say(ui, words::NO_LIMIT).into()
    };
    let notch = (settings.range / RANGE_STEP) as i32;
    let range = widgets::slider(
        ui,
        "sight.range",
        words::RANGE,
        &shown,
        notch,
        notches(&RANGES, RANGE_STEP),
    );
    actions.extend(range.map(|notch| Action::Range(notch as u32 * RANGE_STEP)));

    let methods =
        [("sight.by-rays", words::RAY_METHOD, false), ("sight.exact", words::EXACT, true)];
    actions.extend(widgets::choice(ui, &methods, settings.exact).map(Action::Exact));
    let [rays, exact] = model.costs.map(|cost| describe(cost, language(ui)));
    widgets::notes(ui, &[("note.rays", rays), ("note.exact", exact)]);

    actions.extend(widgets::toggle(ui, "sight.rays", words::RAYS, settings.rays).map(Action::Rays));
    actions.extend(
        widgets::toggle(ui, "sight.shadows", words::SHADOWS, settings.shadows).map(Action::Shadows),
    );
    actions.extend(widgets::toggle(ui, "sight.soft", words::SOFT, settings.soft).map(Action::Soft));
    actions
}

fn describe(cost: Stopwatch, language: Language) -> String {
    let (time, unit) =
        if cost.seconds < 1e-3 { (cost.seconds * 1e6, "µs") } else { (cost.seconds * 1e3, "ms") };
    let time = format!("{time:.*} {unit}", usize::from(time < 10.0));
    words::COST.fill(language, &[&time, &grouped(cost.corners as u64)])
}
