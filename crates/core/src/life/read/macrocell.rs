//! Parses Golly's macrocell format for Life patterns: a quadtree, with one square (node) on each line.
//!
//! A line either spells out an 8×8 square with `.`, `*` and `$`, or gives a level (log2 of the side)
//! and the numbers of four earlier squares as its quarters, where 0 is empty. The last line is the
//! root. The result is this crate's quadtree, whose leaves are larger: 32×32.

use alloc::vec::Vec;

use super::PatternBuilder;
use super::fields::{integer, read_note, strip_keyword};
use super::lines::{Line, filled_lines};
use crate::life::memory::try_push;
use crate::life::tree::{EMPTY, Halt, Id, LEAF_LEVEL, Leaf, Root, Tree};
use crate::life::{PatternError, PatternErrorKind};
use crate::text::is_blank;

const MALFORMED: PatternErrorKind =
    PatternErrorKind::Malformed("a level and four earlier squares of the level below");
/// The highest level accepted. It is generous, since Golly's roots can be larger than their cells need.
const HIGHEST_LEVEL: u32 = 100;
/// The level and side of a square that is spelt out cell by cell.
const DRAWN_LEVEL: u32 = 3;
const DRAWN_SIDE: usize = 1 << DRAWN_LEVEL;
/// LifeHistory's last state.
const BOUNDARY_STATE: u32 = 6;

pub(super) fn read(text: &str, builder: &mut PatternBuilder) -> Result<(), PatternError> {
    let mut squares = Squares { tree: Tree::default(), by_line: Vec::new() };
    for line in filled_lines(text).skip(1) {
        if let Some(note) = line.text.strip_prefix('#') {
            let result = match strip_keyword(note, "G").and_then(integer) {
                Some(generation) => builder.set_generation(generation),
                None => read_note(note, builder),
            };
            result.map_err(|kind| line.error(kind))?;
        } else if line.text.starts_with(|c: char| c.is_ascii_digit()) {
            let result = squares.add_node(line.text, builder.is_life_history());
            result.map_err(|kind| line.error(kind))?;
        } else {
            squares.add_drawn(&read_rows(line)?)?;
        }
    }
    builder.set_tree(squares.into_tree().map_err(PatternErrorKind::from)?);
    Ok(())
}

/// Reads a spelt-out 8×8 square into the top-left corner of a leaf.
fn read_rows(line: Line<'_>) -> Result<Leaf, PatternError> {
    let mut leaf = Leaf::default();
    let (mut x, mut y) = (0, 0);
    for (index, symbol) in line.text.chars().enumerate() {
        match symbol {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x < DRAWN_SIDE && y < DRAWN_SIDE => {
                *leaf.row_mut(y) |= u32::from(symbol == '*') << x;
                x += 1;
            }
            _ => return Err(line.error_at(index, PatternErrorKind::Unexpected(symbol))),
        }
    }
    Ok(leaf)
}

/// Reads exactly five numbers: a level and four quarters.
fn read_numbers(text: &str) -> Option<[u32; 5]> {
    let mut words = text.split(is_blank).filter(|word| !word.is_empty());
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}

/// The squares so far. One that is smaller than a leaf is kept in a leaf's top-left corner.
struct Squares {
    tree: Tree,
    by_line: Vec<Root>,
}

impl Squares {
    fn add_drawn(&mut self, leaf: &Leaf) -> Result<(), PatternErrorKind> {
        let id = self.tree.add_leaf(leaf)?;
        Ok(try_push(&mut self.by_line, Root { id, level: DRAWN_LEVEL })?)
    }

    fn add_node(&mut self, text: &str, is_life_history: bool) -> Result<(), PatternErrorKind> {
        let Some([level @ 1..=HIGHEST_LEVEL, numbers @ ..]) = read_numbers(text) else {
            return Err(MALFORMED);
        };
        let mut quarters = [EMPTY; 4];
        for (quarter, number) in quarters.iter_mut().zip(numbers) {
            *quarter = match number {
                0 => EMPTY,
                _ if level == 1 => self.single_cell(number, is_life_history)?,
                _ => self.earlier_square(number, level - 1)?,
            };
        }
        let id = if level > LEAF_LEVEL {
            self.tree.join(quarters)?
        } else {
            self.join_within_leaf(quarters, level)?
        };
        Ok(try_push(&mut self.by_line, Root { id, level })?)
    }

    /// At level 1, the numbers are the states of cells.
    fn single_cell(&mut self, state: u32, is_life_history: bool) -> Result<Id, PatternErrorKind> {
        let is_alive = match state {
            1 => true,
            2..BOUNDARY_STATE if is_life_history => state % 2 == 1,
            BOUNDARY_STATE if is_life_history => return Err(PatternErrorKind::HistoryBoundary),
            _ => return Err(MALFORMED),
        };
        let mut leaf = Leaf::default();
        *leaf.row_mut(0) = is_alive.into();
        Ok(self.tree.add_leaf(&leaf)?)
    }

    fn earlier_square(&self, number: u32, level: u32) -> Result<Id, PatternErrorKind> {
        match self.by_line.get(number as usize - 1) {
            Some(square) if square.level == level => Ok(square.id),
            _ => Err(MALFORMED),
        }
    }

    /// Joins four quarters into a square of `level`, which is no larger than a leaf.
    fn join_within_leaf(&mut self, quarters: [Id; 4], level: u32) -> Result<Id, Halt> {
        let [nw, ne, sw, se] = quarters.map(|id| self.tree.leaf(id));
        let half = 1 << (level - 1);
        let mut leaf = Leaf::default();
        for y in 0..half {
            *leaf.row_mut(y) = nw.row(y) | ne.row(y) << half;
            *leaf.row_mut(half + y) = sw.row(y) | se.row(y) << half;
        }
        self.tree.add_leaf(&leaf)
    }

    /// Makes the last square the root. The format centres it one row below the origin.
    fn into_tree(self) -> Result<Tree, Halt> {
        let Self { mut tree, by_line } = self;
        let last = by_line.last().copied().unwrap_or(Root::EMPTY);
        tree.root = if last.level > LEAF_LEVEL {
            let root = tree.narrow(last)?;
            tree.shift(root, 0, 1)?
        } else {
            // As a south-east quarter, its top-left cell is at the origin.
            let id = tree.join([EMPTY, EMPTY, EMPTY, last.id])?;
            let half = 1 << (last.level - 1);
            tree.shift(Root { id, level: LEAF_LEVEL + 1 }, -half, 1 - half)?
        };
        Ok(tree)
    }
}
