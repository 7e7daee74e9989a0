use egui::{Key, Ui};

use super::model::{Action, FILLS, Model, STEPS};
use super::words::{COMPARE, FILL, RAW, REPLAY, SEED, SMOOTH, STEPS as STEPS_LABEL};
use crate::art::Icon;
use crate::ui::widgets::{self, Face};
use crate::ui::{say, shortcut};
use crate::words::{PAUSE, PLAY, SPEED};

const SPEED_STOPS: [f64; 7] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0];

pub fn controls(ui: &mut Ui, model: &Model) -> Vec<Action> {
    let settings = &model.settings;
    let keys = [
        (Key::Space, Action::TogglePlay),
        (Key::ArrowLeft, Action::Back),
        (Key::ArrowRight, Action::Forward),
    ];
    let mut actions: Vec<_> =
        keys.into_iter().filter(|(key, _)| shortcut(ui, *key)).map(|(_, action)| action).collect();

    let (label, icon) = match (model.is_playing(), model.is_finished()) {
        (true, _) => (PAUSE, Icon::Pause),
        (false, true) => (REPLAY, Icon::Play),
        (false, false) => (PLAY, Icon::Play),
    };
    let transport = [
        ("cave.back", Face::icon(Icon::Back), Action::Back),
        ("cave.play", Face::text(say(ui, label)).with(icon), Action::TogglePlay),
        ("cave.forward", Face::icon(Icon::Forward), Action::Forward),
    ];
    actions.extend(widgets::buttons(ui, transport));

    widgets::row(ui, |ui| {
        actions.extend(
            widgets::square(ui, "cave.new", Face::icon(Icon::Die)).then_some(Action::NewSeed),
        );
        let seed = settings.seed.as_deref().unwrap_or_default();
        actions.extend(widgets::text_field(ui, "cave.seed", SEED, seed).map(Action::Seed));
    });

    let percent = |fill: &f64| (fill * 100.0).round() as i32;
    let (shown, range) =
        (format!("{:0<4}", settings.fill), percent(FILLS.start())..=percent(FILLS.end()));
    let fill = widgets::slider(ui, "cave.fill", FILL, &shown, percent(&settings.fill), range);
    actions.extend(fill.map(|percent| Action::Fill(f64::from(percent) / 100.0)));

    let (shown, range) = (settings.steps.to_string(), *STEPS.start() as i32..=*STEPS.end() as i32);
    let steps =
        widgets::slider(ui, "cave.steps", STEPS_LABEL, &shown, settings.steps as i32, range);
    actions.extend(steps.map(|steps| Action::Steps(steps as u32)));

    let shown = format!("{}×", settings.speed);
    actions.extend(
        widgets::steps(ui, "cave.speed", SPEED, &shown, settings.speed, &SPEED_STOPS)
            .map(Action::Speed),
    );

    let looks = [("cave.smooth", SMOOTH, true), ("cave.raw", RAW, false)];
    actions.extend(widgets::choice(ui, &looks, settings.smooth).map(Action::Smooth));
    actions.extend(
        widgets::toggle(ui, "cave.compare", COMPARE, settings.compare).map(Action::Compare),
    );
    actions
}
