//! Caves for C: their options, making one, its entrance, exit and items, and windows on the endless cave.
//!
//! `call` turns an error or a panic into a status. `give` also writes the result to `out`, and
//! `give_new` boxes it there as a handle that the caller must free. `need!` returns a failure if a
//! pointer argument is null. A `Buffer` is the caller's output array.

use std::ffi::c_char;
use std::ptr;

use cavelight_core::{
    Cave, CaveOptions, EndlessCave, GridError, Pin, Pockets, Preset, Scatter, Spot, seed_from_text,
};

use crate::call::{CvlStatus, Outcome, call};
use crate::grid::CvlGrid;
use crate::pointers::{
    Buffer, Options, Out, choose, give, give_new, need, optional_text, read_options, read_text,
    slice, write_options,
};
use crate::values::{CvlCell, CvlCellRect};

/// A finished cave. It has a border of wall, some floor, an entrance and an exit.
pub struct CvlCave(Cave);

/// A set of defaults for CvlCaveOptions.
#[repr(C)]
#[expect(dead_code, reason = "names for C")]
pub enum CvlPreset {
    /// Noise, smoothed, with only the largest chamber kept.
    CvlPresetClassic = 0,
    /// A level in which a 2x2 body can go everywhere.
    CvlPresetPlayable = 1,
}
const PRESETS: [Preset; 2] = [Preset::Classic, Preset::Playable];

/// What becomes of floor that is cut off from the largest chamber.
#[repr(C)]
#[expect(dead_code, clippy::enum_variant_names, reason = "names for C")]
pub enum CvlPockets {
    CvlPocketsFill = 0,
    CvlPocketsTunnel = 1,
    CvlPocketsKeep = 2,
}
const POCKETS: [Pockets; 3] = [Pockets::Fill, Pockets::Tunnel, Pockets::Keep];

/// A kind of floor cell.
#[repr(C)]
#[expect(dead_code, clippy::enum_variant_names, reason = "names for C")]
pub enum CvlSpot {
    CvlSpotAny = 0,
    /// All eight neighbours are floor.
    CvlSpotOpen = 1,
    /// Rock shares a side with it.
    CvlSpotByWall = 2,
    /// Rock is directly above it.
    CvlSpotUnderRock = 3,
    /// The tip of a blind alley.
    CvlSpotDeadEnd = 4,
}
const SPOTS: [Spot; 5] = [Spot::Any, Spot::Open, Spot::ByWall, Spot::UnderRock, Spot::DeadEnd];

/// Cells that are wall, or floor, at every stage of a cave.
#[repr(C)]
pub struct CvlPin {
    pub area: CvlCellRect,
    /// 0 for floor, and anything else for wall.
    pub wall: u32,
}

/// The recipe for a cave. Where two values are given, they are the classic and playable defaults.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CvlCaveOptions {
    /// Set by cvl_cave_options_defaults().
    pub size: usize,
    /// Columns, border included. 72.
    pub width: u32,
    /// Rows, border included. 45.
    pub height: u32,
    /// The chance that a cell starts as wall: 0.38 is open and 0.56 narrow. 0.47.
    pub fill: f64,
    /// How many times the noise is smoothed, up to 1,000. 5.
    pub steps: u32,
    /// A CvlPockets. Fill, or tunnel.
    pub pockets: u32,
    /// A body of this size, up to 32, can reach and cover all the floor. 1, or 2.
    pub passage: u32,
    /// Chambers of fewer cells are filled. 0, or 12.
    pub min_chamber: u32,
    /// Islands of rock of fewer cells are cleared. 0, or 6.
    pub min_island: u32,
    /// The number of `pins`.
    pub pin_count: u32,
    /// Cells that no stage changes; the later of two wins. Null if there are none.
    pub pins: *const CvlPin,
    /// The smoothing rule, or null for "B5678/S45678".
    pub rule: *const c_char,
    /// A grid to start from in place of noise, width, height and fill, or null.
    pub from: *const CvlGrid,
    /// How many short cuts are dug, from 0 to 1. 0, or 0.5.
    pub loops: f64,
    /// The cave is drawn again, with a lower fill, until this share is floor. 0, or 0.3.
    pub min_floor: f64,
}

