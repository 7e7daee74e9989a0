//! Tests the size limits of patterns, scenes and grids: a small input that would expand to a huge
//! result is rejected before that memory is allocated.

use cavelight_core::{
    Eye, Grid, LifeError, NamedPattern, Pattern, PatternErrorKind, RayView, Rect, Scene,
    SightError, Universe,
};

/// Runs `job`, asserts that its peak allocation is at most this many MiB, and returns its result.
#[track_caller]
fn within<T>(mebibytes: u64, job: impl FnOnce() -> T) -> T {
    let mut result = None;
    let peak = allocation_counter::measure(|| result = Some(job())).bytes_max;
    assert!(peak <= mebibytes << 20, "{} MiB", peak >> 20);
    result.unwrap()
}

/// A square of 2^`level` cells that is tiled with this leaf.
fn tiled(leaf: &str, level: u32) -> Pattern {
    let squares: String = (4..=level).map(|n| format!("{n} {0} {0} {0} {0}\n", n - 3)).collect();
    format!("[M2]\n{leaf}\n{squares}").parse().unwrap()
}

#[test]
fn a_macrocell_that_is_too_large_for_another_format() {
    for pattern in
        [tiled("**$**$", 62), tiled(&"*.*.*.*$".repeat(8), 16), tiled("**$**$$$**$**$", 16)]
    {
        assert_eq!(within(1, || pattern.to_rle()), Err(LifeError::TooLarge));
        assert_eq!(within(1, || pattern.to_plaintext()), Err(LifeError::TooLarge));
        assert!(within(1, || pattern.to_grid()).is_err());
        assert_eq!(pattern.to_macrocell().unwrap().parse(), Ok(pattern));
    }
}

#[test]
fn a_sparse_pattern_whose_gaps_make_it_too_long() {
    let mut gun =
        Universe::new(&NamedPattern::find("Gosper glider gun").unwrap().pattern()).unwrap();
    gun.advance(1 << 28).unwrap();
    let pattern = gun.to_pattern().unwrap();
    assert_eq!(within(1, || pattern.to_rle()), Err(LifeError::TooLarge));
    assert_eq!(within(1, || pattern.to_plaintext()), Err(LifeError::TooLarge));
    assert_eq!(within(1, || pattern.cells().unwrap().next()), Some((26, 0)));
}

#[test]
fn plaintext_counts_its_header_toward_the_limit() {
    // Its 16,384 lines of 16,384 bytes are the limit exactly.
    let pattern: Pattern = "#Life 1.06\n0 0\n16382 16383".parse().unwrap();
    assert_eq!(within(1, || pattern.to_plaintext()), Err(LifeError::TooLarge));
}

#[test]
fn runs_that_cover_too_many_squares() {
    for (rows, count, mebibytes) in [("65536o64$", 4097, 256), ("65537o$", 270_000, 32)] {
        let text = rows.repeat(count) + "!";
        let error = within(mebibytes, || text.parse::<Pattern>()).unwrap_err();
        assert_eq!(*error.kind(), PatternErrorKind::TooLarge);
    }
}

#[test]
fn a_file_that_is_too_long() {
    let error = Pattern::from_bytes(&vec![0; Pattern::MAX_FILE_BYTES + 1]).unwrap_err();
    assert!(error.to_string().contains("256 MiB"));
}

#[test]
fn comments_take_no_more_than_their_text() {
    let text = "#\n".repeat(1 << 20) + "o!";
    assert_eq!(within(4, || text.parse::<Pattern>()).unwrap().comments().count(), 1 << 20);
}

#[test]
fn a_grid_with_too_many_corners() {
    let noise = Grid::random(2048, 2048, 0.5, 1).unwrap();
    assert_eq!(within(1, || Scene::from_grid(&noise)).err(), Some(SightError::TooManyWalls));
}

#[test]
fn too_many_walls_for_the_ray_method() {
    let walls = (0..=RayView::MAX_WALLS).map(|x| [x as f64, 1.0, x as f64, 2.0]);
    let (scene, eye) =
        (Scene::new(Rect::new(0.0, 0.0, 1e5, 3.0), walls).unwrap(), Eye::at((0.5, 0.5)));
    assert_eq!(scene.cast_rays(&eye).err(), Some(SightError::TooManyRays));
    assert!(scene.cast_rays(&eye.range(9.0)).unwrap().area() > 0.0);
}

#[test]
fn a_grid_whose_text_is_too_long() {
    let largest = Grid::new(16_383, 16_384).unwrap();
    assert_eq!(largest.text_len(), Ok(Grid::MAX_TEXT_BYTES));
    let too_large = Grid::new(16_384, 16_384).unwrap();
    assert_eq!(within(1, || too_large.to_text()), Err(cavelight_core::GridError::TextTooLong));
    assert_eq!("#.\n..".parse::<Grid>().unwrap().to_text().unwrap(), "#.\n..\n");
}
