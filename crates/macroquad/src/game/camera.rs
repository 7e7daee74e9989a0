//! The game's camera. It shows a whole floor while that forms, and closes in on the thief as night falls.

use cavelight_core::Point;
use cavelight_game::{ARRIVAL_TIME, Game, Phase};
use egui::emath::easing;
use egui::{Rect, vec2};

use super::model::Model;
use crate::art::Transform;

/// The screen shows about this many cells, and no fewer than this across its shorter side.
const CELLS_IN_VIEW: f32 = 1000.0;
const MIN_CELLS_ACROSS: f32 = 21.0;
/// The share of the screen that a whole floor fills.
const OVERVIEW_SHARE: f32 = 0.94;
/// Points to a cell, even in a window of no size.
const MIN_SCALE: f32 = 0.01;
/// The share of the arrival in which the floor forms. In the rest, night falls.
const FORMING_SHARE: f32 = 0.62;
/// In radians a second. They differ, so that the shake does not follow a line.
const SHAKE_RATE_X: f64 = 61.0;
const SHAKE_RATE_Y: f64 = 47.0;

/// How much of the arrival on a floor has passed, from 0 to 1.
fn arrival(game: &Game) -> f32 {
    if game.phase == Phase::Arriving { (game.phase_time / ARRIVAL_TIME) as f32 } else { 1.0 }
}

/// How far the floor has formed from noise. It has finished at 1, and this goes on rising.
pub fn forming(game: &Game) -> f32 {
    arrival(game) / FORMING_SHARE
}

/// How far night has fallen: from 0, when the whole floor shows, to 1.
pub fn nightfall(game: &Game) -> f32 {
    let share = (arrival(game) - FORMING_SHARE) / (1.0 - FORMING_SHARE);
    easing::cubic_in_out(share.clamp(0.0, 1.0))
}

/// Maps the floor's cells to `screen`.
pub fn transform(screen: Rect, model: &Model, time: f64) -> Transform {
    let Model { game, effects, .. } = model;
    let night = nightfall(game);
    let floor_size = vec2(game.floor.walls.width() as f32, game.floor.walls.height() as f32);

    let far_scale = (screen.size() / floor_size).min_elem() * OVERVIEW_SHARE;
    let near_scale =
        (screen.area() / CELLS_IN_VIEW).sqrt().min(screen.size().min_elem() / MIN_CELLS_ACROSS);
    let scale = egui::lerp(far_scale..=near_scale, night).max(MIN_SCALE);

    let floor_center = Point::new(floor_size.x.into(), floor_size.y.into()) / 2.0;
    let shake =
        Point::new((time * SHAKE_RATE_X).sin(), (time * SHAKE_RATE_Y).cos()) * effects.shake;
    let center = floor_center.lerp(effects.camera, night.into()) + shake;

    let half_view =
        Point::new(screen.width().into(), screen.height().into()) / f64::from(2.0 * scale);
    Transform::across(screen, 2.0 * half_view.x).within(half_view - center, 1.0)
}
