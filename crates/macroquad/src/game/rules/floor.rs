//! One floor: its rock, and what is put in it.

use cavelight_core::{
    Cave, CaveGenerator, CaveOptions, CaveStage, Cell, Grid, Point, Rect, Scatter, Scene, Segment,
    Spot, Walker,
};

use super::{Dragon, Event, GEMS_NEEDED, Guard, Moss, Thief};
use crate::dice::Dice;
use crate::scene::TICK;

pub const FLOORS: usize = 5;
const FITS: &str = "a floor's options are in range, and easily met";

/// For each floor: its width, height, fill, passage, gems, guards and vents.
const PLANS: [(u32, u32, f64, u32, u32, u32, u32); FLOORS] = [
    (56, 38, 0.455, 3, 5, 2, 2),
    (72, 48, 0.465, 3, 5, 4, 3),
    (84, 56, 0.475, 3, 5, 5, 4),
    (96, 62, 0.485, 2, 6, 7, 5),
    (104, 66, 0.49, 2, 6, 6, 5),
];
/// Half the width and height of the dragon's lair, in the middle of the last floor.
const LAIR: (i32, i32) = (8, 6);
/// No guard's post is fewer steps than this from the start.
const SAFE_STEPS: u32 = 24;

pub struct Gem {
    pub at: Point,
    /// Whether the thief has ever seen it, and whether it does now.
    pub is_known: bool,
    pub is_seen: bool,
}

pub struct Floor {
    /// From 0.
    pub depth: usize,
    pub walls: Grid,
    /// How it condensed, ending in `walls`. After a roar, the walls before and after.
    pub stages: Vec<Grid>,
    pub walker: Walker,
    /// What stops light: the rock alone, and the rock with the moss.
    pub rock: Scene,
    pub scene: Scene,
    pub start: Point,
    /// The way down, or the hoard.
    pub exit: Point,
    pub gems: Vec<Gem>,
    pub taken: u32,
    pub guards: Vec<Guard>,
    pub moss: Moss,
    pub dragon: Option<Dragon>,
    /// The cells that the thief has seen.
    pub explored: Grid,
    /// Seconds of play here, and since the last gem.
    pub seconds: f64,
    pub drought: f64,
    dice: Dice,
}

fn scene_of(walls: &Grid) -> Scene {
    let rings = walls.outlines().expect(FITS).map(|outline| outline.smoothed());
    let sides = rings.flat_map(|ring| Segment::ring(&ring).collect::<Vec<_>>());
    Scene::new(Rect::new(0.0, 0.0, walls.width().into(), walls.height().into()), sides).expect(FITS)
}

fn condense(seed: u64, options: &CaveOptions) -> (Cave, Vec<Grid>) {
    let (mut generator, mut stages) = (CaveGenerator::new(seed, options).expect(FITS), Vec::new());
    loop {
        if generator.stage() == CaveStage::Noise {
            stages.clear();
        }
        stages.push(generator.walls().clone());
        if !generator.advance().expect(FITS) {
            return (generator.finish().expect(FITS), stages);
        }
    }
}

impl Floor {
    pub fn new(seed: u64, depth: usize) -> Self {
        let mut dice = Dice::new(Dice::new(seed).seed() ^ depth as u64);
        let (width, height, fill, passage, gems, guards, vents) = PLANS[depth];
        let mut options = CaveOptions::playable()
            .size(width, height)
            .fill(fill)
            .passage(passage)
            .loops(1.0)
            .min_floor(0.45);
        let lair = (depth + 1 == FLOORS).then_some(Cell::new(width as i32 / 2, height as i32 / 2));
        if let Some(Cell { x, y }) = lair {
            let (across, down) = LAIR;
            // Two rectangles, which smoothing rounds into an oval.
            options = options.pin_floor((x - across, y - down / 2, 2 * across as u32, down as u32));
            options = options.pin_floor((x - across / 2, y - down, across as u32, 2 * down as u32));
        }
        let (cave, stages) = condense(dice.seed(), &options);
        let (walls, start) = (cave.walls().clone(), cave.entrance().center());
        let (rock, walker) = (scene_of(&walls), Walker::new(&walls, 1).expect(FITS));
        let mut place =
            |scatter: Scatter| cave.scatter(dice.seed(), &scatter.avoid(lair)).expect(FITS);

        // The first gem of all lies close by, to show what they are.
        let mut jewels = place(
            Scatter::new((depth == 0).into()).min_distance(7).max_distance(11).spot(Spot::Open),
        );
        let far = Scatter::new(gems - jewels.len() as u32).min_distance(SAFE_STEPS);
        jewels.extend(place(
            far.spacing(f64::from(height) / 3.5)
                .avoid(jewels.iter().copied().chain([cave.exit()]))
                .spot(Spot::ByWall),
        ));
        let vents = place(Scatter::new(vents).spacing(14.0).min_distance(10).spot(Spot::Open));

        // Each guard starts out of sight, and its round takes in a gem or the exit.
        let posts =
            place(Scatter::new(4 * guards).spacing(7.0).min_distance(SAFE_STEPS).spot(Spot::Open));
        let (homes, others): (Vec<Cell>, Vec<Cell>) =
            posts.iter().partition(|post| !rock.line_of_sight(post.center(), start));
        let sights: Vec<_> =
            jewels.iter().skip((depth == 0).into()).copied().chain([cave.exit()]).collect();
        let round = |(index, &home): (usize, &Cell)| {
            let spare =
                homes.iter().skip(guards as usize).chain(&others).nth(index).unwrap_or(&home);
            Guard::new(&walker, [home, sights[index % sights.len()], *spare])
        };
        Self {
            guards: homes.iter().take(guards as usize).enumerate().map(round).collect(),
            gems: jewels
                .iter()
                .map(|cell| Gem { at: cell.center(), is_known: false, is_seen: false })
                .collect(),
            exit: lair.map_or(cave.exit(), |lair| lair.offset(0, 3)).center(),
            dragon: lair.map(|lair| Dragon::new(lair.center())),
            moss: Moss::new(&walls, vents),
            explored: Grid::new(width, height).expect(FITS),
            scene: rock.clone(),
            taken: 0,
            seconds: 0.0,
            drought: 0.0,
            depth,
            walls,
            stages,
            walker,
            rock,
            start,
            dice,
        }
    }

