//! The stages of one cave, and the clock that plays them.

use cavelight_core::{CaveError, CaveStage, Cell, Point, Rule};
use cavelight_io::{Crystal, Level, Stage};

use super::brush::{self, Brush};
use super::overlay::Overlay;
use super::settings::Settings;
use super::walk::Walk;
use crate::dice::Dice;
use crate::scene::TICK;
use crate::ui::Pointer;

// Seconds, at speed 1.
const STAGE_TIME: f64 = 2.0 / 3.0;
const FADE_TIME: f64 = 0.25;
const HOLD_TIME: f64 = 1.8;
const HOP_TIME: f64 = 0.5;
/// How long the cursor stays where it was put by a tap.
const TAP_TIME: f64 = 3.0;

/// Random seeds are short, so that they are easy to note down.
const SEED_COUNT: usize = 1_000_000;
/// A leap lands within 2^(63 − this) cells of the origin.
const LEAP_SHIFT: u32 = 24;

#[derive(Clone, Debug)]
pub enum Action {
    Seed(String),
    NewSeed,
    /// Any other change of the settings.
    Set(Box<Settings>),
    Brush(Option<Brush>),
    TogglePlay,
    Forward,
    Back,
    Pointer(Pointer),
    /// The way that the keys point, in the endless cave.
    Steer(Point),
    /// To some far part of the endless cave.
    Leap,
}

/// What the smoothing rule says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Wall,
    Floor,
    Unchanged,
    Flipped,
}

impl Verdict {
    pub fn of(rule: Rule, walls_around: u32) -> Self {
        match [false, true].map(|wall| rule.next(wall, walls_around)) {
            [true, true] => Self::Wall,
            [false, false] => Self::Floor,
            [false, true] => Self::Unchanged,
            [true, false] => Self::Flipped,
        }
    }
}

