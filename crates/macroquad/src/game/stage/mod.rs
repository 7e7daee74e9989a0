//! Draws the game's world: the cave in its light, and all that is in it.

mod actors;
mod lighting;
mod scenery;

use cavelight_core::{Cell, Point, Rect};
use cavelight_game::{Game, Phase, Thief};
use lighting::Light;

use super::camera;
use super::model::{Model, Screen};
use crate::art::{Canvas, Gpu, NightLook, Transform};

/// How many seconds the walls take to morph in the dragon's quake.
const QUAKE_TIME: f64 = 0.8;
/// What stands this many cells off the screen may still reach into it.
const MARGIN: f64 = 2.5;
/// The ambient light on the title, and once the game is won.
const TITLE_DAYLIGHT: f32 = 0.25;
const VICTORY_DAYLIGHT: f32 = 0.6;

/// One frame of the world, as it is being drawn.
struct Stage<'a> {
    model: &'a Model,
    game: &'a Game,
    /// The part of the world that is worth drawing.
    area: Rect,
    lights: Vec<Light>,
    /// In seconds, for what flickers, sways and floats. It stands still with reduced motion.
    time: f32,
    canvas: Canvas,
}

impl Stage<'_> {
    /// The cells of `area` that are on the floor, in row order.
    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (first, last) = (Cell::containing(self.area.min), Cell::containing(self.area.max));
        let (width, height) = self.game.floor.walls.size();
        let columns = first.x.max(0)..=last.x.min(width as i32 - 1);
        let rows = first.y.max(0)..=last.y.min(height as i32 - 1);
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }
}

/// A number for each place, from which what is there takes its variety.
fn seed_of(point: Point) -> u32 {
    let Cell { x, y } = Cell::containing(point);
    (x as u32).wrapping_mul(7919) ^ (y as u32).wrapping_mul(104_729)
}

pub fn draw(screen: egui::Rect, gpu: &mut Gpu, transform: Transform, model: &Model, time: f64) {
    let Game { floor, thief, .. } = &model.game;
    let time = if model.reduces_motion() { 0.0 } else { time as f32 };
    let [min, max] = [screen.min, screen.max].map(|corner| transform.to_world(corner));
    // While the camera zooms in, most of the floor is on the screen.
    let reach = Point::new(1.5, 1.5) * Thief::SIGHT_RANGE;
    let area =
        Rect { min: min.max(thief.at - reach), max: max.min(thief.at + reach) }.inflate(MARGIN);
    let mut stage = Stage {
        model,
        game: &model.game,
        area,
        lights: Vec::new(),
        time,
        canvas: Canvas::new(transform.scale),
    };
    let nightfall = camera::nightfall(model);
    let mut beams = Vec::new();
    if nightfall > 0.0 {
        beams = stage.gather_light();
        stage.draw_ground();
        stage.draw_what_stands();
        stage.draw_marks();
    }

    let progress = stage_progress(model);
    let index = (progress as usize).min(floor.stages.len() - 2);
    let is_settled = progress >= (floor.stages.len() - 1) as f32;
    let look = NightLook {
        before: &floor.stages[index],
        now: if is_settled { &floor.walls } else { &floor.stages[index + 1] },
        fade: (progress - index as f32).min(1.0),
        explored: &floor.explored,
        water: &floor.water,
        theme: floor.theme,
        time,
        daylight: (1.0 - nightfall).max(least_daylight(model)),
    };
    gpu.night(screen, transform, &look, &beams, &stage.canvas);
}

fn least_daylight(model: &Model) -> f32 {
    match model.game.phase {
        _ if model.screen == Screen::Title => TITLE_DAYLIGHT,
        Phase::Won => VICTORY_DAYLIGHT * (model.game.phase_time as f32).min(1.0),
        _ => 0.0,
    }
}

/// The index into `floor.stages`, the snapshots of the level's walls, to draw. Its fractional part is
/// the cross-fade to the next.
fn stage_progress(model: &Model) -> f32 {
    let last = (model.game.floor.stages.len() - 1) as f32;
    match model.effects.quake_age {
        Some(age) => (age / QUAKE_TIME) as f32,
        None => camera::forming(model) * last,
    }
}
