//! The title, the pause and the two endings.

use egui::{Align, Key, Layout, Rect, RichText, Ui, UiBuilder, Vec2, vec2};

use super::hud::clock;
use super::model::{Action, Model, Screen, date};
use super::rules::Phase;
use super::words;
use crate::art::{Icon, color, palette, theme};
use crate::platform;
use crate::scene::SceneId;
use crate::ui::widgets::{self, Face};
use crate::ui::{self, say};
use crate::words::{OTHER_LANGUAGE, Phrase, grouped};

const WIDTH: f32 = 340.0;
const SHORT: f32 = 480.0;
/// Seconds before an ending's card covers it.
const ENDING_TIME: f64 = 1.0;

pub enum Request {
    Model(Action),
    Scene(SceneId),
    Language,
    CopyLink,
    CopyRun,
}

/// Whether `key` has just gone down. Holding it does not count again.
pub fn is_struck(ui: &Ui, key: Key) -> bool {
    let is_fresh = |event: &egui::Event| matches!(*event, egui::Event::Key { key: it, pressed: true, repeat: false, .. } if it == key);
    ui::shortcut(ui, key) && ui.input(|input| input.events.iter().any(is_fresh))
}

fn text(ui: &mut Ui, id: &str, text: &str, size: f32, ink: egui::Color32) {
    let rect = ui.label(RichText::new(text).size(size).color(ink)).rect;
    ui::record(ui, id, rect, text);
}

