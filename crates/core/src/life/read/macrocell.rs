//! Golly's macrocell format: a quadtree, one square a line, each made of earlier ones.

use alloc::vec::Vec;

use super::draft::Draft;
use super::text::{Line, after, integer, lines};
use crate::life::tree::{Id, LEAF_LEVEL, Leaf, Root, Tree};
use crate::life::{PatternError, PatternErrorKind};

const MALFORMED: PatternErrorKind =
    PatternErrorKind::Malformed("a level and four earlier squares of the level below");
/// Golly's roots can be larger than their cells need.
const HIGHEST_LEVEL: u32 = 100;

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), PatternError> {
    // A square that is smaller than a leaf is kept in a leaf's top-left corner.
    let (mut tree, mut squares) = (Tree::default(), Vec::<Root>::new());
    for line in lines(text).filter(|line| !line.text.is_empty()).skip(1) {
        squares.try_reserve(1).map_err(|_| PatternErrorKind::OutOfMemory)?;
        if let Some(note) = line.text.strip_prefix('#') {
            let generation = after(note, "G").and_then(integer);
            let result = match generation {
                Some(generation) => draft.generation(generation),
                None => super::read_life_note(note, draft),
            };
            result.map_err(|kind| line.error(kind))?;
        } else if line.text.starts_with(|c: char| c.is_ascii_digit()) {
            squares.push(
                read_square(line.text, &squares, draft, &mut tree)
                    .map_err(|kind| line.error(kind))?,
            );
        } else {
            let id = tree.add_leaf(&read_rows(line)?).map_err(PatternErrorKind::from)?;
            squares.push(Root { id, level: 3 });
        }
    }
    let place = |tree: &mut Tree, last: Root| {
        // The format's root is centred one row below the origin.
        if last.level > LEAF_LEVEL {
            return tree.narrow(last).and_then(|root| tree.shift(root, 0, 1));
        }
        let (id, half) = (tree.join([0, 0, 0, last.id])?, 1 << (last.level - 1));
        tree.shift(Root { id, level: LEAF_LEVEL + 1 }, -half, 1 - half)
    };
    tree.root = place(&mut tree, squares.last().copied().unwrap_or(Root::EMPTY))
        .map_err(PatternErrorKind::from)?;
    draft.pattern.tree = tree;
    Ok(())
}

fn read_rows(line: Line<'_>) -> Result<Leaf, PatternError> {
    let (mut leaf, mut x, mut y) = (Leaf::default(), 0, 0);
    for (index, symbol) in line.text.chars().enumerate() {
        match symbol {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x < 8 && y < 8 => {
                *leaf.row_mut(y) |= u32::from(symbol == '*') << x;
                x += 1;
            }
            _ => return Err(line.error_at(index, PatternErrorKind::Unexpected(symbol))),
        }
    }
    Ok(leaf)
}

fn read_square(
    text: &str,
    earlier: &[Root],
    draft: &Draft,
    tree: &mut Tree,
) -> Result<Root, PatternErrorKind> {
    let numbers: Option<Vec<u32>> =
        text.split_whitespace().take(6).map(|number| number.parse().ok()).collect();
    let Some(&[level @ 1..=HIGHEST_LEVEL, a, b, c, d]) = numbers.as_deref() else {
        return Err(MALFORMED);
    };
    let mut parts: [Id; 4] = [a, b, c, d];
    for part in parts.iter_mut().filter(|part| **part != 0) {
        *part = match (level, *part) {
            // At level 1 the numbers are the states of cells.
            (1, 6) if draft.history => return Err(PatternErrorKind::HistoryBoundary),
            (1, state) if state == 1 || (draft.history && state < 6) => {
                tree.add_leaf(&Leaf::from_fn(|y| u32::from(y == 0) & state))?
            }
            (_, number) => {
                earlier
                    .get(number as usize - 1)
                    .filter(|part| part.level == level - 1)
                    .ok_or(MALFORMED)?
                    .id
            }
        };
    }
    if level > LEAF_LEVEL {
        return Ok(Root { id: tree.join(parts)?, level });
    }
    let half = 1 << (level - 1);
    let row = |y: usize| {
        let [west, east] = [0, 1].map(|side| {
            parts.get(y / half * 2 + side).map_or(0, |&part| tree.leaf(part).row(y % half))
        });
        west | east << half
    };
    Ok(Root { id: tree.add_leaf(&Leaf::from_fn(row))?, level })
}
