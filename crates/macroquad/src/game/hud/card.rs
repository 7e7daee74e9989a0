//! The card in the corner: the goal, the lives and score, and how well the thief is hidden.

use cavelight_game::{Cover, Floor, Game, LIVES, LootKind};
use egui::{Align2, Rect, Ui, Vec2, vec2};

use super::{minutes_and_seconds, write};
use crate::art::figures::emblems::Emblem;
use crate::art::theme;
use crate::game::words;
use crate::ui::{self, say};
use crate::words::{Language, grouped};

const MARGIN: Vec2 = Vec2::splat(8.0);
const SIZE: Vec2 = vec2(250.0, 86.0);
/// From the card's corner to the middle of the first emblem, and from one row to the next.
const FIRST_EMBLEM: Vec2 = vec2(20.0, 18.0);
const ROW_STEP: f32 = 25.0;
const EMBLEM_SIZE: f32 = 18.0;
const EMBLEM_STEP: f32 = 21.0;

/// Returns where it is.
pub fn show(ui: &Ui, game: &Game) -> Rect {
    let Game { floor, thief, .. } = game;
    let painter = ui.painter();
    let card = Rect::from_min_size(ui.max_rect().min + MARGIN, SIZE);
    painter.rect_filled(card, theme::RADIUS, theme::SCRIM);
    let slot = |row: f32, column: f32| {
        card.min + FIRST_EMBLEM + vec2(column * EMBLEM_STEP, row * ROW_STEP)
    };

    let (emblem, goal) = goal(floor, ui::language(ui));
    emblem.paint(painter, slot(0.0, 0.0), EMBLEM_SIZE);
    write(ui, slot(0.0, 0.8), Align2::LEFT_CENTER, &goal, theme::BODY_TEXT, theme::ACCENT);

    for life in 0..LIVES {
        Emblem::Heart(life < game.lives).paint(painter, slot(1.0, life as f32), EMBLEM_SIZE);
    }
    let time = minutes_and_seconds(game.seconds() as u32);
    let score = grouped(game.tally.total());
    let standing = words::STANDING.fill(ui::language(ui), &[&floor.theme.number(), &score, &time]);
    write(ui, slot(1.0, 2.8), Align2::LEFT_CENTER, &standing, theme::SMALL_TEXT, theme::TEXT);

    let cover = say(ui, words::cover(thief.cover));
    let ink = if thief.cover == Cover::Lit { theme::ACCENT } else { theme::MUTED };
    Emblem::Cover(thief.cover).paint(painter, slot(2.0, 0.0), EMBLEM_SIZE);
    write(ui, slot(2.0, 0.8), Align2::LEFT_CENTER, cover, theme::SMALL_TEXT, ink);
    let keys = floor.doors.iter().enumerate().filter(|(_, door)| door.has_key && !door.is_open);
    let carried =
        thief.tools.iter().map(Emblem::Tool).chain(keys.map(|(door, _)| Emblem::Key(door)));
    for (index, emblem) in carried.enumerate() {
        emblem.paint(painter, slot(2.0, 10.0 - index as f32), EMBLEM_SIZE);
    }

    ui::record(ui, "note.goal", card, goal);
    ui::record(ui, "note.standing", card, standing);
    ui::record(ui, "note.cover", card, cover);
    ui::record(ui, "note.place", card, format_args!("{:.1},{:.1}", thief.at.x, thief.at.y));
    card
}

fn goal(floor: &Floor, language: Language) -> (Emblem, String) {
    let (emblem, phrase) = match floor.goal.loot {
        Some(LootKind::Key(door)) => (Emblem::Key(door), words::GOAL_KEY),
        Some(LootKind::Crown) => (Emblem::Crown, words::GOAL_CROWN),
        None if floor.is_crown_taken() => (Emblem::Stairs, words::GOAL_WAY_OUT),
        None if floor.is_open() => (Emblem::Stairs, words::GOAL_STAIRS),
        _ => (Emblem::Gem(true), words::GOAL_GEMS),
    };
    (emblem, phrase.fill(language, &[&floor.gems_taken.min(floor.gems_needed), &floor.gems_needed]))
}
