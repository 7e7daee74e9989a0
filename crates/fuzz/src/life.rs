//! Rules and pattern files.

use cavelight_core::{Engine, Pattern, Rule, Universe};
use cavelight_io::LifeFrame;

pub fn rule(text: &str) {
    match text.parse::<Rule>() {
        Ok(rule) => assert_eq!(rule.to_string().parse(), Ok(rule)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
    if let Ok(pattern) = Pattern::default().with_rule(text) {
        assert_eq!(Pattern::default().with_rule(&pattern.full_rule()), Ok(pattern));
    }
}

/// `head` decides the format. What is read is written back whole, and runs alike on both engines.
pub fn file(head: &str, bytes: &[u8]) {
    let pattern = match Pattern::from_bytes(&[head.as_bytes(), bytes].concat()) {
        Ok(pattern) => pattern,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let same_again = |text: String| assert_eq!(text.parse().as_ref(), Ok(&pattern), "{text}");
    pattern.to_macrocell().map(same_again).ok();
    let Some(bounds) = pattern.bounds() else { return same_again(pattern.to_rle().unwrap()) };
    assert!(LifeFrame::around(bounds, 64, 64).squares(&pattern).unwrap().count() > 0);
    if pattern.population() > 5000 {
        return;
    }
    assert_eq!(pattern.cells().unwrap().count() as u128, pattern.population());
    same_again(pattern.to_rle().unwrap());
    if bounds.width.max(bounds.height) < 300 {
        same_again(pattern.to_plaintext().unwrap());
    }
    if pattern.topology().bounds().is_none_or(|board| board.width * board.height < 1 << 16) {
        let [tiles, hash] = [Engine::Tiles, Engine::Hash].map(|engine| {
            let mut universe = Universe::new(&pattern)?;
            universe.set_engine(engine);
            universe.advance(3).and_then(|()| universe.to_pattern())
        });
        // At the edge of the plane, one may stop at a generation that the other jumps over.
        assert!(tiles == hash || tiles.is_err() || hash.is_err());
    }
}
