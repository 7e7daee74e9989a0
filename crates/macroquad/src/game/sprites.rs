//! Draws the objects on the game's current level (`Floor`) that the player knows of: moss (Life
//! cells), gems and the exit, the thief (the player), guards, the dragon, thrown spores and sparks.
//! Sizes are in cells unless they say otherwise.

use cavelight_core::{Cell, Eye, Grid, Point, View};
use cavelight_game::{CAUGHT_TIME, Dragon, Floor, Game, Guard, Mood, Phase, Thief};
use egui::{Painter, Pos2, Vec2};

use super::camera;
use super::effects::Spark;
use super::lighting::mood_color;
use super::model::Model;
use crate::art::figures::{self, Sign};
use crate::art::{Transform, color, palette, sprites};

/// Draws everything, from the ground up.
pub fn draw(painter: &Painter, transform: Transform, model: &Model, time: f32) {
    let Game { floor, thief, .. } = &model.game;
    let canvas = Canvas { painter, transform, cell: transform.scale, time };
    if model.game.phase == Phase::Arriving && camera::nightfall(&model.game) == 0.0 {
        canvas.start_marker(&model.game);
        return;
    }
    let sight = floor.rock.view(&Eye::at(thief.at).range(Thief::SIGHT_RANGE)).unwrap_or_default();
    canvas.moss(floor, &sight);
    canvas.treasure(floor);
    canvas.thief(&model.game);
    if let Some(dragon) = &floor.dragon {
        let is_known = sight.contains(dragon.at) || floor.is_explored(Cell::containing(dragon.at));
        canvas.dragon(dragon, is_known, thief);
    }
    for guard in floor.guards.iter().filter(|guard| guard.is_heard) {
        canvas.guard(guard);
    }
    canvas.hint_arrow(&model.game);
    canvas.spores(&model.game);
    canvas.sparks(&model.effects.sparks);
}

struct Canvas<'a> {
    painter: &'a Painter,
    transform: Transform,
    /// The size of a cell, in points.
    cell: f32,
    time: f32,
}

