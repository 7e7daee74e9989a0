//! The game's camera. Each level (`game.floor`) opens with an intro, `Phase::Arriving`, in two parts.
//! First the camera shows the whole level while its generation is animated. Then the level darkens
//! while the camera zooms in on the player, whom it follows from then on.

use cavelight_core::Point;
use cavelight_game::{ARRIVAL_TIME, Game, Phase};
use egui::emath::easing;
use egui::{Rect, vec2};

use super::model::Model;
use crate::art::Transform;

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
/// The screen shake's frequencies, in radians a second. They differ, so that it is not along a line.
const SHAKE_RATE_X: f64 = 61.0;
const SHAKE_RATE_Y: f64 = 47.0;

/// Progress through the level's intro, from 0 to 1. It is 1 outside the intro.
fn intro_progress(game: &Game) -> f32 {
    if game.phase == Phase::Arriving { (game.phase_time / ARRIVAL_TIME) as f32 } else { 1.0 }
}

/// Progress of the generation animation. It ends at 1, but the value is not clamped there.
pub fn forming(game: &Game) -> f32 {
    intro_progress(game) / GENERATION_SHARE
}

/// Eased progress of the darkening and zoom: 0 shows the whole level lit, and 1 is normal play.
pub fn nightfall(game: &Game) -> f32 {
    let share = (intro_progress(game) - GENERATION_SHARE) / (1.0 - GENERATION_SHARE);
    easing::cubic_in_out(share.clamp(0.0, 1.0))
}

/// Maps the level's cells to `screen`. `time`, in seconds, drives the screen shake.
pub fn transform(screen: Rect, model: &Model, time: f64) -> Transform {
    let Model { game, effects, .. } = model;
    let zoom_in = nightfall(game);
    let floor_size = vec2(game.floor.walls.width() as f32, game.floor.walls.height() as f32);

    let far_scale = (screen.size() / floor_size).min_elem() * OVERVIEW_SHARE;
    let near_scale =
        (screen.area() / CELLS_IN_VIEW).sqrt().min(screen.size().min_elem() / MIN_CELLS_ACROSS);
    let scale = egui::lerp(far_scale..=near_scale, zoom_in).max(MIN_SCALE);

    let floor_center = Point::new(floor_size.x.into(), floor_size.y.into()) / 2.0;
    let shake =
        Point::new((time * SHAKE_RATE_X).sin(), (time * SHAKE_RATE_Y).cos()) * effects.shake;
    let center = floor_center.lerp(effects.camera, zoom_in.into()) + shake;

    // Half the screen's size in cells. Shifting the origin by `half_view - center` puts `center` in
    // the middle of the screen.
    let half_view =
        Point::new(screen.width().into(), screen.height().into()) / f64::from(2.0 * scale);
    Transform::across(screen, 2.0 * half_view.x).within(half_view - center, 1.0)
}
