//! The buttons that are on the screen in play, and the virtual stick. Each says what a press would do.

use cavelight_game::{Game, Task};
use egui::{Align2, Color32, Rect, Stroke, Ui, Vec2, vec2};

use super::write;
use crate::art::figures::emblems::Emblem;
use crate::art::{Icon, theme};
use crate::game::controls::{Buttons, Controls, Device, STICK_RADIUS, Stick};
use crate::game::words;
use crate::ui::{self, say};

const RIM_INSET: f32 = 2.0;
const RIM_WIDTH: f32 = 1.5;
const EMBLEM_SIZE: f32 = 24.0;
const PAUSE_ICON_SIZE: f32 = 14.0;
// From the middle of a button.
const EMBLEM_OFFSET: Vec2 = vec2(0.0, -14.0);
const LABEL_OFFSET: Vec2 = vec2(0.0, 10.0);
const KEY_OFFSET: Vec2 = vec2(0.0, 25.0);

/// A round button.
struct Round<'a> {
    rect: Rect,
    emblem: Emblem,
    label: &'a str,
    /// What else presses it: a key, and a gamepad's button.
    keys: [&'a str; 2],
    is_ready: bool,
}

fn disc(ui: &Ui, rect: Rect, rim: Color32) {
    let radius = rect.width() / 2.0 - RIM_INSET;
    ui.painter().circle(rect.center(), radius, theme::SCRIM, Stroke::new(RIM_WIDTH, rim));
}

impl Round<'_> {
    fn show(&self, ui: &Ui, device: Device) {
        let center = self.rect.center();
        let (rim, ink) =
            if self.is_ready { (theme::MUTED, theme::TEXT) } else { (theme::LINE, theme::MUTED) };
        disc(ui, self.rect, rim);
        self.emblem.paint(ui.painter(), center + EMBLEM_OFFSET, EMBLEM_SIZE);
        write(ui, center + LABEL_OFFSET, Align2::CENTER_CENTER, self.label, 12.0, ink);
        let key = match device {
            Device::Keys => self.keys[0],
            Device::Gamepad => self.keys[1],
            Device::Touch => return,
        };
        write(
            ui,
            center + KEY_OFFSET,
            Align2::CENTER_CENTER,
            key,
            theme::LABEL_TEXT,
            theme::ACCENT,
        );
    }
}

pub fn show(ui: &Ui, game: &Game, controls: &Controls) {
    let Buttons { lantern, throw, task, pause, map } = Buttons::on(ui.max_rect(), game);
    let is_lit = game.thief.is_lantern_open;
    let label = say(ui, if is_lit { words::SHUTTER } else { words::OPEN_LANTERN });
    let emblem = Emblem::Lantern(is_lit);
    Round { rect: lantern, emblem, label, keys: ["Space", "A"], is_ready: true }
        .show(ui, controls.device);
    ui::record(ui, "game.lantern", lantern, is_lit);

    let label = &words::THROW.fill(ui::language(ui), &[&game.spores]);
    let is_ready = game.spores > 0;
    Round { rect: throw, emblem: Emblem::Spore, label, keys: ["E", "X"], is_ready }
        .show(ui, controls.device);
    ui::record(ui, "game.throw", throw, game.spores);

    if let Some(rect) = task {
        let (emblem, label) = match game.task() {
            Some(Task::Douse(_)) => (Emblem::Brazier, say(ui, words::DOUSE)),
            _ => (Emblem::Pick, say(ui, words::DIG)),
        };
        Round { rect, emblem, label, keys: ["F", "B"], is_ready: game.task().is_some() }
            .show(ui, controls.device);
        ui::record(ui, "game.use", rect, label);
    }

    for (id, rect) in [("game.pause", pause), ("game.map", map)] {
        disc(ui, rect, theme::LINE);
        ui::record(ui, id, rect, "");
    }
    Icon::Pause.paint(ui.painter(), pause.center(), PAUSE_ICON_SIZE, theme::TEXT);
    Emblem::Map.paint(ui.painter(), map.center() - vec2(0.0, 6.0), 19.0);
    let at = map.center() + vec2(0.0, 11.0);
    write(ui, at, Align2::CENTER_CENTER, say(ui, words::MAP), theme::LABEL_TEXT, theme::TEXT);
    if let Some(stick) = controls.stick {
        draw_stick(ui, stick);
    }
}

fn draw_stick(ui: &Ui, stick: Stick) {
    const OPACITY: u8 = 50;
    let ink = Color32::from_white_alpha(OPACITY);
    ui.painter().circle_stroke(stick.center, STICK_RADIUS, Stroke::new(RIM_WIDTH, ink));
    ui.painter().circle_filled(stick.thumb, STICK_RADIUS / 2.0, ink);
}
