//! A Life run, from a few generations to a trillion: `cargo run -p cavelight-core --example life`.

use cavelight_core::{Grid, NamedPattern, Universe};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gun = NamedPattern::find("Gosper glider gun").ok_or("it is not in the library")?;
    let mut life = Universe::new(&gun.pattern())?;

    life.advance(90)?;
    let mut window = Grid::new(48, 24)?;
    life.window(-1, -1, 0, &mut window);
    print!("{window}");

    for generation in [1_000, 1_000_000, 1_000_000_000_000] {
        life.advance(generation - life.generation())?;
        println!("Generation {generation} has {} live cells.", life.population());
    }
    Ok(())
}
