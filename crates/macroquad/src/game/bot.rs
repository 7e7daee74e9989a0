//! A player that is a program. It has a player's actions, and knows only what the screen shows:
//! explored cells, gems that have glinted, guards in sight or earshot, the gaze and the scent.

use std::collections::VecDeque;

use cavelight_core::{Cell, Grid, Point};

use super::rules::{Action, Dragon, Game, Mood, Phase, SIGHT};

/// It thinks once in this many steps, about as often as a quick player.
const REACTION: u64 = 12;
/// Thoughts for which it minds a guard that it has lost.
const MEMORY: u32 = 22;
/// Thoughts without getting on, after which it throws a decoy.
const PATIENCE: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Careful,
    /// It ignores the guards.
    #[cfg_attr(
        all(target_arch = "wasm32", not(test)),
        expect(dead_code, reason = "only a flag chooses it")
    )]
    Reckless,
}

#[derive(Clone, Copy)]
struct Threat {
    at: Point,
    ahead: Point,
    is_chasing: bool,
    fades_in: u32,
}

pub struct Bot {
    style: Style,
    /// By the guards' order.
    threats: Vec<Option<Threat>>,
    stalled: u32,
    reloading: u32,
}

impl Bot {
    pub fn new(style: Style) -> Self {
        Self { style, threats: Vec::new(), stalled: 0, reloading: 0 }
    }

    /// Acts if it is time to, and moves the game on a step.
    pub fn step(&mut self, game: &mut Game) {
        if game.phase != Phase::Playing {
            self.threats.clear();
        } else if game.record.steps.is_multiple_of(REACTION) {
            self.think(game).into_iter().for_each(|action| game.apply(action));
        }
        game.tick();
    }

    fn think(&mut self, game: &Game) -> Vec<Action> {
        let (floor, me) = (&game.floor, game.thief.at);
        self.threats.resize(floor.guards.len(), None);
        for (threat, guard) in
            self.threats.iter_mut().zip(&floor.guards).filter(|_| self.style == Style::Careful)
        {
            // Of a guard that is only heard, a player has the way that the ripples move.
            let moved = threat.map(|old| guard.at - old.at).filter(|way| way.length() > 0.01);
            let heard = moved.map(|way| way / way.length()).or(threat.map(|old| old.ahead));
            let sensed = Threat {
                at: guard.at,
                ahead: if guard.is_seen {
                    Point::from_angle(guard.facing)
                } else {
                    heard.unwrap_or_default()
                },
                is_chasing: guard.mood == Mood::Chasing
                    && !(guard.is_seen && guard.burning.is_some()),
                fades_in: MEMORY,
            };
            let fading = threat
                .filter(|it| it.fades_in > 0)
                .map(|it| Threat { fades_in: it.fades_in - 1, ..it });
            *threat = guard.is_heard.then_some(sensed).or(fading);
        }
        let threats: Vec<_> = self.threats.iter().flatten().copied().collect();
        let nearest = threats.iter().min_by(|a, b| a.at.distance(me).total_cmp(&b.at.distance(me)));
        let gaze = floor.dragon.as_ref().filter(|dragon| is_about_to_see(game, dragon));

        let mut actions = Vec::new();
        let wants_light =
            gaze.is_none() && nearest.is_none_or(|threat| threat.at.distance(me) > 16.0);
        actions.extend((wants_light != game.thief.is_lantern_open).then_some(Action::Lantern));

        let (way, gets_on) = route(game, &threats);
        self.stalled = if gets_on { self.stalled.saturating_sub(1) } else { self.stalled + 1 };
        self.reloading = self.reloading.saturating_sub(1);
        let chaser =
            threats.iter().find(|threat| threat.is_chasing && threat.at.distance(me) < 6.0);
        let decoy = nearest.filter(|_| self.stalled > PATIENCE && game.spores > 1);
        let throw = chaser
            .map(|threat| (threat.at - me) * 0.55)
            .or(decoy.map(|threat| (threat.at - me) * 2.0));
        if let Some(offset) = throw.filter(|_| self.reloading == 0) {
            actions.push(Action::throw(offset));
            (self.reloading, self.stalled) = (12, 0);
        }
        actions.push(Action::walk(if gaze.is_some() && chaser.is_none() {
            Point::default()
        } else {
            way * 9.0
        }));
        actions
    }
}

fn is_about_to_see(game: &Game, dragon: &Dragon) -> bool {
    let (way, ahead) = (game.thief.at - dragon.at, Point::from_angle(dragon.facing));
    let turn = Point::new(ahead.dot(way), ahead.cross(way)).angle();
    let is_near = dragon.is_awake && (-Dragon::CONE * 0.7..Dragon::CONE).contains(&turn);
    is_near && way.length() < SIGHT && game.floor.rock.line_of_sight(dragon.at, game.thief.at)
        || dragon.alarm > 0.1
}

