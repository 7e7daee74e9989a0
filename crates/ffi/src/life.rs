use std::ffi::c_char;

use cavelight_core::{Engine, NamedPattern, Pattern, Universe};

use crate::call::{CvlStatus, Outcome, call, invalid};
use crate::grid::CvlGrid;
use crate::pointers::{
    Buffer, Options, Out, choose, give, give_new, need, optional_text, read_options, read_text,
    slice, write_options,
};

/// A Life pattern that runs: on the unbounded plane, or on the board that its rule names.
pub struct CvlUniverse(Universe);

/// How the plane is run.
#[repr(C)]
#[expect(dead_code, clippy::enum_variant_names, reason = "names for C")]
pub enum CvlEngine {
    /// Whichever of the others is doing less work.
    CvlEngineAuto = 0,
    /// Best for chaos.
    CvlEngineTiles = 1,
    /// HashLife: best for what repeats.
    CvlEngineHash = 2,
}

/// A kind of pattern file.
#[repr(C)]
#[expect(dead_code, clippy::enum_variant_names, reason = "names for C")]
pub enum CvlFormat {
    CvlFormatRle = 0,
    CvlFormatPlaintext = 1,
    /// It holds huge patterns.
    CvlFormatMacrocell = 2,
}

/// How a pattern is run.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CvlUniverseOptions {
    /// Set by cvl_universe_options_defaults().
    pub size: usize,
    /// A CvlEngine. Auto.
    pub engine: u32,
    /// Null for the pattern's own rule. "B36/S23" is another, and "B3/S23:T64,48" a 64x48 torus
    /// whose middle is (0, 0).
    pub rule: *const c_char,
    /// The most bytes that it may take. 1 GiB.
    pub memory: usize,
}

// SAFETY: it is numbers and a raw pointer, and ends in one of its widest fields.
unsafe impl Options for CvlUniverseOptions {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, memory) + size_of::<usize>();

    fn defaults() -> Self {
        Self { size: 0, engine: 0, rule: std::ptr::null(), memory: Universe::DEFAULT_MEMORY }
    }
}

/// How a pattern stands.
#[repr(C)]
pub struct CvlUniverseState {
    pub generation: u64,
    /// The number of live cells is population + population_high * 2^64.
    pub population: u64,
    pub population_high: u64,
    /// The smallest rectangle that holds them, or all 0 if there are none.
    pub x: i64,
    pub y: i64,
    pub width: u64,
    pub height: u64,
}

/// `make` is given the top-left cell of the rule's board. `options` must be as the header says.
unsafe fn start(
    make: impl FnOnce((i64, i64)) -> Outcome<Pattern>,
    options: *const CvlUniverseOptions,
) -> Outcome<CvlUniverse> {
    let given = if options.is_null() {
        CvlUniverseOptions::defaults()
    } else {
        // SAFETY: the caller's promise.
        unsafe { read_options(options, "options") }?
    };
    // SAFETY: as above.
    let rule = unsafe { optional_text(given.rule, "rule") }?;
    let pattern = make(Pattern::default().with_rule(rule.unwrap_or("Life"))?.topology().corner())?;
    let ruled = rule.map(|rule| pattern.with_rule(rule)).transpose()?;
    let mut life = Universe::new(&ruled.unwrap_or(pattern))?;
    life.set_engine(choose(given.engine, &[Engine::Auto, Engine::Tiles, Engine::Hash], "engine")?);
    life.set_memory(given.memory);
    Ok(CvlUniverse(life))
}

/// Fills `out`, which has `size` bytes, with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_universe_options_defaults(
    out: *mut CvlUniverseOptions,
    size: usize,
) -> CvlStatus {
    // SAFETY: the caller's promise.
    call(|| unsafe { write_options(CvlUniverseOptions::defaults(), out, size) })
}

/// Starts from the bytes of a file: RLE, plaintext, Life 1.05 or 1.06, macrocell, or an apgcode.
/// Here and in the next two calls, `options` may be null for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_universe_parse(
    file: *const c_char,
    length: usize,
    options: *const CvlUniverseOptions,
    out: Out<'_, *mut CvlUniverse>,
) -> CvlStatus {
    // SAFETY: the caller gave the length, and the header's rule for options.
    give_new(out, || unsafe {
        start(|_| Ok(Pattern::from_bytes(slice(file.cast(), length, "file")?)?), options)
    })
}

