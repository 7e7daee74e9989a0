//! The menus that tally the score: on the stairs, with the choice of a tool, and at the end of a run.

use cavelight_game::{Action as Move, Phase, Tally, Tool};
use egui::{Align2, FontId, Key, Sense, Stroke, StrokeKind, Ui, vec2};

use super::card::{headline, is_pressed, is_screen_short, label, main_button, row, strip};
use super::{RESULT_DELAY, Request, replay};
use crate::art::figures::GOLD;
use crate::art::figures::emblems::Emblem;
use crate::art::theme::{self, BODY_TEXT, SMALL_TEXT};
use crate::game::hud::{minutes_and_seconds, write};
use crate::game::model::{Action, Model, Screen};
use crate::game::words;
use crate::ui::{self, Command, say};
use crate::words::grouped;

/// Each line of a tally counts up for this many seconds, after the one before.
const COUNTING_TIME: f64 = 0.3;

/// The lines that have points, and their sum. A short screen has only the sum.
fn tally(ui: &mut Ui, model: &Model) {
    const TOTAL_TEXT: f32 = 22.0;
    let Tally { gems, greed, floors, unseen, crown, lives } = model.game.tally;
    let lines = words::TALLY.into_iter().zip([gems, greed, floors, unseen, crown, lives]);
    let seconds =
        if model.reduces_motion() { f64::MAX } else { model.game.phase_time - RESULT_DELAY };
    let mut total = 0;
    for (index, (name, points)) in (0..).zip(lines.filter(|&(_, points)| points > 0)) {
        let counted = (seconds / COUNTING_TIME - f64::from(index)).clamp(0.0, 1.0);
        let points = (f64::from(points) * counted) as u32;
        total += points;
        if !is_screen_short(ui) {
            let line = strip(ui, 14.0);
            write(
                ui,
                line.left_center(),
                Align2::LEFT_CENTER,
                say(ui, name),
                BODY_TEXT,
                theme::MUTED,
            );
            write(
                ui,
                line.right_center(),
                Align2::RIGHT_CENTER,
                &grouped(points),
                BODY_TEXT,
                theme::TEXT,
            );
        }
    }
    let line = strip(ui, 32.0);
    ui.painter().hline(line.x_range(), line.top(), theme::BORDER);
    write(
        ui,
        line.left_center(),
        Align2::LEFT_CENTER,
        say(ui, words::SCORE),
        TOTAL_TEXT,
        theme::TEXT,
    );
    write(ui, line.right_center(), Align2::RIGHT_CENTER, &grouped(total), TOTAL_TEXT, GOLD);
    ui::record(ui, "note.score", line, grouped(total));
}

pub fn descent(ui: &mut Ui, model: &Model, offer: [Tool; 2]) -> Option<Request> {
    let done = words::FLOOR_DONE.fill(ui::language(ui), &[&model.game.floor.theme.number()]);
    headline(ui, &done, theme::ACCENT);
    tally(ui, model);
    label(ui, "detail", say(ui, words::CHOOSE_TOOL), SMALL_TEXT, theme::MUTED);
    let first = tool_button(ui, "game.tool.0", offer[0], Key::Num1);
    let second = tool_button(ui, "game.tool.1", offer[1], Key::Num2);
    let choice = (first || second).then_some(Action::Play(Move::Choose(second.into())));
    let by_key = is_pressed(ui, &[Key::Escape, Key::P]).then_some(Action::Pause);
    let pause = row(ui, vec![("game.pause", words::MAP_AND_MENU, Request::Model(Action::Pause))]);
    choice.or(by_key).map(Request::Model).or(pause)
}

/// Returns whether it was pressed.
fn tool_button(ui: &mut Ui, id: &str, tool: Tool, key: Key) -> bool {
    const HEIGHT: f32 = 68.0;
    const EMBLEM_ROOM: f32 = 62.0;
    let rect = strip(ui, HEIGHT);
    let response = ui.interact(rect, ui.id().with(id), Sense::click());
    let is_marked = response.hovered() || response.has_focus();
    let (fill, edge) = if is_marked {
        (theme::HOVERED, Stroke::new(2.0_f32, theme::ACCENT))
    } else {
        (theme::RAISED, theme::BORDER)
    };
    ui.painter().rect(rect, theme::RADIUS, fill, edge, StrokeKind::Inside);
    Emblem::Tool(tool).paint(ui.painter(), rect.left_center() + vec2(EMBLEM_ROOM / 2.0, 0.0), 40.0);
    let [name, effect] = words::tool(tool).map(|phrase| say(ui, phrase));
    write(
        ui,
        rect.min + vec2(EMBLEM_ROOM, 7.0),
        Align2::LEFT_TOP,
        name,
        BODY_TEXT + 1.0,
        theme::ACCENT,
    );
    write(
        ui,
        rect.right_top() + vec2(-10.0, 8.0),
        Align2::RIGHT_TOP,
        key.name(),
        SMALL_TEXT,
        theme::MUTED,
    );
    let width = rect.width() - EMBLEM_ROOM - theme::GAP;
    let text =
        ui.painter().layout(effect.into(), FontId::proportional(SMALL_TEXT), theme::TEXT, width);
    ui.painter().galley(rect.min + vec2(EMBLEM_ROOM, 29.0), text, theme::TEXT);
    ui::record(ui, id, rect, name);
    response.clicked() || is_pressed(ui, &[key])
}

pub fn ending(ui: &mut Ui, model: &Model) -> Option<Request> {
    const EMBLEM_SIZE: f32 = 54.0;
    let game = &model.game;
    let is_watched = model.screen == Screen::Watching;
    let (emblem, phrase, ink) = match game.phase {
        Phase::Won => (Emblem::Crown, words::WON, GOLD),
        _ => (Emblem::Skull, words::LOST, theme::DANGER),
    };
    if !is_screen_short(ui) {
        let place = strip(ui, EMBLEM_SIZE);
        emblem.paint(ui.painter(), place.center(), EMBLEM_SIZE);
    }
    headline(ui, say(ui, phrase), ink);
    let time = minutes_and_seconds(game.seconds() as u32);
    let mut detail = words::RESULT.fill(ui::language(ui), &[&game.floor.theme.number(), &time]);
    if let Some(rank) = model.rank {
        detail += &words::RANK.fill(ui::language(ui), &[&(rank + 1)]);
    }
    label(ui, "detail", &detail, SMALL_TEXT, theme::MUTED);
    if is_watched {
        replay::origin(ui, model);
    } else if !model.is_players_run {
        label(ui, "note.unscored", say(ui, words::UNSCORED), SMALL_TEXT, theme::MUTED);
    }
    tally(ui, model);

    let same_seed = Action::Start(model.settings.seed.clone());
    let quit = ("game.quit", words::TO_TITLE, Request::Model(Action::Quit));
    if is_watched {
        let again = ("game.again", words::WATCH_AGAIN, Request::Model(Action::Continue));
        return main_button(ui, "game.start", words::PLAY_THIS_CAVE, same_seed)
            .or(row(ui, vec![again, quit]));
    }
    let new_cave = main_button(ui, "game.start", words::NEW_CAVE, Action::Start(None));
    let retry_or_quit =
        row(ui, vec![("game.retry", words::SAME_CAVE, Request::Model(same_seed)), quit]);
    let copies = vec![
        ("game.link", words::COPY_LINK, Request::CopyLink),
        ("share", words::LINK_TO_RUN, Request::Work(Command::Share)),
        ("game.run", words::COPY_RUN, Request::CopyRun),
    ];
    new_cave.or(retry_or_quit).or(row(ui, copies))
}
