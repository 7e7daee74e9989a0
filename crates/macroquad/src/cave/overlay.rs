//! What the terrain's queries say of the cave on the screen, ready to be drawn.

use cavelight_core::{Cave, Cell, Grid, Point, Walker};

use super::settings::{Settings, Tint};
use crate::art::palette::{self, Rgb};

/// The distance's colours are darker in every other band of this many steps.
const BAND: u32 = 5;

#[derive(Default)]
pub struct Overlay {
    /// RGBA for each cell.
    pub tint: Option<Vec<u8>>,
    /// Each ring, and whether it is a hole.
    pub outlines: Vec<(Vec<Point>, bool)>,
    /// The middle of the body, at each step from the entrance to the exit.
    pub route: Option<Vec<Point>>,
}

impl Overlay {
    /// Distances are from `start`, or else from the entrance of the finished `cave`.
    pub fn new(
        settings: &Settings,
        walls: &Grid,
        cave: Option<&Cave>,
        start: Option<Cell>,
    ) -> Self {
        let overlays = settings.overlays;
        let tint = overlays.tint.and_then(|tint| match tint {
            Tint::Regions => regions(walls),
            Tint::Distance => distances(walls, start.or_else(|| cave.map(Cave::entrance))?),
        });
        let outlines =
            overlays.outlines.then(|| walls.outlines().ok()).flatten().into_iter().flatten();
        let route = cave.filter(|cave| overlays.ends && cave.walls() == walls);
        Self {
            tint,
            outlines: outlines.map(|outline| (outline.smoothed(), outline.is_hole())).collect(),
            route: route.and_then(|cave| walk(cave, settings.options.passage)),
        }
    }
}

fn texels(walls: &Grid, color: impl Fn(Cell) -> Option<Rgb>) -> Vec<u8> {
    let texel =
        |cell| color(cell).map_or([0; 4], |Rgb([red, green, blue])| [red, green, blue, 255]);
    walls.cells().flat_map(texel).collect()
}

/// The largest keeps one colour, so that it can be followed from stage to stage.
fn regions(walls: &Grid) -> Option<Vec<u8>> {
    let regions = walls.regions().ok()?;
    let (largest, [first, others @ ..]) = (regions.largest(), palette::LAMPS);
    let color =
        |region| if Some(region) == largest { first } else { others[region % others.len()] };
    Some(texels(walls, |cell| Some(color(regions.at(cell)?).lerp(palette::ROCK, 0.2))))
}

fn distances(walls: &Grid, from: Cell) -> Option<Vec<u8>> {
    let map = Walker::new(walls, 1).ok()?.distances([from]).ok()?;
    let most = map.get(map.farthest()?)?.max(1);
    let color = |steps: u32| {
        let share = 2.0 * steps as f32 / most as f32;
        let near = palette::ENTRANCE.lerp(palette::DUG, share.min(1.0));
        let shade = if (steps / BAND).is_multiple_of(2) { 0.12 } else { 0.3 };
        near.lerp(palette::EXIT, (share - 1.0).max(0.0)).lerp(palette::ROCK, shade)
    };
    Some(texels(walls, |cell| map.get(cell).map(color)))
}

fn walk(cave: &Cave, size: u32) -> Option<Vec<Point>> {
    let path = Walker::new(cave.walls(), size).ok()?.path(cave.entrance(), cave.exit()).ok()??;
    let to_middle = Point::new(0.5, 0.5) * f64::from(1 - size % 2);
    Some(path.into_iter().map(|place| place.center() + to_middle).collect())
}