fn row<const N: usize>(
    ui: &mut Ui,
    buttons: [(&'static str, Phrase, Request); N],
) -> Option<Request> {
    let faces = buttons.map(|(id, label, request)| (id, Face::text(say(ui, label)), request));
    widgets::buttons(ui, faces)
}

/// The button that Enter also presses.
fn main_button(ui: &mut Ui, id: &'static str, label: Phrase, action: Action) -> Option<Request> {
    let is_pressed =
        widgets::buttons(ui, [(id, Face::text(say(ui, label)).with(Icon::Play).lit(true), ())])
            .is_some();
    (is_pressed || is_struck(ui, Key::Enter)).then_some(Request::Model(action))
}

/// A card whose height is that of its last frame, at this share of the spare height.
fn card(
    ui: &mut Ui,
    down: f32,
    contents: impl FnOnce(&mut Ui) -> Option<Request>,
) -> Option<Request> {
    const PADDING: f32 = 14.0;
    let (screen, id) = (ui.max_rect().shrink(PADDING + 6.0), ui.id().with("card"));
    let size =
        vec2(WIDTH.min(screen.width()).max(1.0), ui.data(|data| data.get_temp(id)).unwrap_or(0.0));
    // On a wide screen it stands aside, so that the thief shows.
    let across = if screen.width() > 2.2 * WIDTH { 0.04 } else { 0.5 };
    let rect = Rect::from_min_size(
        screen.min
            + (screen.size() - size).max(Vec2::ZERO)
                * vec2(across, if across < 0.5 { 0.5 } else { down }),
        size,
    );
    ui.painter().rect(
        rect.expand(PADDING),
        16.0,
        theme::PANEL.gamma_multiply(0.92),
        (1.0, theme::LINE),
        egui::StrokeKind::Inside,
    );
    let mut inside = ui.new_child(
        UiBuilder::new()
            .id_salt("menu")
            .max_rect(rect.with_max_y(f32::MAX))
            .layout(Layout::top_down(Align::Center)),
    );
    let request = contents(&mut inside);
    ui.data_mut(|data| data.insert_temp(id, inside.min_rect().height()));
    request
}

fn settings(ui: &mut Ui, model: &Model) -> Option<Request> {
    let sound =
        Face::text(say(ui, if model.save.muted { words::SOUND_OFF } else { words::SOUND_ON }));
    let mute = platform::HAS_SOUND.then_some(("game.mute", sound, Request::Model(Action::Mute)));
    let language = ("language", Face::text(say(ui, OTHER_LANGUAGE)), Request::Language);
    let daily = (
        "game.daily",
        Face::text(say(ui, words::DAILY)),
        Request::Model(Action::Start(Some(date(macroquad::miniquad::date::now())))),
    );
    widgets::buttons(
        ui,
        (model.screen == Screen::Title).then_some(daily).into_iter().chain(mute).chain([language]),
    )
}

fn scenes(ui: &mut Ui) -> Option<Request> {
    // A phone on its side has no room for it.
    if ui.ctx().content_rect().height() >= SHORT {
        widgets::heading(ui, say(ui, words::HOW_IT_WORKS));
    }
    let [_, tabs @ ..] = SceneId::TABS;
    row(ui, tabs.map(|(id, label, scene)| (id, label, Request::Scene(scene))))
}

fn title(ui: &mut Ui, model: &Model) -> Option<Request> {
    let language = ui::language(ui);
    text(ui, "headline", say(ui, words::TITLE), 32.0, theme::ACCENT);
    let best =
        model.save.best.first().map(|best| words::BEST.fill(language, &[&grouped(best.score)]));
    let invited = model
        .settings
        .seed
        .as_ref()
        .map(|seed| words::SEED.fill(language, &[&format!("{seed:.24}")]));
    text(
        ui,
        "detail",
        &invited.or(best).unwrap_or(say(ui, words::TAGLINE).into()),
        15.0,
        theme::MUTED,
    );
    ui.add_space(theme::GAP);
    let (start, setting) = (
        main_button(ui, "game.start", words::START, Action::Start(model.settings.seed.clone())),
        settings(ui, model),
    );
    start.or(setting).or(scenes(ui))
}

fn pause(ui: &mut Ui, model: &Model) -> Option<Request> {
    text(ui, "headline", say(ui, words::PAUSED), 26.0, theme::TEXT);
    text(
        ui,
        "detail",
        &words::SEED.fill(ui::language(ui), &[&format!("{:.24}", model.seed())]),
        13.0,
        theme::MUTED,
    );
    let by_key = (is_struck(ui, Key::Escape) || is_struck(ui, Key::P))
        .then_some(Request::Model(Action::Resume));
    let resume = main_button(ui, "game.resume", words::RESUME, Action::Resume);
    let other = row(
        ui,
        [
            ("game.link", words::COPY_LINK, Request::CopyLink),
            (
                "game.quit",
                if model.is_wavering { words::REALLY } else { words::GIVE_UP },
                Request::Model(Action::Quit),
            ),
        ],
    );
    by_key.or(resume).or(other).or(settings(ui, model)).or(scenes(ui))
}

fn ending(ui: &mut Ui, model: &Model) -> Option<Request> {
    let (game, language) = (&model.game, ui::language(ui));
    let (headline, ink) = if game.phase == Phase::Won {
        (words::WON, color(palette::GOLD))
    } else {
        (words::LOST, theme::DANGER)
    };
    text(ui, "headline", say(ui, headline), 26.0, ink);
    let seed = format!("{:.24}", model.seed());
    let result = words::RESULT.fill(
        language,
        &[&grouped(game.score), &clock(game.seconds() as u32), &(game.floor.depth + 1), &seed],
    );
    text(ui, "detail", &result, 15.0, theme::TEXT);
    // A phone on its side has room for the best alone.
    let shown = if ui.ctx().content_rect().height() < SHORT { 1 } else { usize::MAX };
    if !model.save.best.is_empty() {
        widgets::heading(ui, say(ui, words::BEST_RUNS));
    }
    for (place, best) in model.save.best.iter().enumerate().take(shown) {
        let reached = if best.won {
            say(ui, words::HOARD).into()
        } else {
            words::ON_FLOOR.fill(language, &[&best.floor])
        };
        let line = format!(
            "{}.  {} · {} · {reached} · {:.12}",
            place + 1,
            grouped(best.score),
            clock(best.seconds),
            best.seed
        );
        text(
            ui,
            &format!("note.best.{place}"),
            &line,
            13.0,
            if model.place == Some(place) { theme::ACCENT } else { theme::MUTED },
        );
    }
    ui.add_space(theme::GAP);
    let again = main_button(ui, "game.start", words::NEW_CAVE, Action::Start(None));
    let retry = Request::Model(Action::Start(model.settings.seed.clone()));
    let other = row(
        ui,
        [
            ("game.retry", words::SAME_CAVE, retry),
            ("game.quit", words::TO_TITLE, Request::Model(Action::Quit)),
        ],
    );
    again.or(other).or(row(
        ui,
        [
            ("game.link", words::COPY_LINK, Request::CopyLink),
            ("game.run", words::COPY_RUN, Request::CopyRun),
        ],
    ))
}

pub fn show(ui: &mut Ui, model: &Model) -> Option<Request> {
    match model.screen {
        Screen::Title => card(ui, 1.0, |ui| title(ui, model)),
        Screen::Paused => card(ui, 1.0, |ui| pause(ui, model)),
        Screen::Running if model.game.is_over() && model.game.age > ENDING_TIME => {
            card(ui, 0.9, |ui| ending(ui, model))
        }
        Screen::Running => None,
    }
}
