use egui::{Key, Ui};

use super::model::{Action, FIELDS, Model};
use super::words::{FIELD, RAYS, RESET, SHADOWS};
use crate::art::Icon;
use crate::ui::widgets::{self, Face};
use crate::ui::{say, shortcut};
use crate::words::{PAUSE, PLAY};

/// Degrees to a notch of the slider.
const FIELD_STEP: u32 = 5;

pub fn controls(ui: &mut Ui, model: &Model) -> Vec<Action> {
    let settings = &model.settings;
    let mut actions = Vec::from_iter(shortcut(ui, Key::Space).then_some(Action::TogglePause));

    let (label, icon) = if model.paused { (PLAY, Icon::Play) } else { (PAUSE, Icon::Pause) };
    let transport = [
        ("sight.pause", Face::text(say(ui, label)).with(icon), Action::TogglePause),
        ("sight.reset", Face::text(say(ui, RESET)), Action::ResetBlocks),
    ];
    actions.extend(widgets::buttons(ui, transport));

    let notch = |degrees: &u32| (degrees / FIELD_STEP) as i32;
    let (shown, range) =
        (format!("{}°", settings.field), notch(FIELDS.start())..=notch(FIELDS.end()));
    let field = widgets::slider(ui, "sight.field", FIELD, &shown, notch(&settings.field), range);
    actions.extend(field.map(|notch| Action::Field(notch as u32 * FIELD_STEP)));

    actions.extend(widgets::toggle(ui, "sight.rays", RAYS, settings.rays).map(Action::Rays));
    actions.extend(
        widgets::toggle(ui, "sight.shadows", SHADOWS, settings.shadows).map(Action::Shadows),
    );
    actions
}
