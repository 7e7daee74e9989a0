//! The state of the game's front end: the current run (playthrough), which screen is showing, and the
//! best scores. It needs no window.

mod lessons;
mod replays;

use cavelight_core::Point;
use cavelight_game::{Action as Move, Event, Game, Happening, OldEnding, Phase, Record};
use cavelight_game::{RecordError, TICK, Theme};
use lessons::Learnt;
pub use lessons::Lesson;
pub use replays::{Playback, Refusal};

use super::effects::Effects;
use super::run::Run;
use super::save::{Save, Score};
use crate::random::Random;

/// Give up takes its second press only after this many seconds, which is longer than a double click.
const CONFIRMATION_DELAY: f64 = 0.6;
/// What guards and furnaces do is heard within this many cells.
const EARSHOT: f64 = 13.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// The seed as the user typed it. `None` gives a new random cave for each run.
    pub seed: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The title menu, before the sleeping dragon.
    Title,
    Running,
    Paused,
    /// A shared run is being played back.
    Watching,
}

/// What the title or the pause shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Menu,
    Best,
    Controls,
    Map,
    /// How a run under the rules of release 0.1 ended.
    OldRun(Result<OldEnding, RecordError>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Starts a run with this seed, or with a random one.
    Start(Option<String>),
    /// Goes back into the run that waits on the title, or watches it.
    Continue,
    /// Shows a page. A run that is being played pauses for it.
    Show(Page),
    /// Goes back from a page to wherever it was called up.
    Back,
    Pause,
    Resume,
    Quit,
    Mute,
    ToggleMotion,
    Play(Move),
    /// Throws at the nearest chasing guard, or else ahead.
    AutoThrow,
    /// In a replay: stops or goes on, takes the next speed, skips a floor, or hands the thief over.
    TogglePlayback,
    ChangeSpeed,
    SkipFloor,
    TakeOver,
}

pub struct Model {
    pub settings: Settings,
    pub save: Save,
    pub screen: Screen,
    pub page: Page,
    pub game: Game,
    pub effects: Effects,
    /// The events whose sounds have yet to be played.
    pub sounds: Vec<Event>,
    /// Where the run that has ended stands among the best, from 0.
    pub rank: Option<usize>,
    /// The run that the title offers to continue, or that is being watched.
    pub waiting: Option<Run>,
    /// That run, as far as it has been played again.
    pub playback: Option<Playback>,
    /// The date in UTC, as `YYYY-MM-DD`.
    pub today: String,
    /// Whether the system asks for reduced motion.
    pub system_reduces_motion: bool,
    /// Rises whenever the run may have changed.
    pub edits: u64,
    /// Whether a new run has replaced an unfinished one since its keeper last asked.
    pub is_fresh_start: bool,
    /// The seconds since Give up was pressed, while it waits for a second press.
    pub confirming_quit: Option<f64>,
    /// Whether the page was called up in play, so that Back resumes.
    is_page_over_play: bool,
    /// The seed of the run that was last played, and the steps that it reached.
    farthest: Option<(String, u64)>,
    /// Whether the player has played this run from its start, with no rewinding, so that it is scored.
    pub is_players_run: bool,
    learnt: Learnt,
    random: Random,
}

/// The scene behind the title: the thief at the edge of the dragon's gold.
fn title_scene() -> Game {
    const THIEF_OFFSET: Point = Point::new(-6.2, 3.2);
    let mut game = Game::on_floor(Record::new("dragon"), Theme::Hoard);
    game.phase = Phase::Playing;
    game.floor.guards.clear();
    game.floor.explored.fill(true);
    game.floor.loot.iter_mut().for_each(|loot| loot.is_known = true);
    game.thief.at = game.floor.dragon.as_ref().map_or(game.thief.at, |it| it.lair + THIEF_OFFSET);
    game.thief.heading = Point::X;
    game.happenings.clear();
    game
}

impl Model {
    pub fn new(settings: Settings, save: Save, entropy: u64) -> Self {
        let game = title_scene();
        Self {
            settings,
            save,
            screen: Screen::Title,
            page: Page::Menu,
            effects: Effects::new(&game),
            game,
            sounds: Vec::new(),
            rank: None,
            waiting: None,
            playback: None,
            today: String::new(),
            system_reduces_motion: false,
            edits: 0,
            is_fresh_start: false,
            confirming_quit: None,
            is_page_over_play: false,
            farthest: None,
            is_players_run: false,
            learnt: Learnt::default(),
            random: Random::new(entropy),
        }
    }

    pub fn seed(&self) -> &str {
        self.settings.seed.as_deref().unwrap_or_default()
    }

    pub fn reduces_motion(&self) -> bool {
        self.save.reduced_motion.unwrap_or(self.system_reduces_motion)
    }

    /// Whether the player is in control of the thief.
    pub fn is_in_play(&self) -> bool {
        let is_choosing = matches!(self.game.phase, Phase::Choosing(_));
        self.screen == Screen::Running && !self.game.is_over() && !is_choosing
    }

    fn begin(&mut self, game: Game, screen: Screen) {
        if screen != Screen::Title {
            self.settings.seed = Some(game.record.seed.clone());
        }
        self.effects = Effects::new(&game);
        self.game = game;
        self.screen = screen;
        self.page = Page::Menu;
        self.is_page_over_play = false;
        self.playback = None;
        self.rank = None;
        self.is_players_run = false;
        self.confirming_quit = None;
        self.edits += 1;
    }

