//! Tests, by brute force on random options, that caves keep the options' guarantees: connectivity,
//! passage width, least sizes, and *pins* (cells fixed as wall or floor).
//!
//! The *body* is a square as wide as the passage, and its *places* are the positions at which it
//! fits. A *chamber* is a connected region of floor. `Dice` is the tests' seeded random generator.

use cavelight_core::{
    Cave, CaveError, CaveGenerator, CaveOptions, CaveStage, Cell, CellRect, Grid, Pockets, Regions,
};

use crate::dice::Dice;
use crate::walker::{places, square, steps};

fn pin_at(options: &CaveOptions, cell: Cell) -> Option<bool> {
    options.pins.iter().rfind(|pin| pin.area.contains(cell)).map(|pin| pin.wall)
}

fn check_pins(walls: &Grid, options: &CaveOptions) {
    let inside =
        CellRect::new(1, 1, walls.width().saturating_sub(2), walls.height().saturating_sub(2));
    for cell in walls.cells() {
        let held = if inside.contains(cell) { pin_at(options, cell) } else { Some(true) };
        assert!(held.is_none() || held == walls.get(cell), "{cell:?} of {options:?}");
    }
}

/// The regions that have no pinned cell, with their sizes.
fn unpinned(walls: &Grid, pieces: &Regions, options: &CaveOptions) -> Vec<(usize, u32)> {
    let pinned = walls.cells().filter(|&cell| pin_at(options, cell).is_some());
    let pinned: Vec<_> = pinned.filter_map(|cell| pieces.at(cell)).collect();
    pieces
        .sizes()
        .iter()
        .copied()
        .enumerate()
        .filter(|(piece, _)| !pinned.contains(piece))
        .collect()
}

fn pieces(set: &Grid) -> Regions {
    let mut others = set.clone();
    others.not();
    others.regions().unwrap()
}

pub fn check(cave: &Cave, options: &CaveOptions) {
    let walls = cave.walls();
    let size = options.passage;
    check_pins(walls, options);
    let fits = places(walls, size);
    let mut uncovered = Grid::new(walls.width(), walls.height()).unwrap();
    uncovered.fill(true);
    for cell in fits.iter_set().flat_map(|place| square(place, size)) {
        uncovered.set(cell, false);
    }
    assert_eq!(&uncovered, walls, "the body covers the floor: {options:?}");
    let chambers = walls.regions().unwrap();
    assert_eq!(
        pieces(&fits).count(),
        chambers.count(),
        "the body reaches the floor: {options:?} {walls:?}"
    );
    assert!(chambers.count() == 1 || options.pockets == Pockets::Keep && chambers.count() > 0);

    let floor: u32 = chambers.sizes().iter().sum();
    assert!(f64::from(floor) / f64::from(walls.width() * walls.height()) >= options.min_floor);
    assert!(
        unpinned(walls, &chambers, options).iter().all(|&(_, cells)| cells >= options.min_chamber)
    );
    let islands = unpinned(walls, &pieces(walls), options);
    assert!(
        islands.iter().all(|&(island, cells)| island == 0 || cells >= options.min_island),
        "{options:?} {walls:?}"
    );

    let walked = steps(&fits, &[cave.entrance()]);
    assert_eq!(walked.get(&cave.exit()), Some(walked.values().max().unwrap()));
}

fn random_options(dice: &mut Dice) -> CaveOptions {
    let (width, height) = [(9, 9), (140, 7), (6, 60), (45, 35), (45, 35)][dice.int(0, 4) as usize];
    let (width, height) = (dice.int(width / 6, width), dice.int(height / 6, height));
    let mut sometimes = |most: i32| (dice.int(0, most) * dice.int(0, 1)) as u32;
    let mut options = CaveOptions::classic()
        .size(width as u32, height as u32)
        .steps(sometimes(6))
        .passage(1 + sometimes(2) + sometimes(1) * sometimes(6))
        .min_chamber(sometimes(20))
        .min_island(sometimes(30))
        .loops(f64::from(sometimes(2)) / 2.0)
        .min_floor(f64::from(sometimes(6)) / 10.0)
        .fill(dice.real(0.1, 0.65))
        .pockets([Pockets::Fill, Pockets::Keep, Pockets::Tunnel][dice.int(0, 2) as usize]);
    if dice.int(0, 3) == 0 {
        options.rule = ["B4678/S35678", "B3/S12345", "B3/S23", "B0/S8"][dice.int(0, 3) as usize]
            .parse()
            .unwrap();
    }
    for _ in 0..dice.int(0, 1) * dice.int(0, 8) * i32::from(width > 2 && height > 2) {
        let (x, y) = (dice.int(1, width - 2), dice.int(1, height - 2));
        let area = (
            x,
            y,
            dice.int(1, 6.min(width - 1 - x)) as u32,
            dice.int(1, 3.min(height - 1 - y)) as u32,
        );
        options =
            if dice.int(0, 2) == 0 { options.pin_floor(area) } else { options.pin_wall(area) };
    }
    options
}

