//! A roguelike's field of view, on a walk toward the exit:
//! `cargo run -p cavelight-core --example roguelike`.

use cavelight_core::{Cave, CaveOptions, CellEye, CellView, Grid, Walker};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cave = Cave::generate(7, &CaveOptions::playable().size(78, 24))?;
    let walls = cave.walls();
    let to_exit = Walker::new(walls, 1)?.distances([cave.exit()])?;

    let mut explored = Grid::new(walls.width(), walls.height())?;
    let mut player = cave.entrance();
    let mut view = CellView::default();
    for step in to_exit.path_from(cave.entrance()).take(50) {
        player = step;
        walls.field_of_view_into(&CellEye::at(player).range(9), &mut view)?;
        for &cell in view.cells() {
            explored.set(cell, true);
        }
    }

    for cell in walls.cells() {
        let is_wall = walls.get(cell) == Some(true);
        let symbol = match cell {
            _ if cell == player => '@',
            _ if view.contains(cell) && is_wall => '#',
            _ if view.contains(cell) => '.',
            _ if explored.get(cell) == Some(true) && is_wall => '+',
            _ => ' ',
        };
        print!("{symbol}");
        if cell.x as u32 + 1 == walls.width() {
            println!();
        }
    }
    println!("In sight: # and .   Remembered: +");
    Ok(())
}
