//! Tests of whole playthroughs: how the bots rank, and that a recorded run replays to the same state.

use cavelight_game::{Bot, Game, Phase, Record, Recording, Style};

fn play(seed: u64, style: Style) -> Game {
    Bot::play(style, &seed.to_string()).game
}

fn recorded() -> Record {
    match Recording::find(include_str!("../runs/won.txt")) {
        Ok(Recording::Current(record)) => record,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_careful_bot_mostly_wins_and_the_reckless_one_mostly_loses() {
    let wins = |style| (0..5).filter(|&seed| play(seed, style).phase == Phase::Won).count();
    assert!(wins(Style::Careful) >= 3);
    assert!(wins(Style::Reckless) < 2);
}

#[test]
fn a_bot_has_only_a_players_actions() {
    let game = play(3, Style::Human);
    assert_eq!(game.record.replay().digest(), game.digest());
}

#[test]
fn the_bot_still_plays_the_recorded_run() {
    let Record { seed, actions, .. } = recorded();
    assert!(Bot::play(Style::Careful, &seed).game.record.actions == actions);
}

/// The browser's test pastes the same run, and expects the same snapshot. Once a release has recorded
/// runs under these rules, a change to it needs a new version of the record.
#[test]
fn a_recorded_run_replays_to_the_same_state() {
    let game = recorded().replay();
    assert!(game.phase == Phase::Won && game.record == recorded());
    insta::with_settings!({prepend_module_to_snapshot => false, snapshot_path => "../runs"}, {
        insta::assert_snapshot!("won-digest", format!("{:016x}", game.digest()));
    });
}
