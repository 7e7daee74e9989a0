//! What the pointer does on the plane: drawing, panning, selecting and placing.

use cavelight_core::{Bounds, Grid, GridError, LifeError, NamedPattern, Pattern, Point};

use super::camera::ASPECT;
use super::model::Model;
use super::study::Study;
use crate::ui::Pointer;

/// With more cells than this across the view, one is too small to aim at, and the pencil pans.
const WIDEST_TO_DRAW: f64 = 600.0;
/// A ghost with a larger box is not turned or flipped.
const LARGEST_TO_TURN: u64 = 1 << 26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Pan,
    Select,
}

/// A pattern that is about to be placed.
pub struct Ghost {
    pub entry: Option<&'static NamedPattern>,
    pub pattern: Pattern,
    /// Where its cells are in `pattern`.
    pub area: Bounds,
    /// How far they are to be moved.
    pub shift: (i64, i64),
}

/// What a press has begun.
#[derive(Clone, Copy, Debug)]
pub enum Stroke {
    /// A stroke that starts on a dead cell bears cells, and one that starts on a live cell erases.
    Drawing {
        last: Point,
        alive: bool,
    },
    Panning(Point),
    Selecting((i64, i64)),
    /// The selection has been lifted, by this cell.
    Carrying((i64, i64)),
    Placing,
}

fn one_cell((x, y): (i64, i64)) -> Bounds {
    Bounds { x, y, width: 1, height: 1 }
}

impl Model {
    /// The tool that a press would use.
    pub fn tool_in_hand(&self) -> Tool {
        if self.tool == Tool::Draw && self.camera.width > WIDEST_TO_DRAW {
            Tool::Pan
        } else {
            self.tool
        }
    }

    pub(super) fn point(&mut self, pointer: Pointer) -> Result<(), LifeError> {
        match (pointer, self.stroke) {
            (Pointer::Hover(at), _) | (Pointer::Drag(at), Some(Stroke::Placing)) => self.steer(at),
            (Pointer::Press(at), _) => self.press(at)?,
            (Pointer::Drag(at), Some(Stroke::Drawing { last, alive })) => {
                self.draw(last, at, alive)?;
            }
            (Pointer::Drag(at), Some(Stroke::Panning(last))) => {
                self.camera.pan(at - last);
                (self.stroke, self.settings.follow) = (Some(Stroke::Panning(at)), false);
            }
            (Pointer::Drag(at), Some(Stroke::Selecting(anchor))) => {
                self.selection = Some(one_cell(anchor).union(one_cell(self.camera.cell_at(at))));
            }
            (Pointer::Drag(at), Some(Stroke::Carrying(grip))) => {
                let (x, y) = self.camera.cell_at(at);
                self.move_ghost((x - grip.0, y - grip.1));
            }
            (Pointer::Drag(_), None) => {}
            (Pointer::Release, _) => self.release()?,
        }
        Ok(())
    }

    fn press(&mut self, at: Point) -> Result<(), LifeError> {
        let cell = self.camera.cell_at(at);
        let lifted = self.selection.filter(|area| area.contains(one_cell(cell)));
        self.stroke = Some(match (self.tool_in_hand(), lifted) {
            _ if self.ghost.is_some() => {
                self.steer(at);
                Stroke::Placing
            }
            (Tool::Select, Some(area)) => {
                let pattern = self.selected()?;
                self.delete()?;
                self.ghost = Some(Ghost {
                    entry: None,
                    area: pattern.bounds().unwrap_or(area),
                    pattern,
                    shift: (0, 0),
                });
                Stroke::Carrying(cell)
            }
            (Tool::Select, None) => {
                (self.selection, self.running) = (None, false);
                Stroke::Selecting(cell)
            }
            (Tool::Pan, _) => Stroke::Panning(at),
            (Tool::Draw, _) => {
                return self
                    .remember()
                    .and_then(|()| self.draw(at, at, !self.universe.get(cell.0, cell.1)));
            }
        });
        Ok(())
    }

    fn release(&mut self) -> Result<(), LifeError> {
        let stroke = self.stroke.take();
        if let Some(Stroke::Selecting(_)) = stroke {
            self.study = Study::of(&self.selected()?);
        }
        let Some(Ghost { pattern, shift: (dx, dy), .. }) =
            self.ghost.take_if(|_| matches!(stroke, Some(Stroke::Placing | Stroke::Carrying(_))))
        else {
            return Ok(());
        };
        if let Some(Stroke::Placing) = stroke {
            self.remember()?;
        }
        self.selection = self.selection.map(|area| Bounds {
            x: area.x.saturating_add(dx),
            y: area.y.saturating_add(dy),
            ..area
        });
        self.universe.stamp(&pattern, dx, dy).or_else(|error| self.undo().and(Err(error)))?;
        self.refresh();
        Ok(())
    }

