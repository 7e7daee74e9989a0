//! The cave, its light, and what stands in it.

use cavelight_core::{Cell, Eye, Point, View};
use egui::emath::easing;
use egui::{Painter, Rect, Ui, Vec2};

use super::model::{Model, Screen};
use super::rules::{ARRIVAL_TIME, CAUGHT_TIME, Dragon, Floor, Game, Guard, Mood, Phase, SIGHT};
use crate::art::figures::{self, Sign};
use crate::art::{Beam, Gpu, NightLook, color, palette, sprites};
use crate::ui::Lens;

/// The screen shows about this many cells, and no fewer than this across its shorter side.
const CELLS_IN_VIEW: f32 = 1000.0;
const LEAST_ACROSS: f32 = 21.0;
/// The share of the arrival in which the floor condenses. In the rest, night falls.
const CONDENSING: f32 = 0.62;
/// Each light is cast from three points this far from its middle, which softens its shadows.
const SOFTNESS: f64 = 0.13;
/// Behind the title, there is just enough to show the whole cave as if remembered.
const TITLE_DAYLIGHT: f32 = 0.05;
/// Seconds for the walls to settle after a roar.
const QUAKE_TIME: f64 = 0.8;

/// From 0, when the whole floor shows, to 1.
fn nightfall(game: &Game) -> f32 {
    let share = if game.phase == Phase::Arriving { (game.age / ARRIVAL_TIME) as f32 } else { 1.0 };
    easing::cubic_in_out(((share - CONDENSING) / (1.0 - CONDENSING)).clamp(0.0, 1.0))
}

pub fn lens(screen: Rect, model: &Model, time: f64) -> Lens {
    let (Model { game, effects, .. }, night) = (model, nightfall(&model.game));
    let size = Vec2::new(game.floor.walls.width() as f32, game.floor.walls.height() as f32);
    let close = (screen.area() / CELLS_IN_VIEW).sqrt().min(screen.size().min_elem() / LEAST_ACROSS);
    let scale = egui::lerp((screen.size() / size).min_elem() * 0.94..=close, night).max(0.01);
    let whole = Point::new(size.x.into(), size.y.into()) / 2.0;
    let middle = whole.lerp(effects.camera, night.into())
        + Point::new((time * 61.0).sin(), (time * 47.0).cos()) * effects.shake;
    let half = Point::new(screen.width().into(), screen.height().into()) / f64::from(2.0 * scale);
    Lens::across(screen, 2.0 * half.x).within(half - middle, 1.0)
}

fn mood_color(guard: &Guard) -> palette::Rgb {
    match guard.mood {
        Mood::Patrolling => palette::TORCH,
        Mood::Suspicious | Mood::Searching => palette::CURSOR,
        Mood::Chasing => palette::GUARD,
    }
}

/// A light's middle, cone, reach, colour and strength.
type Lamp = (Point, (f64, f64), f64, palette::Rgb, f32);

fn lights(model: &Model, time: f64) -> Vec<Lamp> {
    let Game { floor, thief, .. } = &model.game;
    let flicker = |phase: f64| {
        1.0 + 0.035 * (time * 11.0 + phase).sin() + 0.025 * (time * 23.7 + 2.0 * phase).sin()
    };
    let all_round = (0.0, std::f64::consts::TAU);
    let own = if thief.is_lantern_open {
        (palette::LIGHT_NEAR.lerp(palette::LIGHT_MIDDLE, 0.55), 1.45)
    } else {
        (palette::WALL_EDGE, 0.75)
    };
    let mut lights =
        vec![(thief.at, all_round, 1.15 * model.effects.reach * flicker(0.0), own.0, own.1)];
    for (index, guard) in floor
        .guards
        .iter()
        .enumerate()
        .filter(|(_, guard)| guard.at.distance(thief.at) < SIGHT + Guard::REACH)
    {
        let (ink, strength) = (mood_color(guard), 1.5 * flicker(index as f64) as f32);
        lights.push((
            guard.at,
            (guard.facing, Guard::CONE),
            1.15 * Guard::REACH,
            ink,
            0.55 * strength,
        ));
        // The bright part is where it sees even a shuttered thief.
        lights.push((
            guard.at,
            (guard.facing, Guard::CONE),
            1.08 * Guard::KEEN_REACH,
            ink,
            0.7 * strength,
        ));
        lights.push((guard.at, all_round, 1.8, ink, 0.5));
    }
    if let Some(dragon) = &floor.dragon {
        lights.push((dragon.at, all_round, 9.0, palette::GOLD, 0.8));
        lights.extend(dragon.is_awake.then_some((
            dragon.at,
            (dragon.facing, Dragon::CONE),
            1.4 * Dragon::REACH,
            palette::GAZE,
            1.5,
        )));
    }
    lights.extend(floor.is_open().then_some((floor.exit, all_round, 4.5, palette::ENTRANCE, 0.7)));
    lights
}

