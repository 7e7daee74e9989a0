//! [`PatternBuilder`]: collects what the parser of a Life pattern file finds (live cells, name,
//! comments, rule, position), in any order, and builds a `Pattern` from it.
//!
//! Parsers pass numbers as `i128`, and their range is checked here.
//!
//! Cells arrive as horizontal runs in the file's own coordinates. They are buffered, offset by the
//! file's origin, and added in batches to the pattern's quadtree (its `tree`).

use alloc::vec::Vec;

use crate::life::memory::{AllocError, try_push, try_to_string};
use crate::life::tree::{Run, Tree};
use crate::life::{Pattern, PatternErrorKind, RuleSpec};

/// The number of runs that are buffered before a flush. The tree stores them far more compactly.
const BATCH: usize = if cfg!(any(test, fuzzing)) { 5 } else { 1 << 22 };

#[derive(Default)]
pub(super) struct PatternBuilder {
    pattern: Pattern,
    /// The cells that are not yet in the pattern's tree, in the file's own coordinates.
    pending_runs: Vec<Run>,
    /// Where the file's own (0, 0) is on the plane, if it has said.
    origin: Option<(i64, i64)>,
    /// The origin that was known when the first batch went into the tree. All batches use it.
    batch_origin: Option<(i64, i64)>,
    /// How many 64×64 blocks of cells the batches have added so far. The tree checks this against a
    /// limit.
    block_count: usize,
    /// The width and height that an RLE header gives.
    pub(super) header_size: Option<(i128, i128)>,
    is_life_history: bool,
}

impl PatternBuilder {
    /// The first name is the pattern's; any further one is kept as a comment.
    pub(super) fn add_name(&mut self, name: &str) -> Result<(), PatternErrorKind> {
        if self.pattern.name.is_some() {
            return self.add_comment(name);
        }
        if !name.trim().is_empty() {
            self.pattern.name = Some(try_to_string(name.trim())?);
        }
        Ok(())
    }

    /// Drops one leading space, which separates the text from its `#C` or `!`. Any more are indentation.
    pub(super) fn add_comment(&mut self, comment: &str) -> Result<(), PatternErrorKind> {
        let comment = comment.strip_prefix(' ').unwrap_or(comment);
        let comments = &mut self.pattern.comments;
        comments.try_reserve(comment.len() + 1).map_err(AllocError::from)?;
        comments.push_str(comment);
        comments.push('\n');
        Ok(())
    }

    pub(super) fn set_rule(&mut self, text: &str) -> Result<(), PatternErrorKind> {
        self.pattern.spec = RuleSpec::parse(text)?;
        self.is_life_history = RuleSpec::names_life_history(text);
        Ok(())
    }

    /// Whether the rule is LifeHistory, whose cells have seven states. The odd ones are alive.
    pub(super) fn is_life_history(&self) -> bool {
        self.is_life_history
    }

    pub(super) fn set_origin(&mut self, (x, y): (i128, i128)) -> Result<(), PatternErrorKind> {
        self.origin = Some((plane_coordinate(x)?, plane_coordinate(y)?));
        Ok(())
    }

    pub(super) fn set_generation(&mut self, generation: i128) -> Result<(), PatternErrorKind> {
        self.pattern.generation = generation.try_into().map_err(|_| PatternErrorKind::Overflow)?;
        Ok(())
    }

    /// Replaces all of the cells with a finished quadtree, which is already in plane coordinates.
    pub(super) fn set_tree(&mut self, tree: Tree) {
        self.pattern.tree = tree;
    }

