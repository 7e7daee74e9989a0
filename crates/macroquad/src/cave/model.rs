//! The stages of one cave, and the clock that plays them.

use std::ops::RangeInclusive;

use cavelight_core::{
    CaveError, CaveGenerator, CaveOptions, CaveStage, Cell, Grid, Rule, seed_from_text,
};
use cavelight_io::Crystal;

use crate::dice::Dice;
use crate::scene::TICK;
use crate::ui::Pointer;

pub const FILLS: RangeInclusive<f64> = 0.38..=0.56;
pub const STEPS: RangeInclusive<u32> = 1..=8;
pub const SPEEDS: RangeInclusive<f64> = 0.25..=4.0;

// Seconds, at speed 1.
const STAGE_TIME: f64 = 2.0 / 3.0;
const FADE_TIME: f64 = 0.25;
const HOLD_TIME: f64 = 1.8;
const HOP_TIME: f64 = 0.5;
/// How long the cursor stays where it was put by a tap.
const TAP_TIME: f64 = 3.0;

const MOST_CRYSTALS: usize = 14;
/// Random seeds are short, so that they are easy to note down.
const SEED_COUNT: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// As typed. `None` until a random one has been drawn.
    pub seed: Option<String>,
    pub fill: f64,
    pub steps: u32,
    pub speed: f64,
    pub smooth: bool,
    pub compare: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let CaveOptions { fill, steps, .. } = CaveOptions::classic();
        Self { seed: None, fill, steps, speed: 1.0, smooth: true, compare: false }
    }
}

#[derive(Clone, Debug)]
pub enum Action {
    Seed(String),
    NewSeed,
    Fill(f64),
    Steps(u32),
    Speed(f64),
    Smooth(bool),
    Compare(bool),
    TogglePlay,
    Forward,
    Back,
    Pointer(Pointer),
}

/// The cave at one stage.
#[derive(Clone)]
pub struct Frame {
    pub stage: CaveStage,
    pub walls: Grid,
    pub pockets: Option<Grid>,
}

/// What the smoothing rule says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Wall,
    Floor,
    Unchanged,
}

impl Verdict {
    pub fn of(walls_around: u32) -> Self {
        match [false, true].map(|wall| Rule::CAVE.next(wall, walls_around)) {
            [true, true] => Self::Wall,
            [false, false] => Self::Floor,
            _ => Self::Unchanged,
        }
    }
}

pub struct Model {
    pub settings: Settings,
    /// Never empty. It ends early if the cave has no floor.
    pub frames: Vec<Frame>,
    pub index: usize,
    pub error: Option<CaveError>,
    pub crystals: Vec<Crystal>,
    /// What is fading out, and how far the fade has come, from 0 to 1.
    pub before: Frame,
    pub fade: f64,
    /// Seconds since the stage appeared, paused or not.
    pub age: f64,
    pub paused: bool,
    /// Where the wipe stands, in cells.
    pub wipe: f64,
    /// How long the stage has played, in seconds at speed 1.
    played: f64,
    /// Once the user has touched a control, a finished cave stays.
    touched: bool,
    cursor: Cell,
    until_hop: f64,
    /// For how many more seconds the pointer has the cursor.
    pointed: f64,
    dice: Dice,
}

fn stages(settings: &Settings) -> (Vec<Frame>, Option<CaveError>) {
    let seed = seed_from_text(settings.seed.as_deref().unwrap_or_default());
    let options = CaveOptions::classic().fill(settings.fill).steps(settings.steps);
    let mut generator = CaveGenerator::new(seed, &options).expect("the settings are in range");
    let mut frames = Vec::new();
    loop {
        let (walls, pockets) = (generator.walls().clone(), generator.pockets().cloned());
        frames.push(Frame { stage: generator.stage(), walls, pockets });
        match generator.advance() {
            Ok(true) => {}
            ended => return (frames, ended.err()),
        }
    }
}

impl Model {
    pub fn new(mut settings: Settings, entropy: u64) -> Self {
        let mut dice = Dice::new(entropy);
        let touched = settings.seed.is_some();
        settings.seed.get_or_insert_with(|| dice.below(SEED_COUNT).to_string());
        let (frames, _) = stages(&settings);
        let mut model = Self {
            before: frames[0].clone(),
            wipe: f64::from(frames[0].walls.width()) / 2.0,
            settings,
            frames,
            index: 0,
            error: None,
            crystals: Vec::new(),
            fade: 1.0,
            age: 0.0,
            paused: false,
            played: 0.0,
            touched,
            cursor: Cell::default(),
            until_hop: 0.0,
            pointed: 0.0,
            dice,
        };
        model.restart();
        model
    }

    pub fn shown(&self) -> &Frame {
        &self.frames[self.index]
    }

    pub fn is_finished(&self) -> bool {
        self.index + 1 == self.frames.len()
    }

    /// Whether the next stage will come by itself.
    pub fn is_playing(&self) -> bool {
        let stays = self.is_finished() && self.touched;
        !self.paused && !stays
    }

    /// The cell under the cursor, while there is one.
    pub fn cursor(&self) -> Option<Cell> {
        let smoothing = matches!(self.shown().stage, CaveStage::Noise | CaveStage::Smoothed(_));
        ((smoothing || self.pointed > 0.0) && !self.settings.compare).then_some(self.cursor)
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.shown().walls.get(cell).unwrap_or(true)
    }