pub struct Model {
    pub settings: Settings,
    /// Never empty. It ends early if the options cannot be met.
    pub frames: Vec<Stage>,
    pub index: usize,
    pub level: Option<Level>,
    pub error: Option<CaveError>,
    pub crystals: Vec<Crystal>,
    pub overlay: Overlay,
    /// Changes whenever the cells to be drawn do.
    pub revision: u64,
    /// Only in the endless cave.
    pub walk: Option<Walk>,
    pub brush: Option<Brush>,
    /// Where the brush last was, while it is down.
    stroke: Option<Point>,
    /// What is fading out, and how far the fade has come, from 0 to 1.
    pub before: Stage,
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

impl Model {
    pub fn new(mut settings: Settings, entropy: u64) -> Self {
        let mut dice = Dice::new(entropy);
        let touched = settings.seed.is_some() || settings.endless;
        settings.seed.get_or_insert_with(|| dice.below(SEED_COUNT).to_string());
        brush::clip_pins(&mut settings.options);
        let (frames, level) = settings.recipe().stages();
        let mut model = Self {
            before: frames[0].clone(),
            wipe: f64::from(settings.options.width) / 2.0,
            settings,
            frames,
            index: 0,
            level: None,
            error: None,
            crystals: Vec::new(),
            overlay: Overlay::default(),
            revision: 0,
            walk: None,
            brush: None,
            stroke: None,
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
        model.adopt(level, model.first_stage());
        model
    }

    pub fn shown(&self) -> &Stage {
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
        let is_busy = self.settings.compare || self.brush.is_some() || self.walk.is_some();
        ((smoothing || self.pointed > 0.0) && !is_busy).then_some(self.cursor)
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
        if self.walk.as_mut().is_some_and(Walk::tick) {
            self.show_window();
        }
        if self.paused || self.walk.is_some() {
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
        self.touched |= !matches!(action, Action::Pointer(Pointer::Hover(_)) | Action::Steer(_));
        match action {
            Action::Seed(seed) if self.settings.seed.as_ref() == Some(&seed) => {}
            Action::Seed(seed) => {
                self.settings.seed = Some(seed);
                self.restart();
            }
            Action::NewSeed => self.new_seed(),
            Action::Set(settings) => self.set(*settings),
            Action::Brush(brush) => self.brush = brush,
            Action::Steer(way) => self.walk.iter_mut().for_each(|walk| walk.keys = way),
            Action::Leap => {
                let mut far = || self.dice.seed() as i64 >> LEAP_SHIFT;
                self.settings.origin = (far(), far());
                self.restart();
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

    fn set(&mut self, mut settings: Settings) {
        brush::clip_pins(&mut settings.options);
        let old = std::mem::replace(&mut self.settings, settings);
        let width = f64::from(self.settings.options.width);
        self.wipe *= width / f64::from(old.options.width);
        if self.settings.recipe() != old.recipe() {
            self.reshape();
        } else if self.settings.compare && !old.compare && !self.is_finished() {
            self.show(self.frames.len() - 1);
        } else if self.settings.overlays != old.overlays {
            self.refresh();
        }
    }

    fn paint(&mut self, brush: Brush, pointer: Pointer) {
        let (Pointer::Press(to) | Pointer::Drag(to)) = pointer else { return self.stroke = None };
        let (from, mut settings) = (self.stroke.replace(to).unwrap_or(to), self.settings.clone());
        brush.paint(&mut settings.options, from, to);
        if settings != self.settings {
            self.set(settings);
            self.fade = 1.0;
        }
    }

    fn point(&mut self, pointer: Pointer) {
        if let Some(walk) = &mut self.walk {
            return walk.point(pointer);
        } else if let Some(brush) = self.brush {
            return self.paint(brush, pointer);
        }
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
        self.refresh();
    }

    /// A cell with nearly all wall or all floor around it shows nothing of the rule.
    fn is_telling(&self, cell: Cell) -> bool {
        (2..=6).contains(&self.walls_around(cell))
    }

    fn hop(&mut self) {
        const TRIES: usize = 200;
        let (width, height) = self.shown().walls.size();
        for _ in 0..TRIES {
            let [x, y] = [width, height].map(|side| 1 + self.dice.below(side as usize - 2) as i32);
            if self.is_telling(Cell::new(x, y)) {
                self.cursor = Cell::new(x, y);
                break;
            }
        }
        self.until_hop = HOP_TIME;
    }

    fn new_seed(&mut self) {
        self.settings.seed = Some(self.dice.below(SEED_COUNT).to_string());
        self.restart();
    }

    /// A new cave starts from noise, unless it is the result that is being compared.
    fn first_stage(&self) -> CaveStage {
        if self.settings.compare { CaveStage::Done } else { CaveStage::Noise }
    }

    fn restart(&mut self) {
        self.rebuild(self.first_stage());
    }

    /// Stays at the same stage, so that a slider morphs what is on the screen.
    fn reshape(&mut self) {
        let played = self.played;
        self.rebuild(match self.shown().stage {
            _ if self.is_finished() => CaveStage::Done,
            CaveStage::Smoothed(step) => CaveStage::Smoothed(step.min(self.settings.options.steps)),
            stage => stage,
        });
        self.played = played;
    }

    fn rebuild(&mut self, stage: CaveStage) {
        let (before, (frames, level)) = (self.shown().clone(), self.settings.recipe().stages());
        self.frames = frames;
        self.adopt(level, stage);
        if self.walk.is_none() && before.walls.size() == self.shown().walls.size() {
            self.before = before;
        }
    }

    /// Takes up what the frames end in, and shows `stage` of them.
    fn adopt(&mut self, level: Result<Level, CaveError>, stage: CaveStage) {
        (self.error, self.level) = (level.as_ref().err().cloned(), level.ok());
        self.walk =
            self.settings.endless.then(|| Walk::new(&self.settings.recipe(), self.settings.origin));
        if self.walk.is_some() {
            return self.show_window();
        }
        let last = self.frames.len() - 1;
        self.crystals = Crystal::scatter(&self.frames[last].walls);
        self.index = self.frames.iter().position(|frame| frame.stage == stage).unwrap_or(last);
        self.show(self.index);
    }

    /// The endless cave has one frame: the window round the walker.
    fn show_window(&mut self) {
        let Some(walk) = &self.walk else { return };
        self.frames.drain(..self.frames.len() - 1);
        self.frames[0].walls = walk.walls.clone();
        (self.index, self.before, self.settings.origin) =
            (0, self.frames[0].clone(), walk.origin());
        self.crystals.clear();
        self.refresh();
    }

    fn refresh(&mut self) {
        let cave = self.level.as_ref().and_then(Level::cave);
        let start = self.walk.as_ref().map(|walk| Cell::containing(walk.place()));
        self.overlay = Overlay::new(&self.settings, &self.shown().walls, cave, start);
        self.revision += 1;
    }
}