/// Starts from a built-in pattern, such as "glider", "acorn" or "Gosper glider gun".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_universe_named(
    name: *const c_char,
    options: *const CvlUniverseOptions,
    out: Out<'_, *mut CvlUniverse>,
) -> CvlStatus {
    give_new(out, || {
        // SAFETY: the header's rule for text.
        let name = unsafe { read_text(name, "name") }?;
        let entry = NamedPattern::find(name)
            .ok_or_else(|| invalid(format!("no built-in pattern has the name {name:?}")))?;
        // SAFETY: the header's rule for options.
        unsafe { start(|_| Ok(entry.pattern()), options) }
    })
}

/// Starts from the set cells of a grid, with its top-left cell at (0, 0) or at a board's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_universe_from_grid(
    grid: Option<&CvlGrid>,
    options: *const CvlUniverseOptions,
    out: Out<'_, *mut CvlUniverse>,
) -> CvlStatus {
    // SAFETY: the header's rule for options.
    give_new(out, || unsafe {
        start(|(x, y)| Ok(Pattern::from_grid(&need!(grid).0, x, y)?), options)
    })
}

/// Frees a universe.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_universe_free(universe: Option<Box<CvlUniverse>>) {
    drop(universe);
}

/// Moves on by any number of generations. If that fails, it is whole at one on the way.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_universe_advance(
    universe: Option<&mut CvlUniverse>,
    generations: u64,
) -> CvlStatus {
    call(|| Ok(need!(universe).0.advance(generations)?))
}

/// Works toward `generations` more, but stops after about `work` nanoseconds, which are counted and
/// not timed. Gives how many it ran. That can be 0 in the middle of a long jump: ask for the rest again.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_universe_advance_within(
    universe: Option<&mut CvlUniverse>,
    generations: u64,
    work: u64,
    out: Out<'_, u64>,
) -> CvlStatus {
    give(out, || Ok(need!(universe).0.advance_within(generations, work)?))
}

/// Gives its generation, population and bounds.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_universe_state(
    universe: Option<&CvlUniverse>,
    out: Out<'_, CvlUniverseState>,
) -> CvlStatus {
    give(out, || {
        let life = &need!(universe).0;
        let (x, y, width, height) =
            life.bounds().map_or((0, 0, 0, 0), |it| (it.x, it.y, it.width, it.height));
        let (generation, all) = (life.generation(), life.population());
        Ok(CvlUniverseState {
            generation,
            population: all as u64,
            population_high: (all >> 64) as u64,
            x,
            y,
            width,
            height,
        })
    })
}

/// Gives whether a cell is alive.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_universe_get(
    universe: Option<&CvlUniverse>,
    x: i64,
    y: i64,
    out: Out<'_, bool>,
) -> CvlStatus {
    give(out, || Ok(need!(universe).0.get(x, y)))
}

/// Bears or kills a cell.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_universe_set(
    universe: Option<&mut CvlUniverse>,
    x: i64,
    y: i64,
    alive: bool,
) -> CvlStatus {
    call(|| Ok(need!(universe).0.set(x, y, alive)?))
}

/// Draws part of the plane on `grid`. Each of its cells stands for a square of 2^zoom cells a side,
/// and is set if any of those lives. Its top-left one is square (x, y). A zoom past 64 is as 64.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_universe_window(
    universe: Option<&CvlUniverse>,
    x: i64,
    y: i64,
    zoom: u32,
    grid: Option<&mut CvlGrid>,
) -> CvlStatus {
    call(|| {
        need!(universe).0.window(x, y, zoom, &mut need!(grid).0);
        Ok(())
    })
}

/// Gives its cells, rule and generation as the text of a file in a CvlFormat.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_universe_text(
    universe: Option<&CvlUniverse>,
    format: u32,
    out: *mut c_char,
    capacity: usize,
    count: Out<'_, usize>,
) -> CvlStatus {
    // SAFETY: the header's rule for buffers.
    let buffer = unsafe { Buffer::new(out, capacity, count) };
    call(|| {
        let writers =
            [Pattern::to_rle as fn(&_) -> _, Pattern::to_plaintext, Pattern::to_macrocell];
        buffer.text(&choose(format, &writers, "format")?(&need!(universe).0.to_pattern()?)?)
    })
}
