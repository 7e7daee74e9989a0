//! A playable cave in the terminal: `cargo run -p cavelight-core --example cave -- SEED`.

use cavelight_core::{Cave, CaveOptions, Scatter, Spot, Walker, seed_from_text};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = seed_from_text(&std::env::args().nth(1).unwrap_or("dragon".into()));
    let cave = Cave::generate(seed, &CaveOptions::playable().size(78, 26))?;
    let gems = cave.scatter(seed, &Scatter::new(6).spacing(10.0).spot(Spot::ByWall))?;
    let way = Walker::new(cave.walls(), 1)?.path(cave.entrance(), cave.exit())?.unwrap_or_default();

    for cell in cave.walls().cells() {
        let symbol = match cell {
            _ if cave.walls().get(cell) == Some(true) => '#',
            _ if cell == cave.entrance() => '<',
            _ if cell == cave.exit() => '>',
            _ if gems.contains(&cell) => '*',
            _ if way.contains(&cell) => '.',
            _ => ' ',
        };
        print!("{symbol}");
        if cell.x as u32 + 1 == cave.walls().width() {
            println!();
        }
    }
    println!("From < to > is {} steps.", way.len() - 1);
    Ok(())
}
