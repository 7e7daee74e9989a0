//! Generates a floor from the run's seed: its cave, and the places of all that is in it.
//!
//! A floor teaches its idea by what lies just beyond the start, where no guard comes: the first gem is
//! beside a brazier, a vent and two curtains of roots, in the rock by a cart, or in a bed of tinder.

mod ground;
mod lights;
mod loot;
pub(super) mod obstacles;

use cavelight_core::{
    Cave, CaveError, CaveGenerator, CaveStage, Cell, Channel, Grid, Lamps, Scatter, Scene, Spot,
    Walker,
};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::theme::Plan;
use super::{Floor, Goal, Moss, Theme, cells_around, patrols};
use crate::route::Ways;
use crate::{Dragon, Guard, IN_RANGE};

/// The core draws each seed again many times, and then a floor goes on to another, up to this many.
const CAVE_ATTEMPTS: u32 = 100;

// In steps from the start.
const LESSON_STEPS: (u32, u32) = (7, 11);
const FURNACE_LESSON_STEPS: (u32, u32) = (13, 16);
const POST_MIN_STEPS: u32 = 24;
/// The thief has seen this far on the way down.
const KNOWN_STEPS: u32 = 24;

// The least distance between two of a kind, in cells.
const POST_SPACING: f64 = 6.0;
const FEATURE_SPACING: f64 = 9.0;
/// More than any floor has room for.
const AS_MANY_AS_FIT: u32 = 400;

/// A cave that is being furnished.
struct Site {
    cave: Cave,
    rng: SplitMix64,
    /// The middle of what teaches the floor's idea.
    lesson: Cell,
}

impl Floor {
    /// Generates one floor of the run that has this seed.
    #[must_use]
    pub fn new(seed: u64, theme: Theme) -> Self {
        let run_seed = SplitMix64::seed_from_u64(seed).next_u64();
        let mut rng = SplitMix64::seed_from_u64(run_seed ^ theme as u64);
        let (cave, stages) = (0..CAVE_ATTEMPTS)
            .find_map(|_| generate_with_stages(rng.next_u64(), theme).ok())
            .expect("nearly every seed gives a cave");
        let mut site = Site { lesson: cave.entrance(), cave, rng };
        site.place_lesson(theme);
        let plan = theme.plan();
        let walls = site.cave.walls().clone();
        let start = site.cave.entrance().center();
        let exit = if theme == Theme::Hoard { start } else { site.cave.exit().center() };

        let gems = site.gems(theme, &plan);
        let mut scene = Scene::from_smooth_grid(&walls).expect(IN_RANGE);
        let doors = site.doors(&mut scene);
        let carts = site.carts(&plan, &gems, &mut scene);
        let ways = Ways::new(scene.clone());
        let roots = site.roots(&plan, &mut scene);

        let loot = site.loot(theme, &plan, &gems);
        let mut lamps = Lamps::default();
        let crystals = site.crystals(&loot, &mut lamps);
        let braziers = site.braziers(theme, &plan, &carts, &mut lamps);
        let fire = (theme == Theme::Forge).then(|| site.fire(&gems, &mut lamps));
        let vents = site.features(plan.vents, theme == Theme::Garden);
        let water = site.water(&plan, &braziers);
        Self {
            loot,
            guards: site.guards(&plan, &gems, &scene),
            bones: site.bones(&plan, &water),
            explored: site.surroundings_of_start(),
            seen: site.blank(),
            moss: Moss::new(&walls, vents),
            dragon: theme.lair().map(|lair| Dragon::new(lair.center())),
            goal: Goal { loot: None, at: exit },
            gems_taken: 0,
            gems_needed: plan.gems_needed,
            seconds: 0.0,
            was_spotted: false,
            rng: site.rng,
            theme,
            walls,
            water,
            stages,
            scene,
            lamps,
            start,
            exit,
            braziers,
            crystals,
            roots,
            doors,
            carts,
            fire,
            ways,
        }
    }
}