    pub fn walls_around(&self, cell: Cell) -> u32 {
        cell.neighbors().into_iter().filter(|&near| self.is_wall(near)).count() as u32
    }

    pub fn tick(&mut self) {
        self.age += TICK;
        self.fade = (self.fade + TICK * self.settings.speed.max(1.0) / FADE_TIME).min(1.0);
        if self.paused {
            return;
        }
        self.pointed -= TICK;
        self.until_hop -= TICK;
        if self.until_hop <= 0.0 && self.pointed <= 0.0 {
            self.hop();
        }
        self.played += TICK * self.settings.speed;
        if !self.is_finished() && self.played >= STAGE_TIME {
            self.show(self.index + 1);
        } else if self.is_finished() && self.played >= HOLD_TIME && !self.touched {
            self.new_seed();
        }
    }

    pub fn apply(&mut self, action: Action) {
        let was_playing = self.is_playing();
        self.touched |= !matches!(action, Action::Pointer(Pointer::Hover(_)));
        match action {
            Action::Seed(seed) if self.settings.seed.as_ref() == Some(&seed) => {}
            Action::Seed(seed) => {
                self.settings.seed = Some(seed);
                self.restart();
            }
            Action::NewSeed => self.new_seed(),
            Action::Fill(fill) => {
                self.settings.fill = fill;
                self.reshape();
            }
            Action::Steps(steps) => {
                self.settings.steps = steps;
                self.reshape();
            }
            Action::Speed(speed) => self.settings.speed = speed,
            Action::Smooth(smooth) => self.settings.smooth = smooth,
            Action::Compare(compare) => {
                self.settings.compare = compare;
                if compare && !self.is_finished() {
                    self.show(self.frames.len() - 1);
                }
            }
            Action::TogglePlay => {
                self.paused = was_playing;
                if !was_playing && self.is_finished() {
                    self.show(0);
                }
            }
            Action::Forward => self.step_to((self.index + 1).min(self.frames.len() - 1)),
            Action::Back => self.step_to(self.index.saturating_sub(1)),
            Action::Pointer(pointer) => self.point(pointer),
        }
    }

    fn point(&mut self, pointer: Pointer) {
        let (at, hold) = match pointer {
            Pointer::Hover(at) => (at, HOP_TIME),
            Pointer::Press(at) | Pointer::Drag(at) => (at, TAP_TIME),
            Pointer::Release => return,
        };
        let walls = &self.shown().walls;
        if self.settings.compare && hold == TAP_TIME {
            self.wipe = at.x.clamp(0.0, walls.width().into());
        } else if walls.get(Cell::containing(at)).is_some() {
            (self.cursor, self.pointed) = (Cell::containing(at), self.pointed.max(hold));
        }
    }

    fn step_to(&mut self, index: usize) {
        self.paused = true;
        if index != self.index {
            self.show(index);
        }
    }

    fn show(&mut self, index: usize) {
        self.before = self.shown().clone();
        (self.index, self.fade, self.age, self.played) = (index, 0.0, 0.0, 0.0);
        if self.pointed <= 0.0 && !self.is_telling(self.cursor) {
            self.hop();
        }
    }

    /// A cell with nearly all wall or all floor around it shows nothing of the rule.
    fn is_telling(&self, cell: Cell) -> bool {
        (2..=6).contains(&self.walls_around(cell))
    }

    fn hop(&mut self) {
        let (width, height) = self.shown().walls.size();
        let inner = |cell: &Cell| {
            (1..width as i32 - 1).contains(&cell.x) && (1..height as i32 - 1).contains(&cell.y)
        };
        let cells = self.shown().walls.cells().filter(inner);
        let telling: Vec<_> = cells.filter(|&cell| self.is_telling(cell)).collect();
        self.cursor = telling.get(self.dice.below(telling.len())).copied().unwrap_or(self.cursor);
        self.until_hop = HOP_TIME;
    }

    fn new_seed(&mut self) {
        self.settings.seed = Some(self.dice.below(SEED_COUNT).to_string());
        self.restart();
    }

    /// Starts again from noise, unless it is the result that is being compared.
    fn restart(&mut self) {
        self.rebuild(if self.settings.compare { CaveStage::Done } else { CaveStage::Noise });
    }

    /// Stays at the same stage, so that a slider morphs what is on the screen.
    fn reshape(&mut self) {
        let played = self.played;
        self.rebuild(match self.shown().stage {
            _ if self.is_finished() => CaveStage::Done,
            CaveStage::Smoothed(step) => CaveStage::Smoothed(step.min(self.settings.steps)),
            stage => stage,
        });
        self.played = played;
    }

    fn rebuild(&mut self, stage: CaveStage) {
        let before = self.shown().clone();
        (self.frames, self.error) = stages(&self.settings);
        let last = self.frames.len() - 1;
        self.crystals = Crystal::scatter(&self.frames[last].walls, MOST_CRYSTALS);
        self.index = self.frames.iter().position(|frame| frame.stage == stage).unwrap_or(last);
        self.show(self.index);
        self.before = before;
    }
}