    /// Takes back what the present stroke has done: its finger was the first of a pinch.
    pub(super) fn abandon_stroke(&mut self) -> Result<(), LifeError> {
        match self.stroke.take() {
            Some(Stroke::Drawing { .. } | Stroke::Carrying(_)) => self.undo(),
            _ => Ok(()),
        }
    }

    fn draw(&mut self, from: Point, to: Point, alive: bool) -> Result<(), LifeError> {
        self.stroke = Some(Stroke::Drawing { last: to, alive });
        let samples = (from.distance(to) * self.camera.width.min(WIDEST_TO_DRAW) * 3.0) as u32 + 1;
        for sample in 1..=samples {
            let (x, y) = self.camera.cell_at(from.lerp(to, f64::from(sample) / f64::from(samples)));
            let on_board = self
                .universe
                .topology()
                .bounds()
                .is_none_or(|board| board.contains(one_cell((x, y))));
            if on_board && self.universe.get(x, y) != alive {
                self.universe.set(x, y, alive)?;
            }
        }
        self.refresh();
        Ok(())
    }

    /// The selected cells, or all of them if there is no selection.
    pub fn selected(&self) -> Result<Pattern, LifeError> {
        let all = self.universe.to_pattern()?;
        if let Some(area) = self.selection { all.cropped(area) } else { Ok(all) }
    }

    pub(super) fn delete(&mut self) -> Result<(), LifeError> {
        let Some(area) = self.selection else { return Ok(()) };
        self.remember()?;
        self.universe.erase(area).map(|()| self.refresh())
    }

    /// Makes `pattern` the ghost, in the middle of the view. A board grows to fit it.
    pub(super) fn hold(
        &mut self,
        pattern: Pattern,
        entry: Option<&'static NamedPattern>,
    ) -> Result<(), LifeError> {
        let Some(area) = pattern.bounds() else { return Ok(()) };
        if let Some(board) = self
            .universe
            .topology()
            .bounds()
            .filter(|board| area.width > board.width || area.height > board.height)
        {
            let room = Bounds {
                width: area.width.max(board.width),
                height: area.height.max(board.height),
                ..board
            };
            self.convert(self.universe.rule(), self.surface(), Some(room))?;
        }
        (self.ghost, self.selection) = (Some(Ghost { entry, pattern, area, shift: (0, 0) }), None);
        self.steer(Point::new(0.5, 0.5 / ASPECT));
        Ok(())
    }

    pub(super) fn reshape_ghost(
        &mut self,
        change: fn(&Grid) -> Result<Grid, GridError>,
    ) -> Result<(), LifeError> {
        let Some(Ghost { entry, pattern, area, shift }) =
            self.ghost.as_ref().filter(|_| self.stroke.is_none())
        else {
            return Ok(());
        };
        let small = (area.width.saturating_mul(area.height) <= LARGEST_TO_TURN)
            .then(|| Grid::new(area.width as u32, area.height as u32).ok());
        let mut cells = small.flatten().ok_or(LifeError::TooLarge)?;
        pattern.window(area.x, area.y, 0, &mut cells);
        let middle =
            (area.x + shift.0 + area.width as i64 / 2, area.y + shift.1 + area.height as i64 / 2);
        self.hold(
            Pattern::from_grid(&change(&cells).map_err(|_| LifeError::TooLarge)?, 0, 0)?,
            *entry,
        )?;
        self.center_ghost(middle);
        Ok(())
    }

    fn steer(&mut self, at: Point) {
        self.center_ghost(self.camera.cell_at(at));
    }

    fn center_ghost(&mut self, (x, y): (i64, i64)) {
        if let Some(&Ghost { area, .. }) = self.ghost.as_ref() {
            self.move_ghost((
                x - (area.x + (area.width / 2) as i64),
                y - (area.y + (area.height / 2) as i64),
            ));
        }
    }

    /// The ghost is kept wholly on a board.
    fn move_ghost(&mut self, (dx, dy): (i64, i64)) {
        let Some(ghost) = self.ghost.as_mut() else { return };
        let area = ghost.area;
        let within = |by: i64, (start, length): (i64, u64), (low, room): (i64, u64)| {
            by.min(low + room as i64 - length as i64 - start).max(low - start)
        };
        ghost.shift = self.universe.topology().bounds().map_or((dx, dy), |board| {
            (
                within(dx, (area.x, area.width), (board.x, board.width)),
                within(dy, (area.y, area.height), (board.y, board.height)),
            )
        });
    }
}