// SAFETY: its fields are numbers and raw pointers, so any bytes are valid. The last field is
// among the widest, so there is no trailing padding.
unsafe impl Options for CvlCaveOptions {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, min_floor) + size_of::<f64>();

    fn defaults() -> Self {
        Self::of(&CaveOptions::classic())
    }
}

impl CvlCaveOptions {
    fn of(options: &CaveOptions) -> Self {
        Self {
            size: 0,
            width: options.width,
            height: options.height,
            fill: options.fill,
            steps: options.steps,
            pockets: POCKETS.iter().position(|&it| it == options.pockets).unwrap_or(0) as u32,
            passage: options.passage,
            min_chamber: options.min_chamber,
            min_island: options.min_island,
            pin_count: 0,
            pins: ptr::null(),
            rule: ptr::null(),
            from: ptr::null(),
            loops: options.loops,
            min_floor: options.min_floor,
        }
    }

    /// Translates the caller's options, and returns the grid to start from, if any. `options` must be
    /// null or point to as many bytes as its `size` field says, and each pointer in it must be null or
    /// valid.
    unsafe fn read<'a>(options: *const Self) -> Outcome<(CaveOptions, Option<&'a CvlGrid>)> {
        // SAFETY: `options` is null or points to `size` bytes, as this function requires.
        let given = unsafe { read_options(options, "options") }?;
        // SAFETY: the caller's `pins` must be null or point to `pin_count` items.
        let pins = unsafe { slice(given.pins, given.pin_count as usize, "pins") }?;
        // SAFETY: the caller's `rule` must be null or a NUL-terminated string.
        let rule = unsafe { optional_text(given.rule, "rule") }?;
        // SAFETY: the caller's `from` must be null or a grid that has not been freed.
        let from = unsafe { given.from.as_ref() };
        let mut options = CaveOptions::classic()
            .size(given.width, given.height)
            .fill(given.fill)
            .steps(given.steps)
            .pockets(choose(given.pockets, &POCKETS, "pockets")?)
            .passage(given.passage)
            .min_chamber(given.min_chamber)
            .min_island(given.min_island)
            .loops(given.loops)
            .min_floor(given.min_floor);
        if let Some(rule) = rule {
            options.rule = rule.parse()?;
        }
        options.pins.try_reserve_exact(pins.len()).map_err(GridError::from)?;
        options
            .pins
            .extend(pins.iter().map(|pin| Pin { area: pin.area.into(), wall: pin.wall != 0 }));
        Ok((options, from))
    }
}

/// What cvl_cave_scatter() is to place.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CvlScatter {
    /// Set by cvl_scatter_defaults().
    pub size: usize,
    /// Cells to keep away from, such as other items. Null if there are none.
    pub avoid: *const CvlCell,
    /// The number of those.
    pub avoid_count: usize,
    /// The most items. 1.
    pub count: u32,
    /// A CvlSpot. Any.
    pub spot: u32,
    /// The fewest steps from the entrance. 0.
    pub min_distance: u32,
    /// The most steps from the entrance. UINT32_MAX.
    pub max_distance: u32,
    /// The least straight distance between items, and to `avoid`. 0.
    pub spacing: f64,
}

// SAFETY: its fields are numbers and a raw pointer, so any bytes are valid. The last field is
// among the widest, so there is no trailing padding.
unsafe impl Options for CvlScatter {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, spacing) + size_of::<f64>();

    fn defaults() -> Self {
        let Scatter { count, spacing, min_distance, max_distance, .. } = Scatter::default();
        Self {
            size: 0,
            avoid: ptr::null(),
            avoid_count: 0,
            count,
            spot: 0,
            min_distance,
            max_distance,
            spacing,
        }
    }
}

/// Gives the seed for some text. Decimal digits that fit are that number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_seed_from_text(text: *const c_char, out: Out<'_, u64>) -> CvlStatus {
    // SAFETY: the caller must pass null or a NUL-terminated string.
    give(out, || Ok(seed_from_text(unsafe { read_text(text, "text") }?)))
}