/// Returns the cave, and its walls after each stage of the attempt that succeeded.
///
/// # Errors
/// If this seed leaves no room for the floor's locks, or too little ground.
fn generate_with_stages(seed: u64, theme: Theme) -> Result<(Cave, Vec<Grid>), CaveError> {
    let mut generator = CaveGenerator::new(seed, &theme.cave_options())?;
    let mut stages = Vec::new();
    loop {
        if generator.stage() == CaveStage::Noise {
            stages.clear();
        }
        stages.push(generator.walls().clone());
        if !generator.advance()? {
            return Ok((generator.finish()?, stages));
        }
    }
}

impl Site {
    fn scatter(&mut self, scatter: &Scatter) -> Vec<Cell> {
        self.cave.scatter(self.rng.next_u64(), scatter).expect(IN_RANGE)
    }

    /// Scatters `count` cells, as far apart as `spacing` if they fit, and otherwise closer.
    fn spread(&mut self, scatter: Scatter, spacing: f64) -> Vec<Cell> {
        const EASING: f64 = 0.85;
        let scatter = scatter.spacing(spacing);
        let cells = self.scatter(&scatter);
        if cells.len() as u32 == scatter.count || spacing < 1.0 {
            return cells;
        }
        self.spread(scatter, spacing * EASING)
    }

    fn blank(&self) -> Grid {
        Grid::new(self.cave.walls().width(), self.cave.walls().height()).expect(IN_RANGE)
    }

    fn noise(&mut self, share: f64) -> Grid {
        let (width, height) = self.cave.walls().size();
        Grid::random(width, height, share, self.rng.next_u64()).expect(IN_RANGE)
    }

    fn place_lesson(&mut self, theme: Theme) {
        let (near, far) = if theme == Theme::Forge { FURNACE_LESSON_STEPS } else { LESSON_STEPS };
        let scatter = Scatter::new(1).min_distance(near).max_distance(far);
        let best_spot = if theme == Theme::Mine { Spot::ByWall } else { Spot::Open };
        let mut cells = self.scatter(&scatter.clone().spot(best_spot));
        cells.extend(self.scatter(&scatter));
        self.lesson = cells[0];
    }

    /// Places for things that need some room. The first is at the lesson if `teaches`.
    fn features(&mut self, count: u32, teaches: bool) -> Vec<Cell> {
        let scatter = Scatter::new(count - u32::from(teaches)).spot(Spot::Open);
        let taken = [self.lesson, self.cave.entrance(), self.cave.exit()];
        let others = self.scatter(&scatter.spacing(FEATURE_SPACING).avoid(taken));
        teaches.then_some(self.lesson).into_iter().chain(others).collect()
    }

    fn guards(&mut self, plan: &Plan, gems: &[Cell], scene: &Scene) -> Vec<Guard> {
        let scatter = Scatter::new(AS_MANY_AS_FIT).spacing(POST_SPACING).spot(Spot::Open);
        let mut posts = self.scatter(&scatter.min_distance(POST_MIN_STEPS));
        let start = self.cave.entrance().center();
        posts.retain(|post| {
            let is_clear = scene.nearest_wall(post.center(), Channel::Movement, 1.0) == Ok(None);
            let is_far = post.center().distance(start) > Guard::LIT_RANGE + 2.0;
            is_clear && (is_far || !scene.line_of_sight(post.center(), start))
        });
        let keys = self.cave.locks().iter().map(|lock| lock.key);
        let far_gems = gems.iter().copied().filter(|&gem| gem != self.lesson);
        let stairs = (plan.gems_needed > 0).then_some(self.cave.exit());
        let guarded: Vec<_> = stairs.into_iter().chain(keys).chain(far_gems).collect();
        patrols::plan(&self.cave, posts, &guarded, plan.guards)
            .into_iter()
            .map(Guard::new)
            .collect()
    }

    fn surroundings_of_start(&self) -> Grid {
        let walker = Walker::new(self.cave.walls(), 1).expect(IN_RANGE);
        let entrance = self.cave.entrance();
        let distances = walker.distances([entrance]).expect(IN_RANGE);
        let mut known = self.blank();
        // A circle within the diamond that steps make.
        for cell in cells_around(entrance.center(), 0.7 * f64::from(KNOWN_STEPS)) {
            if distances.get(cell).is_some_and(|steps| steps <= KNOWN_STEPS) {
                known.set_rect((cell.x - 1, cell.y - 1, 3, 3), true);
            }
        }
        known
    }
}