/// Generates a cave stage by stage, checking that pins hold and that tunnelling fills no usable floor.
fn watch(seed: u64, options: &CaveOptions) -> Result<Cave, CaveError> {
    let mut generator = CaveGenerator::new(seed, options)?;
    let mut before_digging = generator.walls().clone();
    while generator.advance()? {
        check_pins(generator.walls(), options);
        if let CaveStage::Noise | CaveStage::Smoothed(_) | CaveStage::Tidied = generator.stage() {
            before_digging = generator.walls().clone();
        }
    }
    if options.pockets == Pockets::Tunnel {
        let mut lost = places(&before_digging, options.passage);
        lost.and_not(&places(generator.walls(), options.passage))?;
        assert_eq!(lost.count(), 0, "floor that the body stood on was filled: {options:?}");
    }
    generator.finish()
}

/// Set `CAVELIGHT_ROUNDS` for a longer search.
#[test]
fn every_guarantee_holds_for_random_options_or_the_error_fits_them() {
    let mut dice = Dice::new(16);
    let mut made = 0;
    let mut pinned = 0;
    let rounds = std::env::var("CAVELIGHT_ROUNDS").map_or(4000, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let options = random_options(&mut dice);
        match watch(seed, &options) {
            Ok(cave) => {
                check(&cave, &options);
                made += 1;
                pinned += options.pins.len().min(1);
            }
            Err(CaveError::Passage { .. }) => {
                assert!(options.passage + 2 > options.width.min(options.height));
            }
            Err(CaveError::LittleFloor { best, .. }) => assert!(best < options.min_floor),
            Err(CaveError::NoChamber(least)) => assert!(least > 1, "{options:?}"),
            Err(CaveError::CutOff { .. }) => assert!(options.pins.iter().any(|pin| pin.wall)),
            Err(error) => assert!(matches!(error, CaveError::NoFloor { .. }), "{error}"),
        }
    }
    assert!(made > 2000 && pinned > 600, "{made} caves, {pinned} with pins");
}

#[test]
fn ten_thousand_playable_caves_have_no_failure() {
    let options = CaveOptions::playable();
    for seed in 0..10_000 {
        check(&Cave::generate(seed, &options).unwrap(), &options);
    }
}

#[test]
fn a_designed_room_survives_and_is_joined_through_its_door() {
    let room: Grid = "########\n#......#\n#.......\n#.......\n#......#\n########".parse().unwrap();
    for (seed, pockets) in (0..200).zip([Pockets::Fill, Pockets::Tunnel].into_iter().cycle()) {
        let options = CaveOptions::playable().pockets(pockets).pin_room(&room, (30, 20));
        let cave = Cave::generate(seed, &options).unwrap();
        check(&cave, &options);
        assert_eq!(cave.walls().cropped((30, 20, 8, 6)).unwrap(), room);
    }
}

/// The rock on a minimum spanning tree of the chambers, by Prim's method on all pairs of cells.
fn least_rock(walls: &Grid) -> u32 {
    let chambers = walls.regions().unwrap();
    let floor: Vec<_> = walls.cells().filter_map(|cell| Some((cell, chambers.at(cell)?))).collect();
    let mut joined = vec![0];
    let mut rock = 0;
    while joined.len() < chambers.count() {
        let (inside, outside): (Vec<_>, Vec<_>) =
            floor.iter().partition(|(_, chamber)| joined.contains(chamber));
        let gaps = inside.iter().flat_map(|&(a, _): &(Cell, usize)| {
            outside
                .iter()
                .map(move |&(b, chamber)| (a.x.abs_diff(b.x) + a.y.abs_diff(b.y) - 1, chamber))
        });
        let (gap, chamber) = gaps.min().unwrap();
        joined.push(chamber);
        rock += gap;
    }
    rock
}

#[test]
fn tunnels_dig_little_more_than_the_least() {
    let options = CaveOptions::classic().fill(0.54);
    let mut dug = 0;
    let mut least = 0;
    for seed in 0..20 {
        let [kept, joined] = [Pockets::Keep, Pockets::Tunnel]
            .map(|pockets| Cave::generate(seed, &options.clone().pockets(pockets)).unwrap());
        dug += (kept.walls().count() - joined.walls().count()) as u32;
        least += least_rock(kept.walls());
    }
    assert!(least <= dug && dug <= 2 * least, "{dug} cells for {least}");
}

#[test]
fn loops_go_round_more_rock() {
    let islands = |loops| {
        let caves = (0..100)
            .map(|seed| Cave::generate(seed, &CaveOptions::playable().loops(loops)).unwrap());
        caves.map(|cave| pieces(cave.walls()).count()).sum::<usize>()
    };
    let [none, some, all] = [0.0, 0.5, 1.0].map(islands);
    assert!(none + 100 < some && some + 50 < all, "{none} {some} {all}");
}

#[test]
fn the_ends_are_nearly_the_farthest_pair() {
    let mut found = 0;
    let mut longest = 0;
    for seed in 0..20 {
        let cave = Cave::generate(seed, &CaveOptions::playable().size(36, 24)).unwrap();
        let fits = places(cave.walls(), 2);
        let diameter = fits
            .iter_set()
            .filter_map(|from| steps(&fits, &[from]).into_values().max())
            .max()
            .unwrap();
        let apart = steps(&fits, &[cave.entrance()])[&cave.exit()];
        assert!(2 * apart >= diameter);
        found += apart;
        longest += diameter;
    }
    assert!(100 * found >= 95 * longest, "{found} of {longest}");
}