    /// Adds `length` live cells, at least one, from (`x`, `y`) to the right.
    pub(super) fn add_run(
        &mut self,
        x: i128,
        y: i128,
        length: u64,
    ) -> Result<(), PatternErrorKind> {
        let (origin_x, origin_y) = self.origin.unwrap_or_default();
        let start = file_coordinate(x, origin_x)?;
        let y = file_coordinate(y, origin_y)?;
        let end = file_coordinate(x + i128::from(length) - 1, origin_x)? + 1;
        match self.pending_runs.last_mut() {
            Some(last) if last.y == y && last.end == start => last.end = end,
            _ => try_push(&mut self.pending_runs, Run { y, start, end })?,
        }
        if self.pending_runs.len() == BATCH {
            self.flush_runs()?;
        }
        Ok(())
    }

    /// Moves the pending runs into the tree. Returns the origin that they were offset by.
    fn flush_runs(&mut self) -> Result<(i64, i64), PatternErrorKind> {
        let origin_now = self.current_origin();
        let (dx, dy) = *self.batch_origin.get_or_insert(origin_now);
        let shift = |value: i64, by: i64| plane_coordinate(i128::from(value) + i128::from(by));
        for run in &mut self.pending_runs {
            run.y = shift(run.y, dy)?;
            run.start = shift(run.start, dx)?;
            run.end = shift(run.end - 1, dx)? + 1;
        }
        self.pattern.tree.add_runs(&mut self.pending_runs, &mut self.block_count)?;
        self.pending_runs.clear();
        Ok((dx, dy))
    }

    /// The origin that the file gives, or else the default. On a bounded board a pattern is centred
    /// by its header's size. With no usable size it starts at the board's top-left corner.
    fn current_origin(&self) -> (i64, i64) {
        if let Some(origin) = self.origin {
            return origin;
        }
        let Some(board) = self.pattern.topology().bounds() else { return (0, 0) };
        let fits = |length: i128, side: u64| (1..=i128::from(side)).contains(&length);
        match self.header_size {
            Some((width, height)) if fits(width, board.width) && fits(height, board.height) => {
                (-(width as i64 / 2), -(height as i64 / 2))
            }
            _ => (board.x, board.y),
        }
    }

    pub(super) fn finish(mut self) -> Result<Pattern, PatternErrorKind> {
        // A line that sets the origin may follow a batch that is already in the tree. If so, shift
        // the tree.
        let (used_x, used_y) = self.flush_runs()?;
        let (x, y) = self.current_origin();
        let tree = &mut self.pattern.tree;
        if (x, y) != (used_x, used_y) {
            tree.root = tree.shift(tree.root, x - used_x, y - used_y)?;
        }
        if let Some(board) = self.pattern.topology().bounds()
            && let Some(cells) = self.pattern.tree.bounds()?
            && !board.contains(cells)
        {
            let (width, height) = (board.width as u32, board.height as u32);
            return Err(PatternErrorKind::DoesNotFit { width, height });
        }
        Ok(self.pattern)
    }
}

/// Checks a coordinate on the plane.
fn plane_coordinate(value: i128) -> Result<i64, PatternErrorKind> {
    // The quadtree's range starts at −2^62, one below `-limit`. A simulation can put a cell there,
    // and the file that it saves must load.
    let limit = i128::from(Pattern::MAX_COORDINATE);
    if (-limit - 1..=limit).contains(&value) {
        Ok(value as i64)
    } else {
        Err(PatternErrorKind::Overflow)
    }
}

/// Checks a coordinate that is relative to `origin`. It can be twice as large as one on the plane.
fn file_coordinate(value: i128, origin: i64) -> Result<i64, PatternErrorKind> {
    plane_coordinate(value.saturating_add(origin.into()))?;
    match i64::try_from(value) {
        Ok(value) if value < i64::MAX => Ok(value),
        _ => Err(PatternErrorKind::Overflow),
    }
}

#[test]
fn cells_that_are_added_in_batches_follow_a_late_position() {
    let pattern: Pattern = "obobobo$obobobo$\n#P 70 -3\nobobobo!".parse().unwrap();
    let expected = (-3..0).flat_map(|y| [70, 72, 74, 76].map(|x| (x, y)));
    assert!(pattern.cells().unwrap().eq(expected));
}
