//! The game's camera. Each level (`game.floor`) opens with an intro, `Phase::Arriving`, in two parts.
//! First the camera shows the whole level while its generation is animated. Then the level darkens
//! while the camera zooms in on the player, whom it follows from then on.

use cavelight_core::Point;
use cavelight_game::{ARRIVAL_TIME, Game, Phase};
use egui::emath::easing;
use egui::{Rect, Vec2, vec2};

use super::menus;
use super::model::{Model, Screen};
use crate::art::{Transform, to_pos};

/// When zoomed in, the screen shows about this many cells in all, and at least `MIN_CELLS_ACROSS`
/// along its shorter side.
const CELLS_IN_VIEW: f32 = 1000.0;
const MIN_CELLS_ACROSS: f32 = 21.0;
/// The share of the screen's width or height that the level fills when zoomed out.
const OVERVIEW_SHARE: f32 = 0.94;
/// The minimum scale, in UI points per cell. It avoids dividing by zero in a window of no size.
const MIN_SCALE: f32 = 0.01;
/// The share of the intro that animates the level's generation. The rest darkens and zooms in.
const GENERATION_SHARE: f32 = 0.62;
/// With a menu, the picture is this much larger, and moves by these shares of the screen.
const MENU_ZOOM: f32 = 1.3;
const BESIDE_MENU: Vec2 = vec2(0.17, 0.0);
const BESIDE_REPLAY_BAR: Vec2 = vec2(-0.2, -0.05);
const ABOVE_MENU: Vec2 = vec2(0.0, -0.27);
/// Near the floor's edge, the camera takes back this share of the screen that would lie outside it.
const INWARD_SHARE: f32 = 0.4;
/// The screen shake's frequencies, in radians a second. They differ, so that it is not along a line.
const SHAKE_RATE_X: f64 = 61.0;
const SHAKE_RATE_Y: f64 = 47.0;

/// Progress through the level's intro, from 0 to 1. It is 1 outside the intro, or with reduced motion.
fn intro_progress(model: &Model) -> f32 {
    let game = &model.game;
    let is_animated = game.phase == Phase::Arriving && !model.reduces_motion();
    if is_animated { (game.phase_time / ARRIVAL_TIME) as f32 } else { 1.0 }
}

/// Progress of the generation animation. It ends at 1, but the value is not clamped there.
pub fn forming(model: &Model) -> f32 {
    intro_progress(model) / GENERATION_SHARE
}

/// Eased progress of the darkening and zoom: 0 shows the whole level lit, and 1 is normal play.
pub fn nightfall(model: &Model) -> f32 {
    let share = (intro_progress(model) - GENERATION_SHARE) / (1.0 - GENERATION_SHARE);
    easing::cubic_in_out(share.clamp(0.0, 1.0))
}

/// The size of a floor, in cells.
fn size_of(game: &Game) -> Vec2 {
    vec2(game.floor.walls.width() as f32, game.floor.walls.height() as f32)
}

/// How far the picture has made way for a menu, from 0 to 1.
fn menu_room(model: &Model) -> f32 {
    let has_menu = matches!(model.game.phase, Phase::Choosing(_) | Phase::Won | Phase::Lost);
    if model.screen == Screen::Title || (has_menu && model.reduces_motion()) {
        1.0
    } else if has_menu {
        easing::cubic_in_out((model.game.phase_time as f32).min(1.0))
    } else {
        0.0
    }
}

/// How far to look in from the floor's edge, so as to show cave rather than what lies outside it.
/// The floor's `size` and the `view` are in cells.
fn inward_shift(subject: Point, size: Vec2, view: Vec2) -> Vec2 {
    let at = to_pos(subject).to_vec2();
    let outside = |room: Vec2| (view / 2.0 - room).max(Vec2::ZERO);
    (outside(at) - outside(size - at)) * INWARD_SHARE
}

/// Maps the level's cells to `screen`. `time`, in seconds, drives the screen shake.
pub fn transform(screen: Rect, model: &Model, time: f64) -> Transform {
    let Model { game, effects, .. } = model;
    let zoom_in = nightfall(model);
    let far_scale = (screen.size() / size_of(game)).min_elem() * OVERVIEW_SHARE;
    let near_scale =
        (screen.area() / CELLS_IN_VIEW).sqrt().min(screen.size().min_elem() / MIN_CELLS_ACROSS);
    let near_scale = near_scale * egui::lerp(1.0..=MENU_ZOOM, menu_room(model));
    let scale = egui::lerp(far_scale..=near_scale, zoom_in).max(MIN_SCALE);

    let subject = match &game.floor.dragon {
        Some(dragon) if model.screen == Screen::Title => dragon.lair.lerp(game.thief.at, 0.2),
        _ if model.reduces_motion() => game.thief.at,
        _ => {
            let shake = Point::new((time * SHAKE_RATE_X).sin(), (time * SHAKE_RATE_Y).cos());
            effects.camera + shake * effects.shake
        }
    };
    let floor_center = Point::new(size_of(game).x.into(), size_of(game).y.into()) / 2.0;
    let aside = if menus::is_beside(screen) { BESIDE_MENU } else { ABOVE_MENU };
    let mut position = screen.center() + screen.size() * aside * menu_room(model);
    if model.screen == Screen::Watching && screen.height() < menus::SHORT_SCREEN {
        position += screen.size() * BESIDE_REPLAY_BAR * (1.0 - menu_room(model));
    }
    let inward =
        inward_shift(subject, size_of(game), screen.size() / scale) * (1.0 - menu_room(model));
    let subject = subject + Point::new(inward.x.into(), inward.y.into());
    Transform::pinning(floor_center.lerp(subject, zoom_in.into()), position, scale)
}
