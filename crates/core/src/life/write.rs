//! Writing patterns. Every format keeps the name, comments, rule, position and generation.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use core::iter::repeat_n;

use super::tree::{Id, Known, LEAF_LEVEL, Leaf, Run, Tree};
use super::{Bounds, LifeError, Pattern};

fn check_length(bytes: u128) -> Result<(), LifeError> {
    if bytes > Pattern::MAX_FILE_BYTES as u128 { Err(LifeError::TooLarge) } else { Ok(()) }
}

fn make_room(text: &mut String, bytes: usize) -> Result<(), LifeError> {
    text.try_reserve(bytes).map_err(|_| LifeError::AllocationFailed)
}

fn checked(text: String) -> Result<String, LifeError> {
    check_length(text.len() as u128).map(|()| text)
}

impl Pattern {
    fn notes(&self, name_mark: &str, comment_mark: &str) -> String {
        let name = self.name().map(|name| format!("{name_mark}{name}\n"));
        let comment = |comment: &str| {
            format!("{comment_mark}{}{comment}\n", if comment.is_empty() { "" } else { " " })
        };
        name.into_iter().chain(self.comments().map(comment)).collect()
    }

    fn area(&self) -> Bounds {
        self.bounds().unwrap_or(Bounds { x: 0, y: 0, width: 0, height: 0 })
    }

    /// As RLE, with Golly's `#CXRLE` line.
    ///
    /// # Errors
    /// If the text would pass 256 MiB, or memory runs out.
    pub fn to_rle(&self) -> Result<String, LifeError> {
        const LINE_LENGTH: usize = 70;

        let Bounds { x: left, y: top, width, height } = self.area();
        // The dead run before a row's first cell may not be written.
        let rows = (64 * self.tree.block_count()).min(height.into());
        check_length(self.tree.run_symbols().saturating_sub(2 * rows))?;
        let generation =
            if self.generation > 0 { format!(" Gen={}", self.generation) } else { String::new() };
        let notes = self.notes("#N ", "#C");
        let mut text = format!(
            "#CXRLE Pos={left},{top}{generation}\n{notes}x = {width}, y = {height}, rule = {}\n",
            self.full_rule()
        );
        let mut line_start = text.len();
        let mut put = |text: &mut String, count: u64, symbol: char| {
            let digits = if count > 1 { count.to_string() } else { String::new() };
            if count > 0 {
                if text.len() - line_start + digits.len() >= LINE_LENGTH {
                    text.push('\n');
                    line_start = text.len();
                }
                text.extend(digits.chars().chain([symbol]));
            }
        };
        let (mut x, mut y, mut runs) = (left, top, self.runs()?.peekable());
        while let Some(mut run) = runs.next() {
            while let Some(next) = runs.next_if(|next| (next.y, next.start) == (run.y, run.end)) {
                run.end = next.end;
            }
            put(&mut text, run.y.abs_diff(y), '$');
            put(&mut text, run.start.abs_diff(if run.y == y { x } else { left }), 'b');
            put(&mut text, run.end.abs_diff(run.start), 'o');
            (x, y) = (run.end, run.y);
            check_length(text.len() as u128)?;
            make_room(&mut text, 3 * LINE_LENGTH)?;
        }
        put(&mut text, 1, '!');
        checked(text + "\n")
    }

    /// As plaintext (`.cells`). The rule, position and generation are in comments.
    ///
    /// # Errors
    /// If the text would pass 256 MiB, or memory runs out.
    pub fn to_plaintext(&self) -> Result<String, LifeError> {
        let area = self.area();
        check_length(u128::from(area.height) * (u128::from(area.width) + 1))?;
        let notes = self.notes("!Name: ", "!");
        let mut text = format!(
            "{notes}!Rule: {}\n!Position: {},{}\n!Generation: {}\n",
            self.full_rule(),
            area.x,
            area.y,
            self.generation
        );
        make_room(&mut text, (area.height * (area.width + 1)) as usize)?;
        let mut runs = self.runs()?.peekable();
        for y in (area.y..).take(area.height as usize) {
            let mut x = area.x;
            while let Some(Run { start, end, .. }) = runs.next_if(|run| run.y == y) {
                text.extend(
                    repeat_n('.', (start - x) as usize)
                        .chain(repeat_n('O', (end - start) as usize)),
                );
                x = end;
            }
            text.extend(repeat_n('.', area.width as usize - (x - area.x) as usize).chain(['\n']));
        }
        checked(text)
    }