/// Whether rock that has been explored stands between the two.
fn is_sheltered(game: &Game, from: Point, to: Point) -> bool {
    let hit = game.floor.rock.ray_cast(from, to).filter(|hit| hit.distance < from.distance(to));
    hit.is_some_and(|hit| game.floor.explored.get(Cell::containing(hit.point)) == Some(true))
}

/// The cells that are unsafe to enter, and those that are unsafe even to flee through.
fn hazards(game: &Game, threats: &[Threat]) -> [Grid; 2] {
    let mut none = game.floor.explored.clone();
    none.fill(false);
    let [mut wary, mut deadly] = [none.clone(), none];
    for threat in threats {
        let (middle, closest) = (Cell::containing(threat.at), threat.at.distance(game.thief.at));
        for cell in (-11..=11).flat_map(|dy| (-11..=11).map(move |dx| middle.offset(dx, dy))) {
            let (way, distance) = (cell.center() - threat.at, cell.center().distance(threat.at));
            let reach = if threat.is_chasing {
                11.0
            } else if way.dot(threat.ahead) > 0.45 * distance {
                8.5
            } else {
                3.2
            };
            if distance < reach && (distance < 3.2 || !is_sheltered(game, threat.at, cell.center()))
            {
                wary.set(cell, true);
            }
            if distance < (closest - 0.8).min(5.5) {
                deadly.set(cell, true);
            }
        }
    }
    [wary, deadly]
}

/// The way to walk, and whether that is toward a goal rather than a wait or a retreat.
fn route(game: &Game, threats: &[Threat]) -> (Point, bool) {
    let (floor, here, [wary, deadly]) =
        (&game.floor, Cell::containing(game.thief.at), hazards(game, threats));
    let is_in = |grid: &Grid, cell: Cell| grid.get(cell).unwrap_or(true);
    let may_be_floor = |cell: Cell| {
        floor.explored.get(cell).is_some_and(|known| !known || !is_in(&floor.walls, cell))
    };
    let search = |avoid: &Grid, is_goal: &dyn Fn(Cell) -> bool| {
        first_step(
            floor.walls.size(),
            here,
            |cell| may_be_floor(cell) && !is_in(avoid, cell),
            is_goal,
        )
    };
    let toward =
        |step: Option<Cell>| step.map_or(Point::default(), |cell| cell.center() - game.thief.at);
    if is_in(&wary, here) {
        return (
            toward(search(&deadly, &|cell| !is_in(&wary, cell) && is_in(&floor.explored, cell))),
            false,
        );
    }
    let known = floor.gems.iter().filter(|gem| gem.is_known && !floor.is_open()).map(|gem| gem.at);
    let goals: Vec<_> = known.chain(floor.scent(game.thief.at)).map(Cell::containing).collect();
    let is_goal = |cell: Cell| {
        if goals.is_empty() { !is_in(&floor.explored, cell) } else { goals.contains(&cell) }
    };
    let step = search(&wary, &is_goal);
    // With the way blocked, it goes as far as is safe, and waits.
    let partly = || search(&deadly, &is_goal).filter(|&cell| !is_in(&wary, cell));
    (toward(step.or_else(partly)), step.is_some())
}

/// The first step of a shortest walk to a goal. It may be diagonal where both sides are open.
fn first_step(
    (width, height): (u32, u32),
    from: Cell,
    is_open: impl Fn(Cell) -> bool,
    is_goal: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let (mut seen, mut queue) = (Grid::new(width, height).ok()?, VecDeque::from([(from, None)]));
    while let Some((cell, first)) = queue.pop_front() {
        if is_goal(cell) {
            return first.or(Some(cell));
        }
        for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)] {
            let next = cell.offset(dx, dy);
            let is_clear = || {
                is_open(next)
                    && (dx * dy == 0 || is_open(cell.offset(dx, 0)) && is_open(cell.offset(0, dy)))
            };
            if seen.get(next) == Some(false) && is_clear() {
                seen.set(next, true);
                queue.push_back((next, first.or(Some(next))));
            }
        }
    }
    None
}

/// A whole run. One that goes on for twenty minutes is given up.
#[cfg(any(test, not(target_arch = "wasm32")))]
pub fn play(seed: u64, style: Style) -> Game {
    let (mut game, mut bot) = (Game::new(seed), Bot::new(style));
    while !game.is_over() && game.seconds() < 1200.0 {
        bot.step(&mut game);
        game.events.clear();
    }
    game
}