/// Returns what the thief can see.
fn ground(screen: Rect, gpu: &mut Gpu, lens: Lens, model: &Model, time: f64) -> View {
    let (game, floor) = (&model.game, &model.game.floor);
    let (mut view, mut beams) = (View::default(), Vec::new());
    let mut cast = |at: Point, shape: &dyn Fn(Eye) -> Eye, beam: Beam| {
        for turn in [0.5, 2.6, 4.7] {
            let eye = shape(Eye::at(at + Point::from_angle(turn) * SOFTNESS)).tolerance(0.01);
            if floor.scene.view_into(&eye, &mut view).is_ok() {
                beams.extend(view.triangles().map(|triangle| (beam, triangle)));
            }
        }
    };
    for (at, (facing, width), reach, ink, strength) in lights(model, time) {
        let beam = Beam::Light { source: at, reach, color: color(ink), strength: strength / 3.0 };
        cast(at, &|eye| eye.cone(facing, width).range(reach), beam);
    }
    cast(
        game.thief.at,
        &|eye| eye.range(1.2 * SIGHT),
        Beam::Sight { source: game.thief.at, reach: 1.2 * SIGHT, strength: 1.0 / 3.0 },
    );

    let last = floor.stages.len() - 1;
    let progress = match &floor.dragon {
        _ if game.phase == Phase::Arriving => {
            (game.age / ARRIVAL_TIME) as f32 / CONDENSING * last as f32
        }
        Some(dragon) if dragon.roars > 0 => (dragon.quiet / QUAKE_TIME) as f32,
        _ => last as f32,
    };
    let stage = (progress as usize).min(last - 1);
    let look = NightLook {
        before: &floor.stages[stage],
        now: &floor.stages[stage + 1],
        fade: (progress - stage as f32).min(1.0),
        explored: &floor.explored,
        daylight: (1.0 - nightfall(game)).max(if model.screen == Screen::Title {
            TITLE_DAYLIGHT
        } else {
            0.0
        }),
    };
    gpu.night(screen, lens, &look, beams.into_iter());
    floor.rock.view(&Eye::at(game.thief.at).range(SIGHT)).unwrap_or_default()
}

fn moss(painter: &Painter, lens: Lens, floor: &Floor, sight: &View, time: f32) {
    let moss = &floor.moss;
    for &vent in moss.vents.iter().filter(|&&vent| {
        floor.explored.get(vent) == Some(true) && floor.walls.get(vent) == Some(false)
    }) {
        figures::vent(painter, lens.to_screen(vent.center()), lens.scale, time);
    }
    let is_set = |grid: &cavelight_core::Grid, cell: Cell| f32::from(grid.get(cell) == Some(true));
    let dying = moss.before.iter_set().filter(|&cell| is_set(moss.cells(), cell) == 0.0);
    for cell in moss.cells().iter_set().chain(dying).filter(|cell| sight.contains(cell.center())) {
        let growth = egui::lerp(
            is_set(&moss.before, cell)..=is_set(moss.cells(), cell),
            (2.0 * moss.share as f32).min(1.0),
        );
        figures::moss(
            painter,
            lens.to_screen(cell.center()),
            lens.scale * growth,
            is_set(&moss.frozen, cell) > 0.0,
        );
    }
}

fn treasure(painter: &Painter, lens: Lens, floor: &Floor, time: f32) {
    let exit = lens.to_screen(floor.exit);
    if floor.is_open() || floor.explored.get(Cell::containing(floor.exit)) == Some(true) {
        let draw = if floor.dragon.is_some() { figures::hoard } else { figures::stairs };
        draw(painter, exit, lens.scale, floor.is_open(), time);
    }
    for gem in floor.gems.iter().filter(|gem| gem.is_known) {
        let at = lens.to_screen(gem.at) + Vec2::Y * lens.scale * 0.08 * (time * 3.0).sin();
        sprites::gem(painter, at, lens.scale * 0.52, if gem.is_seen { 1.0 } else { 0.3 }, time);
    }
}