/// Fills `out`, which has `size` bytes, with the options of a CvlPreset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_cave_options_defaults(
    out: *mut CvlCaveOptions,
    size: usize,
    preset: u32,
) -> CvlStatus {
    call(|| {
        let preset = choose(preset, &PRESETS, "preset")?;
        // SAFETY: the caller must pass an `out` that is null or has room for `size` bytes.
        unsafe { write_options(CvlCaveOptions::of(&preset.options()), out, size) }
    })
}

/// Makes the cave of this seed. Options that cannot be met give CVL_FAILED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_cave_generate(
    seed: u64,
    options: *const CvlCaveOptions,
    out: Out<'_, *mut CvlCave>,
) -> CvlStatus {
    give_new(out, || {
        // SAFETY: the caller must pass null, or a struct of `size` bytes whose pointers are valid.
        Ok(CvlCave(match unsafe { CvlCaveOptions::read(options) }? {
            (options, Some(from)) => Cave::from_grid(from.0.try_clone()?, seed, &options)?,
            (options, None) => Cave::generate(seed, &options)?,
        }))
    })
}

/// Frees a cave.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_cave_free(cave: Option<Box<CvlCave>>) {
    drop(cave);
}

/// Gives a copy of the cave's rock.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_cave_walls(cave: Option<&CvlCave>, out: Out<'_, *mut CvlGrid>) -> CvlStatus {
    give_new(out, || Ok(CvlGrid(need!(cave).0.walls().try_clone()?)))
}

/// Gives a cell at one end of the cave, where a body as wide as the passage fits.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_cave_entrance(cave: Option<&CvlCave>, out: Out<'_, CvlCell>) -> CvlStatus {
    give(out, || Ok(need!(cave).0.ends()?[0].into()))
}

/// Gives the cell that takes that body the most steps from the entrance.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_cave_exit(cave: Option<&CvlCave>, out: Out<'_, CvlCell>) -> CvlStatus {
    give(out, || Ok(need!(cave).0.ends()?[1].into()))
}

/// Fills `out`, which has `size` bytes, with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_scatter_defaults(out: *mut CvlScatter, size: usize) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `size` bytes.
    call(|| unsafe { write_options(CvlScatter::defaults(), out, size) })
}

/// Gives cells for items, drawn from `seed`. There are fewer than asked for only if no more fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_cave_scatter(
    cave: Option<&CvlCave>,
    seed: u64,
    scatter: *const CvlScatter,
    out: *mut CvlCell,
    capacity: usize,
    count: Out<'_, usize>,
) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(out, capacity, count) };
    call(|| {
        // SAFETY: the caller must pass null, or a struct of `size` bytes whose pointers are valid.
        let given = unsafe { read_options(scatter, "scatter") }?;
        // SAFETY: the caller's `avoid` must be null or point to `avoid_count` items.
        let avoid = unsafe { slice(given.avoid, given.avoid_count, "avoid") }?;
        let mut scatter = Scatter::new(given.count)
            .spot(choose(given.spot, &SPOTS, "spot")?)
            .spacing(given.spacing)
            .min_distance(given.min_distance)
            .max_distance(given.max_distance);
        scatter.avoid.try_reserve_exact(avoid.len()).map_err(GridError::from)?;
        let scatter = scatter.avoid(avoid.iter().copied());
        buffer.collect(need!(cave).0.scatter(seed, &scatter)?.into_iter().map(Into::into))
    })
}

/// Makes the window from cell (x, y) on a cave with no border. A cell is the same in every window.
/// Of the options it uses only the width, height, fill, steps, rule and pins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_endless_cave_window(
    seed: u64,
    options: *const CvlCaveOptions,
    x: i64,
    y: i64,
    out: Out<'_, *mut CvlGrid>,
) -> CvlStatus {
    give_new(out, || {
        // SAFETY: the caller must pass null, or a struct of `size` bytes whose pointers are valid.
        let (options, _) = unsafe { CvlCaveOptions::read(options) }?;
        let cave = EndlessCave::new(seed, &options)?;
        Ok(CvlGrid(cave.window(x, y, options.width, options.height)?))
    })
}