    /// The run that is being played or watched, or that waits on the title.
    pub fn run(&self) -> Option<Run> {
        if matches!(self.screen, Screen::Title | Screen::Watching) {
            return self.waiting.clone();
        }
        let run = Run::of(&self.game.record, self.game.is_over());
        Some(Run { is_scored: self.is_players_run, ..run })
    }

    pub fn show_title(&mut self, waiting: Option<Run>) {
        if self.screen != Screen::Title {
            self.settings.seed = None;
            self.begin(title_scene(), Screen::Title);
        }
        self.waiting = waiting;
        self.playback = None;
        self.page = Page::Menu;
        self.edits += 1;
    }

    /// Whether the player has already seen how this run goes on, and has come back by Undo.
    fn is_rewound(&self) -> bool {
        let Record { seed, steps, .. } = &self.game.record;
        self.farthest.as_ref().is_some_and(|farthest| farthest.0 == *seed && farthest.1 > *steps)
    }

    pub fn apply(&mut self, action: Action) {
        self.edits += 1;
        match action {
            Action::Start(seed) => self.start(seed),
            Action::Continue => self.open_waiting_run(),
            Action::Show(page) => {
                self.is_page_over_play = self.screen == Screen::Running;
                self.apply(Action::Pause);
                self.page = page;
            }
            Action::Back if self.is_page_over_play => self.apply(Action::Resume),
            Action::Back => self.page = Page::Menu,
            Action::Pause if self.screen == Screen::Running && !self.game.is_over() => {
                self.screen = Screen::Paused;
            }
            Action::Resume if self.screen == Screen::Paused => {
                self.screen = Screen::Running;
                self.page = Page::Menu;
                self.is_page_over_play = false;
                self.is_players_run &= !self.is_rewound();
                self.confirming_quit = None;
            }
            Action::Quit => self.quit(),
            Action::Mute => self.save.muted = !self.save.muted,
            Action::ToggleMotion => self.save.reduced_motion = Some(!self.reduces_motion()),
            Action::Play(action) if self.screen == Screen::Running => self.game.apply(action),
            Action::AutoThrow => self.apply(Action::Play(self.game.unaimed_throw())),
            Action::TogglePlayback | Action::ChangeSpeed | Action::SkipFloor | Action::TakeOver => {
                self.control_playback(&action);
            }
            Action::Pause | Action::Resume | Action::Play(_) => {}
        }
    }

    fn start(&mut self, seed: Option<String>) {
        self.is_fresh_start |= self.run().is_some_and(|run| !run.is_over);
        let seed = seed.unwrap_or_else(|| self.random.short_seed());
        let record = Record { date: self.today.clone(), ..Record::new(&seed) };
        self.begin(Game::new(record), Screen::Running);
        self.is_players_run = true;
    }

    /// Goes to the title. From the pause it takes two separate presses, and the run counts as lost.
    fn quit(&mut self) {
        if self.screen == Screen::Paused {
            if self.confirming_quit.is_none_or(|seconds| seconds < CONFIRMATION_DELAY) {
                self.confirming_quit = Some(0.0);
                return;
            }
            self.record_score(false);
        }
        self.show_title(None);
    }

    pub fn tick(&mut self) {
        match self.screen {
            Screen::Title => self.effects.tick(&self.game),
            Screen::Paused => self.confirming_quit = self.confirming_quit.map(|time| time + TICK),
            Screen::Watching => self.tick_playback(),
            Screen::Running => {
                let steps = self.game.record.steps;
                self.game.tick();
                if self.game.record.steps > steps {
                    self.note_progress();
                }
                self.react(true);
            }
        }
    }

    fn note_progress(&mut self) {
        let Record { seed, steps, .. } = &self.game.record;
        match &mut self.farthest {
            Some(farthest) if farthest.0 == *seed => farthest.1 = *steps,
            farthest => *farthest = Some((seed.clone(), *steps)),
        }
        self.edits += 1;
    }

    /// Shows and scores what has happened in the game's last step.
    fn react(&mut self, is_audible: bool) {
        for happening @ Happening { event, at } in std::mem::take(&mut self.game.happenings) {
            self.effects.show(happening, &self.game);
            if self.screen == Screen::Running {
                self.learnt.note(event);
            }
            if matches!(event, Event::Won | Event::Lost) {
                self.record_score(event == Event::Won);
            }
            let is_local = matches!(
                event,
                Event::Burnt | Event::Kindled | Event::Flared | Event::Patrol | Event::Suspected
            );
            let is_too_far = is_local && at.distance(self.game.thief.at) > EARSHOT;
            if is_audible && !is_too_far && !self.sounds.contains(&event) {
                self.sounds.push(event);
            }
        }
        self.effects.tick(&self.game);
    }

    fn record_score(&mut self, won: bool) {
        if self.is_players_run {
            self.rank = self.save.add(Score {
                score: self.game.tally.total(),
                seconds: self.game.seconds() as u32,
                seed: self.seed().into(),
                floor: self.game.floor.theme.number(),
                won,
                date: self.game.record.date.clone(),
            });
        }
    }
}

/// The date in UTC as `YYYY-MM-DD`, which is the seed of the daily cave.
pub fn date(unix_seconds: f64) -> String {
    let now = time::UtcDateTime::from_unix_timestamp(unix_seconds as i64)
        .unwrap_or(time::UtcDateTime::UNIX_EPOCH);
    now.date().to_string()
}
