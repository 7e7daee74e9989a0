//! A Rust program written against release 0.1. It prints what the calls give.
//!
//! The listings beside it hold every signature. This holds what they cannot: results, the values of
//! constants, type inference, and that no struct which is built by a literal gains a field.

use std::error::Error;

use cavelight_core::*;
use cavelight_io::*;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let cave = caves()?;
    terrain(&cave)?;
    sight(cave.walls())?;
    life()?;
    files()
}

fn caves() -> Outcome<Cave> {
    let mut options = CaveOptions::playable().size(32, 20).fill(0.45).steps(4).loops(1.0);
    options.pins.push(Pin { area: CellRect { x: 10, y: 8, width: 3, height: 2 }, wall: false });
    let cave = Cave::generate(seed_from_text("dragon"), &options)?;
    let Cell { x, y } = cave.entrance();
    println!("{}{x},{y} to {:?}", cave.walls(), <(i32, i32)>::from(cave.exit()));
    for Cell { x, y } in
        cave.scatter(1, &Scatter::new(4).spacing(3.0).spot(Spot::ByWall).avoid([(10, 8)]))?
    {
        print!("{x},{y} ");
    }
    let mut generator = CaveGenerator::new(1, &options)?;
    while generator.advance()? {
        print!("{} ", generator.stage().name());
    }
    print!("\n{}", EndlessCave::new(1, &options)?.window(-5, 1 << 60, 20, 4)?);
    match Cave::generate(1, &options.fill(2.0)) {
        Err(CaveError::Option { name, value, allowed }) => println!("{name} {value} {allowed:?}"),
        _ => println!("another result"),
    }
    println!("{:?}", Pockets::ALL.iter().map(|it| it.name()).take(3).collect::<Vec<_>>());
    println!(
        "{} {} {} {}",
        Cave::GENERATOR,
        CaveOptions::MAX_STEPS,
        Grid::MAX_SIDE,
        Grid::MAX_CELLS
    );
    Ok(cave)
}

fn terrain(cave: &Cave) -> Outcome {
    let walls = cave.walls();
    let path = Walker::new(walls, 2)?.path(cave.entrance(), cave.exit())?.unwrap_or_default();
    let seen = walls.field_of_view(&CellEye::at(cave.entrance()).range(6))?;
    println!("{} steps, {} seen, {:?}", path.len(), seen.cells().len(), walls.regions()?.sizes());
    let outlines: Vec<Outline> = walls.outlines()?.collect();
    println!("{} {} {}", outlines.len(), outlines[1].smoothed().len(), walls.rectangles()?.count());
    let mut circle = Circle::new(cave.entrance().center(), 0.4)?;
    let met = circle.slide(walls, (-9.0, 3.0))?;
    let Point { x, y } = circle.center();
    println!("{met} {x:.4} {y:.4} {:?}", Autotile::Blob.index(walls, (0, 0)));
    Ok(())
}

fn sight(walls: &Grid) -> Outcome {
    let bounds = Rect { min: Point { x: 0.0, y: 0.0 }, max: [10.0, 10.0].into() };
    let wall =
        Segment { a: (5.0, 0.0).into(), b: Point::new(5.0, 3.0) * 2.0 - Point::new(5.0, 0.0) };
    let mut scene =
        Scene::with_solids(bounds, [wall], &[Solid::new([(7.0, 7.0), (9.0, 7.0), (8.0, 9.0)])])?;
    let door = scene.add_wall([3.0, 4.0, 3.0, 9.0])?;
    let hit = scene.ray_cast((1.0, 5.0), [9.0, 5.0]).ok_or("no hit")?;
    println!("{} {}", hit.distance, hit.wall == Some(WallId::from_bits(door.to_bits())));
    scene.set_open(door, true)?;
    let eye = Eye::at((1.0, 8.0));
    println!("{:.9} {:.3}", scene.view(&eye)?.area(), scene.cast_rays(&eye)?.area());
    let half = (wall.b - Default::default()) / 2.0;
    println!("{} {}", half.length(), scene.line_of_sight((1.0, 5.0), (9.0, 5.0)));

    let scene = Scene::from_grid(walls)?;
    let mut view = View::default();
    let eye = Eye::at((10.5, 8.5)).range(6.0).cone(0.5, 2.0).tolerance(0.01);
    std::thread::scope(|threads| threads.spawn(|| scene.view_into(&eye, &mut view)).join())
        .map_err(|_| "the thread panicked")??;
    print!("{}", view.cells(18, 14)?);
    println!("{} {}", Scene::MAX_COORDINATE, Scene::MAX_WALLS >= 2_000_000);
    Ok(())
}

fn life() -> Outcome {
    let mut universe = Universe::new(&"b2o$2o$bo!".parse()?)?;
    universe.set_engine(Engine::Hash);
    universe.set_memory(1 << 26);
    universe.advance(1103)?;
    let Bounds { x, y, width, height } = universe.bounds().ok_or("it died")?;
    println!("{} {x} {y} {width} {height}", universe.population());
    let glider = NamedPattern::find("glider").ok_or("no glider")?.pattern();
    if let Identity::Settles { after, behavior: Behavior::Spaceship { period, dx, dy } } =
        glider.identify(10)?
    {
        println!("{after} {period} {dx} {dy}");
    }
    let on_torus = glider.with_rule("HighLife:T8,8")?;
    println!("{}", on_torus.topology() == Topology::Torus { width: 8, height: 8 });
    print!("{}", on_torus.to_rle()?);
    let mut board = Board::new(Grid::random(12, 3, 0.4, 1)?, "23/3".parse()?, Edges::Wrap)?;
    board.step();
    print!("{}", board.grid());
    let error = Pattern::from_bytes(b"x = 1, y = 1\no?!").unwrap_err();
    println!("{} {:?}", *error.kind() == PatternErrorKind::Unexpected('?'), error.place());
    Ok(())
}

fn files() -> Outcome {
    let mut recipe = Recipe::new(7, CaveOptions::playable().size(24, 16));
    println!("{}", recipe.to_command().unwrap_or_default());
    recipe.items.push(Items::new("gem", Scatter::new(2)));
    let Recipe { seed, options, source, items, .. } =
        Recipe::from_json(recipe.to_json().as_bytes())?;
    println!("{seed} {} {} {}", options == recipe.options, source == Source::Noise, items[0].name);
    let level: Level = recipe.build()?;
    let markers: Vec<Marker<'_>> = level.markers()?;
    for Marker { name, cell, .. } in &markers {
        print!("{name} {},{} ", cell.x, cell.y);
    }
    let stages: Vec<Stage> = level.recipe().stages().0;
    println!("{} {:?}", stages.len(), Picture::of_cave(level.walls(), &markers, 4)?.size());
    for &(_, format) in CaveFormat::EXTENSIONS {
        format.write(&level, 4, true, std::io::sink())?;
    }
    Tileset::new(4).write_tmj(&level, std::io::sink())?;
    recipe.source = Source::Endless(-5, 9);
    recipe.write_gif(1, std::io::sink())?;
    print!("{}", recipe.build()?.walls());

    let bytes = read_input(&br#"{"walls": [[0, 0, 4, 3]], "eyes": [[3, 1]]}"#[..])?;
    let file = SceneFile::from_bytes(&bytes)?;
    println!("{}", file.scene()?.view(&Eye::at(file.eyes[0]))?.area());
    let frame = LifeFrame::around(Bounds { x: 0, y: 0, width: 9, height: 9 }, 64, 64);
    println!("{:?} {MAX_INPUT_BYTES}", frame.size());
    Ok(())
}