    pub fn is_open(&self) -> bool {
        self.taken >= GEMS_NEEDED
    }

    /// Where the thief's nose points: to the open exit, or after a long search to the nearest gem.
    pub fn scent(&self, from: Point) -> Option<Point> {
        const PATIENCE: f64 = 35.0;
        if self.is_open() {
            return Some(self.exit);
        }
        let gems = self.gems.iter().map(|gem| gem.at).filter(|_| self.drought > PATIENCE);
        gems.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
    }

    /// After a capture, everyone goes back to their places.
    pub(super) fn call_off(&mut self) {
        self.guards.iter_mut().for_each(|guard| *guard = Guard::new(&self.walker, guard.posts));
        self.dragon.iter_mut().for_each(|dragon| dragon.alarm = 0.0);
    }

    pub(super) fn tick(&mut self, thief: &Thief, stir: u32, events: &mut Vec<(Event, Point)>) {
        (self.seconds, self.drought) = (self.seconds + TICK, self.drought + TICK);
        for guard in &mut self.guards {
            events.extend(
                guard
                    .tick(&self.walls, &self.walker, &mut self.moss, self.depth)
                    .map(|at| (Event::Burnt, at)),
            );
        }
        if let Some(dragon) = &mut self.dragon
            && let Some(event) = dragon.tick(stir, self.taken)
        {
            events.push((event, dragon.at));
            if event == Event::Roared {
                self.quake(thief.at);
            }
        }
        if self.moss.is_due() {
            let lights: Vec<_> =
                self.lights().chain(thief.is_lantern_open.then(|| thief.light())).collect();
            self.moss.beat(&self.walls, &self.rock, &lights);
        }
        for at in self.guards.iter().map(|guard| guard.at).chain([thief.at]) {
            self.moss.trample(at);
        }
        self.moss.cast_shadows(&mut self.scene);
    }

    /// Shakes rubble loose and smooths it once. All that matters is pinned as floor, so the
    /// generator's tunnels leave a way to each.
    pub(super) fn quake(&mut self, thief: Point) {
        const RUBBLE: f64 = 0.24;
        let (width, height) = self.walls.size();
        let posts = self
            .guards
            .iter()
            .flat_map(|guard| guard.posts.map(Cell::center).into_iter().chain([guard.at]));
        let places =
            self.gems.iter().map(|gem| gem.at).chain(posts).chain([thief, self.start, self.exit]);
        let hold = |options: CaveOptions, (at, reach): (Point, i32)| {
            let (Cell { x, y }, side) = (Cell::containing(at), 2 * reach + 1);
            let within = |n: i32, length: u32| (n - reach).clamp(1, length as i32 - 1 - side);
            options.pin_floor((within(x, width), within(y, height), side as u32, side as u32))
        };
        let lair = self.dragon.iter().map(|dragon| (dragon.at, LAIR.1 - 1));
        let options = places
            .map(|at| (at, 1))
            .chain(lair)
            .fold(CaveOptions::playable().steps(1).loops(0.0).min_floor(0.0), hold);
        let mut shaken = Grid::random(width, height, RUBBLE, self.dice.seed()).expect(FITS);
        shaken.xor(&self.walls).expect(FITS);
        let walls = Cave::from_grid(shaken, self.dice.seed(), &options).expect(FITS).into_walls();

        self.stages = vec![std::mem::replace(&mut self.walls, walls.clone()), walls];
        self.survey();
    }

    /// Brings all that depends on the walls up to date.
    pub(super) fn survey(&mut self) {
        (self.rock, self.walker) =
            (scene_of(&self.walls), Walker::new(&self.walls, 1).expect(FITS));
        self.scene = self.rock.clone();
        self.moss.bury(&self.walls);
        self.guards.iter_mut().for_each(|guard| guard.replan(&self.walker));
    }
}