impl Canvas<'_> {
    fn at(&self, point: Point) -> Pos2 {
        self.transform.to_screen(point)
    }

    /// Marks the thief during the level's zoomed-out intro. The marker grows for the first second.
    fn start_marker(&self, game: &Game) {
        const MIN_POINTS: f32 = 7.0;
        let radius = self.cell.max(MIN_POINTS) * (game.phase_time as f32).min(1.0);
        let at = self.at(game.thief.at);
        sprites::marker(self.painter, at, radius, color(palette::CLOAK), false, self.time);
    }

    fn moss(&self, floor: &Floor, sight: &View) {
        /// Moss grows or shrinks in this share of a generation.
        const GROWING_SHARE: f32 = 0.5;
        let is_set = |grid: &Grid, cell: Cell| grid.get(cell) == Some(true);
        let moss = &floor.moss;
        for &vent in &moss.vents {
            if floor.is_explored(vent) && !is_set(&floor.walls, vent) {
                figures::vent(self.painter, self.at(vent.center()), self.cell, self.time);
            }
        }
        let change = (moss.progress as f32 / GROWING_SHARE).min(1.0);
        let dying = moss.previous.iter_set().filter(|&cell| !is_set(moss.cells(), cell));
        for cell in moss.cells().iter_set().chain(dying) {
            if sight.contains(cell.center()) {
                let old_size = f32::from(is_set(&moss.previous, cell));
                let new_size = f32::from(is_set(moss.cells(), cell));
                let size = self.cell * egui::lerp(old_size..=new_size, change);
                figures::moss(
                    self.painter,
                    self.at(cell.center()),
                    size,
                    is_set(&moss.frozen, cell),
                );
            }
        }
    }

    fn treasure(&self, floor: &Floor) {
        const GEM_RADIUS: f32 = 0.52;
        const BOB_HEIGHT: f32 = 0.08;
        const BOB_RATE: f32 = 3.0;
        const REMEMBERED_BRIGHTNESS: f32 = 0.3;
        if floor.is_open() || floor.is_explored(Cell::containing(floor.exit)) {
            let draw_exit = if floor.dragon.is_some() { figures::hoard } else { figures::stairs };
            draw_exit(self.painter, self.at(floor.exit), self.cell, floor.is_open(), self.time);
        }
        let bob = Vec2::Y * self.cell * BOB_HEIGHT * (self.time * BOB_RATE).sin();
        for gem in floor.gems.iter().filter(|gem| gem.is_known) {
            let lit = if gem.is_seen { 1.0 } else { REMEMBERED_BRIGHTNESS };
            sprites::gem(
                self.painter,
                self.at(gem.at) + bob,
                self.cell * GEM_RADIUS,
                lit,
                self.time,
            );
        }
    }

    /// Draws the thief, who blinks during the grace period after spawning, and shrinks when caught.
    fn thief(&self, game: &Game) {
        const BLINKS_A_SECOND: f32 = 5.0;
        const HIDDEN_SHARE: f32 = 0.35;
        const STRIDE_RATE: f32 = 14.0;
        let thief = &game.thief;
        let is_blinked_out =
            thief.grace > 0.0 && (self.time * BLINKS_A_SECOND).fract() < HIDDEN_SHARE;
        let size = match game.phase {
            Phase::Lost => return,
            Phase::Playing if is_blinked_out => return,
            Phase::Caught => self.cell * (1.0 - (game.phase_time / CAUGHT_TIME) as f32),
            Phase::Arriving | Phase::Playing | Phase::Won => self.cell,
        };
        let heading = thief.heading.angle() as f32;
        let stride = thief.velocity.length() as f32 * (self.time * STRIDE_RATE).sin();
        figures::thief(
            self.painter,
            self.at(thief.at),
            size,
            heading,
            thief.is_lantern_open,
            stride,
        );
    }

    /// Draws the dragon if `is_known`. Its alarm badge is drawn over the thief either way.
    fn dragon(&self, dragon: &Dragon, is_known: bool, thief: &Thief) {
        const FLAME_WIDTH: f32 = 2.0;
        let Self { painter, cell, time, .. } = *self;
        let at = self.at(dragon.at);
        let target = self.at(thief.at);
        if is_known {
            figures::dragon(painter, at, cell, dragon.facing as f32, dragon.is_awake, time);
        }
        if dragon.alarm > 0.0 {
            let ink = color(palette::GAZE);
            figures::sign(painter, target, cell, Sign::Gaze, dragon.alarm as f32, ink);
        }
        if dragon.alarm >= 1.0 {
            figures::flame(painter, at, target, FLAME_WIDTH * cell, time);
        }
    }

    fn guard(&self, guard: &Guard) {
        const EDGE_RIPPLE_SIZE: f32 = 1.4;
        const EDGE_GUARD_SIZE: f32 = 0.7;
        const FLAME_WIDTH: f32 = 0.8;
        let Self { painter, cell, time, .. } = *self;
        let at = self.at(guard.at);
        let ink = color(mood_color(guard.mood));
        let facing = guard.facing as f32;
        let is_chasing = guard.mood == Mood::Chasing;

        // On a narrow screen an off-screen guard can still see the thief, so draw it at the edge.
        if !painter.clip_rect().contains(at) {
            let edge = painter.clip_rect().shrink(cell).clamp(at);
            figures::footsteps(painter, edge, EDGE_RIPPLE_SIZE * cell, ink, time);
            figures::guard(painter, edge, EDGE_GUARD_SIZE * cell, facing, ink, is_chasing);
            return;
        }
        if !guard.is_seen {
            figures::footsteps(painter, at, cell, ink, time);
            return;
        }
        figures::guard(painter, at, cell, facing, ink, is_chasing);
        if let Some(burning) = guard.burning {
            figures::flame(painter, at, self.at(burning.at), FLAME_WIDTH * cell, time);
        }
        let sign = match guard.mood {
            Mood::Patrolling => return,
            Mood::Suspicious => Sign::Doubt,
            Mood::Searching => Sign::Search,
            Mood::Chasing => Sign::Alarm,
        };
        figures::sign(painter, at, cell, sign, guard.alarm as f32, ink);
    }

    fn hint_arrow(&self, game: &Game) {
        const MIN_DISTANCE: f64 = 3.0;
        let thief = game.thief.at;
        let Some(target) = game.floor.hint_target(thief) else { return };
        if game.phase == Phase::Playing && target.distance(thief) > MIN_DISTANCE {
            let ink =
                color(if game.floor.is_open() { palette::ENTRANCE } else { palette::CRYSTAL });
            let angle = (target - thief).angle() as f32;
            figures::arrow(self.painter, self.at(thief), self.cell, angle, ink, self.time);
        }
    }

    fn spores(&self, game: &Game) {
        const SIZE: f32 = 0.5;
        for flight in &game.flights {
            // A parabola that is one cell high.
            let height = 4.0 * (flight.progress * (1.0 - flight.progress)) as f32;
            let ground = self.at(flight.from.lerp(flight.to, flight.progress));
            figures::moss(
                self.painter,
                ground - Vec2::Y * self.cell * height,
                SIZE * self.cell,
                false,
            );
        }
    }

    /// Each shrinks and fades in its last second.
    fn sparks(&self, sparks: &[Spark]) {
        const RADIUS: f32 = 0.13;
        for spark in sparks {
            let left = spark.seconds_left.min(1.0) as f32;
            let ink = color(spark.color).gamma_multiply(left.sqrt());
            self.painter.circle_filled(self.at(spark.at), self.cell * RADIUS * left, ink);
        }
    }
}