fn foes(painter: &Painter, lens: Lens, game: &Game, sight: &View, time: f32) {
    if let Some(dragon) = &game.floor.dragon
        && (sight.contains(dragon.at)
            || game.floor.explored.get(Cell::containing(dragon.at)) == Some(true))
    {
        figures::dragon(
            painter,
            lens.to_screen(dragon.at),
            lens.scale,
            dragon.facing as f32,
            dragon.is_awake,
            time,
        );
    }
    if let Some(dragon) = game.floor.dragon.as_ref().filter(|dragon| dragon.alarm > 0.0) {
        let thief = lens.to_screen(game.thief.at);
        figures::sign(
            painter,
            thief,
            lens.scale,
            Sign::Gaze,
            dragon.alarm as f32,
            color(palette::GAZE),
        );
        if dragon.alarm >= 1.0 {
            figures::flame(painter, lens.to_screen(dragon.at), thief, 2.0 * lens.scale, time);
        }
    }
    for guard in game.floor.guards.iter().filter(|guard| guard.is_heard) {
        let (at, ink) = (lens.to_screen(guard.at), color(mood_color(guard)));
        // A guard can see from beyond a narrow screen, and is then shown at its edge.
        if !painter.clip_rect().contains(at) {
            let edge = painter.clip_rect().shrink(lens.scale).clamp(at);
            figures::footsteps(painter, edge, 1.4 * lens.scale, ink, time);
            figures::guard(
                painter,
                edge,
                0.7 * lens.scale,
                guard.facing as f32,
                ink,
                guard.mood == Mood::Chasing,
            );
            continue;
        }
        if !guard.is_seen {
            figures::footsteps(painter, at, lens.scale, ink, time);
            continue;
        }
        figures::guard(
            painter,
            at,
            lens.scale,
            guard.facing as f32,
            ink,
            guard.mood == Mood::Chasing,
        );
        if let Some((moss, _)) = guard.burning {
            figures::flame(painter, at, lens.to_screen(moss), 0.8 * lens.scale, time);
        }
        let sign = match guard.mood {
            Mood::Patrolling => continue,
            Mood::Suspicious => Sign::Doubt,
            Mood::Searching => Sign::Search,
            Mood::Chasing => Sign::Alarm,
        };
        figures::sign(painter, at, lens.scale, sign, guard.alarm as f32, ink);
    }
}

pub fn world(ui: &Ui, gpu: &mut Gpu, lens: Lens, model: &Model) {
    let (screen, painter, game, seconds) =
        (ui.max_rect(), ui.painter(), &model.game, ui.input(|input| input.time));
    let (sight, time, thief) =
        (ground(screen, gpu, lens, model, seconds), seconds as f32, &game.thief);
    if game.phase == Phase::Arriving && nightfall(game) == 0.0 {
        let size = lens.scale.max(7.0) * (game.age as f32).min(1.0);
        return sprites::marker(
            painter,
            lens.to_screen(thief.at),
            size,
            color(palette::CLOAK),
            false,
            time,
        );
    }
    moss(painter, lens, &game.floor, &sight, time);
    treasure(painter, lens, &game.floor, time);

    let at = lens.to_screen(thief.at);
    let is_blinking =
        thief.grace > 0.0 && game.phase == Phase::Playing && (time * 5.0).fract() < 0.35;
    let size = lens.scale
        * if game.phase == Phase::Caught { 1.0 - (game.age / CAUGHT_TIME) as f32 } else { 1.0 };
    if !is_blinking && game.phase != Phase::Lost {
        let stride = thief.way.length() as f32 * (time * 14.0).sin();
        figures::thief(
            painter,
            at,
            size,
            thief.heading.angle() as f32,
            thief.is_lantern_open,
            stride,
        );
    }
    foes(painter, lens, game, &sight, time);
    if let Some(goal) = game
        .floor
        .scent(thief.at)
        .filter(|goal| game.phase == Phase::Playing && goal.distance(thief.at) > 3.0)
    {
        let ink = if game.floor.is_open() { palette::ENTRANCE } else { palette::CRYSTAL };
        figures::pointer(
            painter,
            at,
            lens.scale,
            (goal - thief.at).angle() as f32,
            color(ink),
            time,
        );
    }
    for flight in &game.flights {
        let lift = Vec2::Y * lens.scale * 4.0 * (flight.share * (1.0 - flight.share)) as f32;
        figures::moss(
            painter,
            lens.to_screen(flight.from.lerp(flight.to, flight.share)) - lift,
            0.5 * lens.scale,
            false,
        );
    }
    for spark in &model.effects.sparks {
        let fading = spark.life.min(1.0) as f32;
        painter.circle_filled(
            lens.to_screen(spark.at),
            lens.scale * 0.13 * fading,
            color(spark.color).gamma_multiply(fading.sqrt()),
        );
    }
}
