//! A run, and the screens round it.

use std::f64::consts::FRAC_PI_4;

use cavelight_core::{Point, seed_from_text};

use super::bot::{Bot, Style};
use super::effects::Effects;
use super::rules::{self, ARRIVAL_TIME, Event, Game, Mood, Phase, Record};
use super::save::{Save, Score};
use crate::dice::Dice;

/// The free cells that a throw with no aim looks for.
const THROWING_ROOM: f64 = 4.0;
/// Toward a guard it goes about half way, and at least this far.
const CLEAR_OF_THIEF: f64 = 1.3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// As typed. `None` is a new random cave for each run.
    pub seed: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The bot plays behind it.
    Title,
    Running,
    Paused,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// With this seed, or a new one.
    Start(Option<String>),
    Pause,
    Resume,
    Quit,
    Mute,
    Play(rules::Action),
    /// A throw with no aim: at a guard in chase, or else ahead.
    Toss,
}

/// What the first floor has still to teach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Walk,
    Lantern,
    Gems,
    Shutter,
    Throw,
    Stairs,
}

pub struct Model {
    pub settings: Settings,
    pub save: Save,
    pub screen: Screen,
    pub game: Game,
    pub effects: Effects,
    /// What is to be heard.
    pub sounds: Vec<Event>,
    /// Where the run that has ended stands among the best.
    pub place: Option<usize>,
    /// Whether Give up has been pressed once.
    pub is_wavering: bool,
    /// Whether the player started this run.
    is_own: bool,
    has_lit: bool,
    has_thrown: bool,
    bot: Bot,
    dice: Dice,
}

/// A run that is already under way, for the title.
fn show(dice: &mut Dice) -> Game {
    let mut game = Game::new(dice.seed());
    game.age = ARRIVAL_TIME;
    game.tick();
    game
}

impl Model {
    pub fn new(settings: Settings, save: Save, entropy: u64) -> Self {
        let mut dice = Dice::new(entropy);
        let game = show(&mut dice);
        let (effects, bot) = (Effects::new(&game), Bot::new(Style::Careful));
        Self {
            settings,
            save,
            screen: Screen::Title,
            game,
            effects,
            sounds: Vec::new(),
            place: None,
            is_wavering: false,
            is_own: false,
            has_lit: false,
            has_thrown: false,
            bot,
            dice,
        }
    }

    pub fn seed(&self) -> &str {
        self.settings.seed.as_deref().unwrap_or_default()
    }

    fn begin(&mut self, game: Game, screen: Screen) {
        (self.effects, self.game, self.screen, self.place) =
            (Effects::new(&game), game, screen, None);
        (self.is_own, self.is_wavering) = (false, false);
    }

    /// Shows where a recorded run ends. It earns no place among the best. Returns `false`, and does
    /// nothing, if that would end a run of the player's own.
    pub fn replay(&mut self, record: &Record) -> bool {
        if self.is_own && !self.game.is_over() {
            return false;
        }
        let game = record.replay();
        let screen = if game.is_over() { Screen::Running } else { Screen::Paused };
        self.settings.seed = Some(record.seed.to_string());
        self.begin(game, screen);
        true
    }

    pub fn apply(&mut self, action: Action) {
        const SEED_COUNT: usize = 1_000_000;
        match action {
            Action::Start(seed) => {
                self.settings.seed = seed.or_else(|| Some(self.dice.below(SEED_COUNT).to_string()));
                self.begin(Game::new(seed_from_text(self.seed())), Screen::Running);
                self.is_own = true;
                self.sounds.push(Event::Arrived);
            }
            Action::Pause if self.screen == Screen::Running && !self.game.is_over() => {
                self.screen = Screen::Paused;
            }
            Action::Resume if self.screen == Screen::Paused => {
                (self.screen, self.is_wavering) = (Screen::Running, false);
            }
            Action::Quit if self.screen == Screen::Paused && !self.is_wavering => {
                self.is_wavering = true;
            }
            Action::Quit => {
                if self.screen == Screen::Paused {
                    self.note(Event::Lost);
                }
                let game = show(&mut self.dice);
                self.settings.seed = None;
                self.begin(game, Screen::Title);
            }
            Action::Mute => self.save.muted ^= true,
            Action::Play(action) if self.screen == Screen::Running => self.game.apply(action),
            Action::Toss => self.apply(Action::Play(rules::Action::throw(self.aim()))),
            _ => {}
        }
    }

