//! Tests of whole playthroughs: the bot's win rate, and that recorded runs, including one stored by
//! release 0.1, replay to the same state.

use cavelight_game::{Bot, Game, Phase, Record, Style};

const RELEASED_RUN: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../xtask/compat/0.1/files/run.txt");

fn play(seed: u64, style: Style) -> Game {
    Bot::new(style).play(seed)
}

#[test]
fn the_careful_bot_mostly_wins_and_the_reckless_one_mostly_loses() {
    let wins = |style| (0..10).filter(|&seed| play(seed, style).phase == Phase::Won).count();
    assert!(wins(Style::Careful) >= 6);
    assert!(wins(Style::Reckless) < 2);
}

#[test]
fn a_bot_has_only_a_players_actions() {
    let game = play(3, Style::Careful);
    assert_eq!(game.record.replay().digest(), game.digest());
}

#[test]
fn the_bot_still_plays_the_recorded_run() {
    let recorded = Record::parse(include_str!("../runs/won.txt"));
    assert_eq!(Some(play(2, Style::Careful).record), recorded);
}

/// The browser's test pastes the same run, and expects the same snapshots.
#[test]
fn a_recorded_run_replays_to_the_same_state() {
    let record = Record::parse(include_str!("../runs/won.txt")).unwrap();
    let game = record.replay();
    assert_eq!(Record::parse(&game.record.to_string()), Some(record));
    insta::with_settings!({prepend_module_to_snapshot => false, snapshot_path => "../runs"}, {
        insta::assert_snapshot!("won", game.summary());
        insta::assert_snapshot!("won-digest", format!("{:016x}", game.digest()));
    });
}

#[test]
fn a_run_stored_by_release_0_1_opens_whole_and_ends_the_same() {
    let text = std::fs::read_to_string(RELEASED_RUN).unwrap();
    let record = Record::parse(&text).expect("the run is read");
    assert_eq!((record.seed, record.steps), (2, 46_884));

    let game = record.replay();
    assert_eq!(game.summary(), "Won on floor 5 with 3 lives and 4752 points, 6630201df066bf22");
    // Every action took effect, and is written as it was stored.
    assert!(game.record.to_string().split_whitespace().eq(text.split_whitespace()));
}
