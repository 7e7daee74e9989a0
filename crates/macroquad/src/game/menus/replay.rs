//! The bar under a replay, which says whose it is and controls it.

use egui::{Key, Ui, vec2};

use super::Request;
use super::card::{begin_card, end_card, is_beside, is_pressed, label, row, shown_seed, strip};
use crate::art::{Icon, theme};
use crate::game::model::{Action, Model};
use crate::game::words;
use crate::ui::widgets::{self, Face};
use crate::ui::{self, say};

/// Says that the run is someone else's, with its date and its seed.
pub fn origin(ui: &mut Ui, model: &Model) {
    let record = &model.game.record;
    let phrase = if record.date.is_empty() { words::UNDATED_REPLAY } else { words::REPLAY };
    let text =
        phrase.fill(ui::language(ui), &[&shown_seed(&record.seed), &shown_seed(&record.date)]);
    label(ui, "note.replay", &text, theme::SMALL_TEXT, theme::ACCENT);
}

pub fn bar(ui: &mut Ui, model: &Model) -> Option<Request> {
    let playback = model.playback.as_ref()?;
    let progress = model.playback_progress()? as f32;
    let across = if is_beside(ui.max_rect()) { 1.0 } else { 0.5 };
    let mut inside = begin_card(ui, vec2(across, 1.0));
    origin(&mut inside, model);
    let track = strip(&mut inside, 4.0);
    inside.painter().rect_filled(track, 2.0, theme::LINE);
    inside.painter().rect_filled(
        track.with_max_x(track.left() + progress * track.width()),
        2.0,
        theme::ACCENT,
    );

    let icon = if playback.is_stopped { Icon::Play } else { Icon::Pause };
    let speed = words::SPEEDS[playback.speed.ilog2() as usize];
    let skip =
        if model.game.floor.dragon.is_some() { words::SKIP_TO_END } else { words::NEXT_FLOOR };
    let controls = [
        ("game.playback", Face::icon(icon), Request::Model(Action::TogglePlayback)),
        ("game.speed", Face::text(say(ui, speed)), Request::Model(Action::ChangeSpeed)),
        ("game.skip", Face::text(say(ui, skip)), Request::Model(Action::SkipFloor)),
    ];
    let control = widgets::buttons(&mut inside, controls);
    let ways_out = vec![
        ("game.take", words::PLAY_FROM_HERE, Request::Model(Action::TakeOver)),
        ("game.quit", words::CLOSE_REPLAY, Request::Model(Action::Quit)),
    ];
    let way_out = row(&mut inside, ways_out);
    end_card(ui, &inside);
    let by_key = if ui::shortcut_once(ui, Key::Space) {
        Some(Action::TogglePlayback)
    } else {
        is_pressed(ui, &[Key::Escape]).then_some(Action::Quit)
    };
    control.or(way_out).or(by_key.map(Request::Model))
}
