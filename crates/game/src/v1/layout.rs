//! Generates a floor (a level of the stealth game) from the run's seed: its cave, and the positions of
//! its gems, its guards' patrol posts and its vents (the cells where moss, the game's Life, spawns).
//! The last floor also has the dragon's lair, an open chamber with the hoard (the final goal).

use cavelight_core::{Cave, CaveOptions, Cell, Point, Scatter, Scene, Spot};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::floor::{LAIR_HALF_HEIGHT, LAIR_HALF_WIDTH, VALID_OPTIONS, scene_of, walker_of};
use super::{Dragon, Floor, Guard, Moss};

/// The number of floors in a run.
pub const FLOORS: usize = 5;

/// The cave options for one level, and how many things are placed in it.
struct Plan {
    width: u32,
    height: u32,
    fill: f64,
    passage: u32,
    gems: u32,
    guards: u32,
    vents: u32,
}

const PLANS: [Plan; FLOORS] = [
    Plan { width: 56, height: 38, fill: 0.455, passage: 3, gems: 5, guards: 2, vents: 2 },
    Plan { width: 72, height: 48, fill: 0.465, passage: 3, gems: 5, guards: 4, vents: 3 },
    Plan { width: 84, height: 56, fill: 0.475, passage: 3, gems: 5, guards: 5, vents: 4 },
    Plan { width: 96, height: 62, fill: 0.485, passage: 2, gems: 6, guards: 7, vents: 5 },
    Plan { width: 104, height: 66, fill: 0.49, passage: 2, gems: 6, guards: 6, vents: 5 },
];

/// The minimum share of a cave's cells that are open.
const MIN_FLOOR: f64 = 0.45;
/// The hoard lies this many cells below the dragon.
const HOARD_OFFSET: i32 = 3;

// In steps from the start.
const SAFE_STEPS: u32 = 24;
const FIRST_GEM_MIN_STEPS: u32 = 7;
const FIRST_GEM_MAX_STEPS: u32 = 11;
const VENT_MIN_STEPS: u32 = 10;

// In cells between two of a kind.
const VENT_SPACING: f64 = 14.0;
const POST_SPACING: f64 = 7.0;
/// The minimum distance between gems is the cave's height divided by this.
const GEM_SPACINGS_PER_HEIGHT: f64 = 3.5;
/// More posts are placed than are needed, since some will be in sight of the start.
const POSTS_PER_GUARD: u32 = 4;

impl Floor {
    /// Generates the floor at `depth`, which is below [`FLOORS`].
    pub fn new(seed: u64, depth: usize) -> Self {
        let run_seed = SplitMix64::seed_from_u64(seed).next_u64();
        let mut rng = SplitMix64::seed_from_u64(run_seed ^ depth as u64);
        let plan = &PLANS[depth];
        let middle = Cell::new(plan.width as i32 / 2, plan.height as i32 / 2);
        let lair = (depth + 1 == FLOORS).then_some(middle);

        let cave = Cave::generate(rng.next_u64(), &cave_options(plan, lair)).expect(VALID_OPTIONS);
        let walls = cave.walls().clone();
        let start = cave.entrance().center();
        let exit = lair.map_or(cave.exit(), |lair| lair.offset(0, HOARD_OFFSET)).center();
        let rock = scene_of(&walls);
        let walker = walker_of(&walls);

        let mut place = |scatter: Scatter| {
            cave.scatter(rng.next_u64(), &scatter.avoid(lair)).expect(VALID_OPTIONS)
        };
        // The first gem of the run lies close to the start, to show what gems are.
        let near_gem_count = u32::from(depth == 0);
        let mut gems = place(
            Scatter::new(near_gem_count)
                .min_distance(FIRST_GEM_MIN_STEPS)
                .max_distance(FIRST_GEM_MAX_STEPS)
                .spot(Spot::Open),
        );
        gems.extend(place(
            Scatter::new(plan.gems - gems.len() as u32)
                .min_distance(SAFE_STEPS)
                .spacing(f64::from(plan.height) / GEM_SPACINGS_PER_HEIGHT)
                .avoid(gems.iter().copied().chain([cave.exit()]))
                .spot(Spot::ByWall),
        ));
        let vents = place(
            Scatter::new(plan.vents)
                .spacing(VENT_SPACING)
                .min_distance(VENT_MIN_STEPS)
                .spot(Spot::Open),
        );
        let posts = place(
            Scatter::new(POSTS_PER_GUARD * plan.guards)
                .spacing(POST_SPACING)
                .min_distance(SAFE_STEPS)
                .spot(Spot::Open),
        );

        let mut guarded: Vec<_> = gems.iter().skip(near_gem_count as usize).copied().collect();
        guarded.push(cave.exit());
        let patrols = patrols(plan.guards as usize, &posts, &guarded, &rock, start);
        Self {
            guards: patrols.into_iter().map(|posts| Guard::new(&walker, posts)).collect(),
            gems: gems.iter().map(|cell| cell.center()).collect(),
            dragon: lair.map(|lair| Dragon::new(lair.center())),
            moss: Moss::new(&walls, vents),
            scene: rock.clone(),
            gems_taken: 0,
            seconds: 0.0,
            depth,
            walls,
            walker,
            rock,
            start,
            exit,
            rng,
        }
    }
}

fn cave_options(plan: &Plan, lair: Option<Cell>) -> CaveOptions {
    let options = CaveOptions::playable()
        .size(plan.width, plan.height)
        .fill(plan.fill)
        .passage(plan.passage)
        .loops(1.0)
        .min_floor(MIN_FLOOR);
    let Some(Cell { x, y }) = lair else { return options };
    // A wide rectangle and a tall one, which smoothing rounds into an oval.
    let (across, down) = (LAIR_HALF_WIDTH, LAIR_HALF_HEIGHT);
    let wide = (x - across, y - down / 2, 2 * across as u32, down as u32);
    let tall = (x - across / 2, y - down, across as u32, 2 * down as u32);
    options.pin_floor(wide).pin_floor(tall)
}

/// Returns the three posts of up to `count` guards: a home that is out of sight of `start`, one of
/// the `guarded` cells, and a post that is nobody's home.
fn patrols(
    count: usize,
    posts: &[Cell],
    guarded: &[Cell],
    rock: &Scene,
    start: Point,
) -> Vec<[Cell; 3]> {
    let (hidden, in_sight): (Vec<Cell>, Vec<Cell>) =
        posts.iter().partition(|post| !rock.line_of_sight(post.center(), start));
    let mut spare_posts = hidden.iter().skip(count).chain(&in_sight).copied();
    let mut patrols = Vec::new();
    for (index, &home) in hidden.iter().take(count).enumerate() {
        patrols.push([home, guarded[index % guarded.len()], spare_posts.next().unwrap_or(home)]);
    }
    patrols
}