    /// As macrocell (`.mc`), which writes each square that repeats once, and so holds huge patterns.
    ///
    /// # Errors
    /// If the text would pass 256 MiB, or memory runs out.
    pub fn to_macrocell(&self) -> Result<String, LifeError> {
        let generation =
            if self.generation > 0 { format!("#G {}\n", self.generation) } else { String::new() };
        let text = format!(
            "[M2] (cavelight)\n#R {}\n{generation}{}",
            self.full_rule(),
            self.notes("#N ", "#C")
        );
        // The format's root is centred one row below the origin.
        let Self { tree, .. } = self.moved(0, -1)?;
        let mut writer =
            Macrocell { tree: &tree, text, lines: BTreeMap::new(), squares: BTreeMap::new() };
        writer.square(tree.root.id, tree.root.level);
        checked(writer.text)
    }
}

struct Macrocell<'a> {
    tree: &'a Tree,
    text: String,
    /// The number of each line that has been written, from 1, by its four parts or its cells.
    /// The empty square is 0.
    lines: Known,
    /// The same for each of the tree's squares.
    squares: Known,
}

impl Macrocell<'_> {
    fn line(&mut self, key: [u32; 4], write: &dyn Fn(&mut String)) -> u32 {
        let next = self.lines.len() as u32 + 1;
        *self.lines.entry(key).or_insert_with(|| {
            write(&mut self.text);
            self.text.push('\n');
            next
        })
    }

    fn join(&mut self, level: u32, parts @ [a, b, c, d]: [u32; 4]) -> u32 {
        if parts == [0; 4] {
            return 0;
        }
        self.line(parts, &|text| *text += &format!("{level} {a} {b} {c} {d}"))
    }

    /// Once the text is too long, nothing more is written.
    fn square(&mut self, id: Id, level: u32) -> u32 {
        if id == 0 || self.text.len() > Pattern::MAX_FILE_BYTES {
            return 0;
        }
        if let Some(&number) = self.squares.get(&[id; 4]) {
            return number;
        }
        let number = if level == LEAF_LEVEL {
            self.part(self.tree.leaf(id), level, 0, 0)
        } else {
            let parts = self.tree.quarters(id).map(|part| self.square(part, level - 1));
            self.join(level, parts)
        };
        *self.squares.entry([id; 4]).or_insert(number)
    }

    /// The square of this level at (`x`, `y`) in a leaf. The format's own leaves are 8×8.
    fn part(&mut self, leaf: &Leaf, level: u32, x: usize, y: usize) -> u32 {
        if level > 3 {
            let half = 1 << (level - 1);
            let parts = [0, 1, 2, 3]
                .map(|i| self.part(leaf, level - 1, x + i % 2 * half, y + i / 2 * half));
            return self.join(level, parts);
        }
        let rows: [u8; 8] = core::array::from_fn(|row| (leaf.row(y + row) >> x) as u8);
        let Some(last) = rows.iter().rposition(|&row| row != 0) else { return 0 };
        let row = |&bits: &u8| {
            (0..8 - bits.leading_zeros())
                .map(move |x| if bits >> x & 1 != 0 { '*' } else { '.' })
                .chain(['$'])
        };
        let cells = u64::from_le_bytes(rows);
        let key = [cells as u32, (cells >> 32) as u32, u32::MAX, u32::MAX]; // No line has that number.
        self.line(key, &|text| text.extend(rows[..=last].iter().flat_map(row)))
    }
}