    fn aim(&self) -> Point {
        let thief = &self.game.thief;
        let chasers = self
            .game
            .floor
            .guards
            .iter()
            .filter(|guard| guard.is_heard && guard.mood == Mood::Chasing);
        let nearest = chasers
            .map(|guard| guard.at - thief.at)
            .min_by(|a, b| a.length().total_cmp(&b.length()));
        // Facing a wall, it goes the nearest way that has room.
        let ways = [0, 1, -1, 2, -2, 3, -3, 4]
            .map(|turn| Point::from_angle(thief.heading.angle() + f64::from(turn) * FRAC_PI_4));
        let has_room = |way: &Point| {
            self.game.floor.rock.line_of_sight(thief.at, thief.at + *way * THROWING_ROOM)
        };
        let ahead = ways.into_iter().find(has_room).unwrap_or(thief.heading);
        nearest.map_or(ahead * 100.0, |way| way * (CLEAR_OF_THIEF / way.length()).max(0.55))
    }

    pub fn tick(&mut self) {
        match self.screen {
            Screen::Title if self.game.is_over() => {
                let game = show(&mut self.dice);
                self.begin(game, Screen::Title);
            }
            Screen::Title => self.bot.step(&mut self.game),
            Screen::Running => self.game.tick(),
            Screen::Paused => {}
        }
        for (event, at) in std::mem::take(&mut self.game.events) {
            self.effects.show(event, at);
            let is_near = at.distance(self.game.thief.at) < rules::SIGHT || event != Event::Burnt;
            if self.screen != Screen::Title && is_near {
                self.sounds.push(event);
                self.note(event);
            }
        }
        self.effects.tick(&self.game);
    }

    fn note(&mut self, event: Event) {
        self.has_lit |= event == Event::Lantern;
        self.has_thrown |= event == Event::Thrown;
        if self.is_own && matches!(event, Event::Won | Event::Lost) {
            let Game { score, floor, .. } = &self.game;
            let (seconds, seed, floor) =
                (self.game.seconds() as u32, self.seed().into(), floor.depth as u32 + 1);
            self.place = self.save.add(Score {
                score: *score,
                seconds,
                seed,
                floor,
                won: event == Event::Won,
            });
        }
    }

    /// The one thing worth saying now, on the first floor.
    pub fn lesson(&self) -> Option<Lesson> {
        let Game { floor, thief, phase, .. } = &self.game;
        let guard = floor.guards.iter().any(|guard| guard.is_seen);
        [
            (
                Lesson::Walk,
                floor.seconds < 30.0 && thief.at.distance(floor.start) < 2.0 && !self.has_lit,
            ),
            (Lesson::Shutter, guard && thief.is_lantern_open),
            (Lesson::Throw, guard && !self.has_thrown),
            (Lesson::Lantern, !self.has_lit && !thief.is_lantern_open),
            (Lesson::Gems, floor.taken == 0),
            (Lesson::Stairs, floor.is_open()),
        ]
        .into_iter()
        .find_map(|(lesson, is_due)| {
            (is_due && floor.depth == 0 && *phase == Phase::Playing).then_some(lesson)
        })
    }
}

/// The date in UTC, which is the day's seed.
pub fn date(unix_seconds: f64) -> String {
    let now = time::UtcDateTime::from_unix_timestamp(unix_seconds as i64)
        .unwrap_or(time::UtcDateTime::UNIX_EPOCH);
    now.date().to_string()
}
