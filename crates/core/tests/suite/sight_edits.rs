//! Tests that a scene gives the same views after edits as one built from scratch, and that stale wall
//! handles are rejected. `Lattice` generates random scenes, and checks them against an exact oracle.

use cavelight_core::{Cell, Eye, Point, Rect, Scene, Segment, SightError, Solid, WallId};

use crate::dice::Dice;
use crate::sight::Lattice;
use crate::sight_oracle::Plan;

fn assert_same_view(edited: &Scene, fresh: &Scene, eye: Point) {
    let [a, b] = [edited, fresh].map(|scene| scene.view(&Eye::at(eye)).unwrap().area());
    assert!(
        (a - b).abs() < 1e-11,
        "{:?}\nbut afresh\n{:?}\nfrom {eye:?} among {:?}",
        edited.view(&Eye::at(eye)).unwrap().polygon(),
        fresh.view(&Eye::at(eye)).unwrap().polygon(),
        fresh.walls().collect::<Vec<_>>()
    );
}

#[test]
fn walls_added_moved_removed_opened_and_shut() {
    for seed in 0..150 {
        let mut lattice = Lattice::new(seed, 1.0, (1.0, 1.0), seed % 3 == 0);
        let mut plan = lattice.plan();
        let mut scene = plan.scene();
        let mut walls: Vec<(WallId, Segment, bool)> =
            scene.walls().zip(&plan.walls).map(|((id, _), &wall)| (id, wall, false)).collect();
        for round in 0..if seed % 30 == 0 { 1500 } else { 30 } {
            let which = lattice.dice.int(0, walls.len().max(1) as i32 - 1) as usize;
            let wall = lattice.wall();
            match lattice.dice.int(0, 6) {
                choice if walls.is_empty() || (choice < 2 && walls.len() < 14) => {
                    walls.push((scene.add_wall(wall).unwrap(), wall, false));
                }
                0..=2 => {
                    let (id, wall, _) = walls.swap_remove(which);
                    assert_eq!(scene.remove_wall(id), Ok(wall));
                }
                3 => {
                    scene.move_wall(walls[which].0, wall).unwrap();
                    walls[which].1 = wall;
                }
                _ => {
                    walls[which].2 ^= true;
                    scene.set_open(walls[which].0, walls[which].2).unwrap();
                }
            }
            plan.walls =
                walls.iter().filter(|(.., open)| !open).map(|&(_, wall, _)| wall).collect();
            let fresh = plan.scene();
            (0..4).for_each(|_| assert_same_view(&scene, &fresh, lattice.point(4)));
            if round % 10 == 9 {
                lattice.check(&scene, &plan, round % 20 == 9);
            }
        }
    }
}

#[test]
fn walls_along_one_line_cover_for_each_other() {
    let mut dice = Dice::new(9);
    for _ in 0..300 {
        let mut spans: Vec<_> = (0..dice.int(1, 14))
            .map(|_| [dice.int(0, 12), dice.int(0, 12)].map(f64::from))
            .collect();
        let mut scene = Scene::new(
            Rect::new(0.0, -1.0, 12.0, 2.0),
            spans.iter().map(|&[a, b]| [a, 0.0, b, 0.0]),
        )
        .unwrap();
        let mut ids: Vec<_> = scene.walls().map(|(id, _)| id).collect();
        while !ids.is_empty() {
            let which = dice.int(0, ids.len() as i32 - 1) as usize;
            scene.remove_wall(ids.swap_remove(which)).unwrap();
            spans.swap_remove(which);
            for x in (0..12).map(|x| f64::from(x) + 0.5) {
                let hit = scene.ray_cast((x, -0.5), (x, 0.5)).unwrap().wall;
                assert_eq!(hit.is_some(), spans.iter().any(|&[a, b]| (a < x) != (b < x)));
                assert!(hit.is_none_or(|id| {
                    scene.wall(id).unwrap().bounds().contains(Point::new(x, 0.0))
                }));
            }
        }
    }
}

#[test]
fn cells_dug_and_filled() {
    for seed in 0..60 {
        let mut lattice = Lattice::new(seed, 1.0, (0.0, 0.0), false);
        let mut grid = lattice.dice.grid(7, 7);
        let mut scene = Scene::from_grid(&grid).unwrap();
        let walls: Vec<_> = (0..seed % 3).map(|_| lattice.wall()).collect();
        for &wall in &walls {
            scene.add_wall(wall).unwrap();
        }
        for round in 0..40 {
            let cell = Cell::new(lattice.dice.int(0, 7), lattice.dice.int(0, 7));
            let rock = lattice.dice.int(0, 2) == 0;
            let expected = grid.set(cell, rock).map(drop).ok_or(SightError::NoSuchCell(cell));
            assert_eq!((scene.set_cell(cell, rock), scene.grid()), (expected, Some(&grid)));

            let square = |cell: Cell| {
                Solid::new(Rect::new(cell.x.into(), cell.y.into(), 1.0, 1.0).corners())
            };
            let plan = Plan {
                bounds: scene.bounds(),
                walls: walls.clone(),
                solids: grid.iter_set().map(square).collect(),
            };
            let mut fresh = Scene::from_grid(&grid).unwrap();
            for &wall in &walls {
                fresh.add_wall(wall).unwrap();
            }
            (0..4).for_each(|_| assert_same_view(&scene, &fresh, lattice.point(2)));
            if round % 8 == 0 {
                lattice.check(&scene, &plan, false);
            }
        }
    }
}

#[test]
fn a_stale_handle_never_names_another_wall() {
    let rock = Solid::new(Rect::new(1.0, 1.0, 1.0, 1.0).corners());
    let mut scene =
        Scene::with_solids(Rect::new(0.0, 0.0, 9.0, 9.0), [[5.0, 0.0, 5.0, 9.0]], &[rock]).unwrap();
    let ids: Vec<_> = scene.walls().map(|(id, _)| id).collect();
    assert_eq!(scene.remove_wall(ids[1]), Err(SightError::Outline(ids[1])));
    assert!(matches!(
        scene.move_wall(ids[0], [f64::NAN; 4]),
        Err(SightError::Wall { index: 0, .. })
    ));
    let mut used = std::collections::HashSet::from([ids[0]]);
    let mut last = ids[0];
    for round in 0..2500 {
        scene.remove_wall(last).unwrap();
        let x = 3.0 + f64::from(round) / 512.0;
        last = scene.add_wall([x, 0.0, x, 9.0]).unwrap();
        assert!(used.insert(last));
        assert_eq!(scene.view(&Eye::at((8.5, 4.0))).unwrap().area(), 9.0 * (9.0 - x));
    }
    assert_eq!(
        (scene.set_open(ids[0], true), scene.wall(ids[0])),
        (Err(SightError::NoSuchWall(ids[0])), None)
    );
}
