//! The pages that only tell: the best scores, the controls, and how a run from release 0.1 ended.

use cavelight_game::{OldEnding, RecordError};
use egui::{Align2, Color32, Key, Ui, pos2};

use super::Request;
use super::card::{back_button, headline, is_screen_short, label, shown_seed, strip};
use crate::art::theme::{self, BODY_TEXT, SMALL_TEXT};
use crate::game::controls::Device;
use crate::game::hud::{minutes_and_seconds, write};
use crate::game::model::Model;
use crate::game::save::Score;
use crate::game::words;
use crate::ui::{self, say};
use crate::words::grouped;

/// Writes a row of a table. Each of the `columns` starts that share of the way across, and ends at the next.
fn table_row(ui: &mut Ui, id: &str, columns: &[f32], cells: &[&str], ink: Color32) {
    let row = strip(ui, if is_screen_short(ui) { 13.0 } else { 16.0 });
    let ends = columns.iter().skip(1).chain(&[1.0]);
    for ((start, end), cell) in columns.iter().zip(ends).zip(cells) {
        let [left, right] = [start, end].map(|share| row.left() + share * row.width());
        let mut column = ui.new_child(egui::UiBuilder::new());
        column.shrink_clip_rect(egui::Rect::everything_left_of(right));
        write(&column, pos2(left, row.center().y), Align2::LEFT_CENTER, cell, SMALL_TEXT, ink);
    }
    ui::record(ui, id, row, cells.join(" | "));
}

fn score_rows(ui: &mut Ui, id: &str, scores: &[Score]) {
    for (rank, best) in scores.iter().enumerate() {
        let reached = if best.won {
            say(ui, words::ESCAPED).into()
        } else {
            words::ON_FLOOR.fill(ui::language(ui), &[&best.floor])
        };
        let date = if best.date.is_empty() { "-" } else { &best.date };
        let cells = [
            &grouped(best.score),
            &reached,
            &minutes_and_seconds(best.seconds),
            date,
            &shown_seed(&best.seed),
        ];
        table_row(ui, &format!("{id}.{rank}"), &SCORE_COLUMNS, &cells, theme::TEXT);
    }
}

const SCORE_COLUMNS: [f32; 5] = [0.0, 0.16, 0.35, 0.49, 0.74];

pub fn best(ui: &mut Ui, model: &Model) -> Option<Request> {
    headline(ui, say(ui, words::BEST_RUNS), theme::TEXT);
    let headings = words::SCORE_HEADINGS.map(|heading| say(ui, heading));
    table_row(ui, "note.headings", &SCORE_COLUMNS, &headings, theme::ACCENT);
    score_rows(ui, "note.best", &model.save.best);
    if model.save.best.is_empty() {
        label(ui, "detail", say(ui, words::NO_BEST_RUNS), SMALL_TEXT, theme::MUTED);
    }
    if !model.save.old_best.is_empty() {
        table_row(ui, "note.old", &[0.0], &[say(ui, words::OLD_SCORES)], theme::ACCENT);
        score_rows(ui, "note.old", &model.save.old_best);
    }
    back_button(ui, Key::Escape)
}

pub fn controls(ui: &mut Ui, device: Device) -> Option<Request> {
    headline(ui, say(ui, words::CONTROLS), theme::TEXT);
    for (index, (deed, ways)) in words::CONTROL_ROWS.into_iter().enumerate() {
        let cells = [say(ui, deed), say(ui, ways[device as usize])];
        table_row(ui, &format!("note.control.{index}"), &[0.0, 0.47], &cells, theme::TEXT);
    }
    label(ui, "detail", say(ui, words::STEALTH_RULES), SMALL_TEXT, theme::MUTED);
    back_button(ui, Key::H)
}

pub fn old_run(
    ui: &mut Ui,
    model: &Model,
    ending: Result<OldEnding, RecordError>,
) -> Option<Request> {
    headline(ui, say(ui, words::OLD_RUN), theme::TEXT);
    let detail = match ending {
        Ok(OldEnding { is_over, is_won, floor, score, seconds }) => {
            let phrase = match (is_over, is_won) {
                (true, true) => words::OLD_WON,
                (true, false) => words::OLD_LOST,
                (false, _) => words::OLD_UNFINISHED,
            };
            let seed = shown_seed(model.waiting.as_ref().map_or("", |run| &run.seed));
            phrase.fill(
                ui::language(ui),
                &[&grouped(score), &minutes_and_seconds(seconds), &floor, &seed],
            )
        }
        Err(error) => say(ui, words::unreadable(error)).into(),
    };
    label(ui, "detail", &detail, BODY_TEXT, theme::ACCENT);
    label(ui, "note.old", say(ui, words::OLD_RUN_NOTE), SMALL_TEXT, theme::MUTED);
    back_button(ui, Key::Escape)
}
