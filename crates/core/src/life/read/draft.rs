use alloc::string::ToString;
use alloc::vec::Vec;

use super::text::after;
use crate::automaton::Rule;
use crate::life::tree::Run;
use crate::life::{Pattern, PatternError, PatternErrorKind, Topology};

/// A pattern that is being read.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) pattern: Pattern,
    /// The cells that are not yet in the pattern's tree.
    runs: Vec<Run>,
    /// The origin by which earlier runs were put into the tree, and how many blocks they took.
    planted: Option<((i64, i64), usize)>,
    /// The place of the file's own (0, 0), if it gives one.
    origin: Option<(i64, i64)>,
    /// The width and height that an RLE header claims.
    pub(super) claimed_size: Option<(i128, i128)>,
    /// Whether the rule is LifeHistory, whose cells have seven states.
    pub(super) history: bool,
}

/// Runs go into the tree this many at a time, since as a list they take far more memory.
const BATCH: usize = if cfg!(any(test, fuzzing)) { 5 } else { 1 << 22 };

fn coordinate(value: i128) -> Result<i64, PatternErrorKind> {
    // A pattern that runs can reach one cell farther left or up than the limit.
    let fits =
        (!i128::from(Pattern::MAX_COORDINATE)..=Pattern::MAX_COORDINATE.into()).contains(&value);
    fits.then_some(value as i64).ok_or(PatternErrorKind::Overflow)
}

impl Draft {
    /// The first name is the pattern's; any further one is kept as a comment.
    pub(super) fn name(&mut self, name: &str) {
        match &self.pattern.name {
            None if name.trim().is_empty() => {}
            None => self.pattern.name = Some(name.trim().to_string()),
            Some(_) => self.comment(name),
        }
    }

    /// One space after the comment mark belongs to the mark. Further ones are the author's layout.
    pub(super) fn comment(&mut self, comment: &str) {
        self.pattern.comments.extend([comment.strip_prefix(' ').unwrap_or(comment), "\n"]);
    }

    pub(super) fn rule(&mut self, text: &str) -> Result<(), PatternErrorKind> {
        let (rule, board) = text.split_once(':').map_or((text, None), |(r, b)| (r, Some(b)));
        self.history = after(rule.trim(), "LifeHistory") == Some("");
        self.pattern.rule = if self.history || rule.trim().is_empty() {
            Rule::LIFE
        } else {
            rule.parse().map_err(PatternErrorKind::Rule)?
        };
        self.pattern.topology = board.map_or(Ok(Topology::Plane), Topology::parse)?;
        Ok(())
    }

    pub(super) fn origin(&mut self, (x, y): (i128, i128)) -> Result<(), PatternErrorKind> {
        self.origin = Some((coordinate(x)?, coordinate(y)?));
        Ok(())
    }

    pub(super) fn generation(&mut self, generation: i128) -> Result<(), PatternErrorKind> {
        self.pattern.generation = generation.try_into().map_err(|_| PatternErrorKind::Overflow)?;
        Ok(())
    }

    /// Adds `length` live cells from (`x`, `y`) to the right.
    pub(super) fn live(&mut self, x: i128, y: i128, length: u64) -> Result<(), PatternErrorKind> {
        if length == 0 {
            return Ok(());
        }
        // A pattern can be twice as wide as a coordinate is large.
        let (left, top) = self.origin.unwrap_or_default();
        let check = |at: i128, from: i64| {
            coordinate(at.saturating_add(from.into())).and_then(|_| {
                i64::try_from(at).ok().filter(|&at| at < i64::MAX).ok_or(PatternErrorKind::Overflow)
            })
        };
        let (start, y) = (check(x, left)?, check(y, top)?);
        let end = check(x + i128::from(length) - 1, left)? + 1;
        let runs = &mut self.runs;
        match runs.last_mut() {
            Some(last) if (last.y, last.end) == (y, start) => last.end = end,
            _ => {
                runs.try_reserve(1).map_err(|_| PatternErrorKind::OutOfMemory)?;
                runs.push(Run { y, start, end });
            }
        }
        if self.runs.len() == BATCH { self.plant().map(drop) } else { Ok(()) }
    }

    /// Moves the runs into the tree. Returns the origin by which all so far have been placed.
    fn plant(&mut self) -> Result<(i64, i64), PatternErrorKind> {
        let origin = self.origin.unwrap_or_else(|| self.default_origin());
        let ((dx, dy), blocks) = self.planted.get_or_insert((origin, 0));
        let shift = |value: i64, by: i64| coordinate(i128::from(value) + i128::from(by));
        for run in &mut self.runs {
            let end = shift(run.end - 1, *dx)? + 1;
            *run = Run { y: shift(run.y, *dy)?, start: shift(run.start, *dx)?, end };
        }
        self.pattern.tree.add_runs(&mut self.runs, blocks)?;
        self.runs.clear();
        Ok((*dx, *dy))
    }

    pub(super) fn finish(mut self) -> Result<Pattern, PatternError> {
        // The position may have come after some of the cells.
        let (used, (x, y)) = (self.plant()?, self.origin.unwrap_or_else(|| self.default_origin()));
        let tree = &mut self.pattern.tree;
        if used != (x, y) {
            tree.root =
                tree.shift(tree.root, x - used.0, y - used.1).map_err(PatternErrorKind::from)?;
        }
        fitting(self.pattern)
    }

    /// On a bounded board a pattern is centred by its header's size. With no usable size it starts
    /// at the board's top-left corner.
    fn default_origin(&self) -> (i64, i64) {
        let Some(board) = self.pattern.topology.bounds() else { return (0, 0) };
        let fits = |claimed: i128, side: u64| (1..=i128::from(side)).contains(&claimed);
        match self.claimed_size {
            Some((width, height)) if fits(width, board.width) && fits(height, board.height) => {
                (-(width as i64 / 2), -(height as i64 / 2))
            }
            _ => (board.x, board.y),
        }
    }
}

fn fitting(pattern: Pattern) -> Result<Pattern, PatternError> {
    match pattern.topology.bounds() {
        Some(board) if !pattern.topology.holds(pattern.bounds()) => {
            Err(PatternErrorKind::DoesNotFit {
                width: board.width as u32,
                height: board.height as u32,
            }
            .into())
        }
        _ => Ok(pattern),
    }
}

pub(in crate::life) fn with_rule(pattern: Pattern, rule: &str) -> Result<Pattern, PatternError> {
    let mut draft = Draft { pattern, ..Draft::default() };
    draft.rule(rule)?;
    let Pattern { tree, topology, .. } = &mut draft.pattern;
    if let Some(area) = tree.bounds().filter(|&area| !topology.holds(Some(area))) {
        let centring = |start: i64, length: u64| -(start + (length / 2) as i64);
        tree.root = tree
            .shift(tree.root, centring(area.x, area.width), centring(area.y, area.height))
            .map_err(PatternErrorKind::from)?;
    }
    fitting(draft.pattern)
}

#[test]
fn cells_that_are_planted_in_batches_follow_a_late_position() {
    let pattern: Pattern = "obobobo$obobobo$\n#P 70 -3\nobobobo!".parse().unwrap();
    let expected = (-3..0).flat_map(|y| [70, 72, 74, 76].map(|x| (x, y)));
    assert!(pattern.cells().unwrap().eq(expected));
}
