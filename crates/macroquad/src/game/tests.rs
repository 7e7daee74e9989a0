//! Tests of the game's screen, its save and its sounds, with no window.

use cavelight_game::{Action as Move, Bot, Event, OldEnding, Record, RecordError, Style};

use super::model::{Action, Lesson, Model, Page, Refusal, Screen, Settings, date};
use super::save::{Save, Score, Unreadable};
use crate::art::sound;
use crate::document::{Document, Work, check_random_undo};

fn tick(model: &mut Model, count: u32) {
    for _ in 0..count {
        model.tick();
    }
}

#[test]
fn a_run_teaches_pauses_and_is_scored_once() {
    let mut model = new_model();
    model.today = "2026-12-25".into();
    model.apply(Action::Start(Some("2".into())));
    tick(&mut model, 400);
    assert_eq!(model.lesson(), Some(Lesson::Walk));
    model.apply(Action::Pause);
    model.apply(Action::Play(Move::Lantern));
    model.tick();
    assert_eq!(
        (model.screen, model.game.record.steps, model.game.thief.is_lantern_open),
        (Screen::Paused, 400, true)
    );
    model.apply(Action::Resume);

    let mut bot = Bot::new(Style::Reckless, "2");
    while !model.game.is_over() {
        bot.step(&mut model.game);
    }
    tick(&mut model, 9);
    assert_eq!(
        (model.save.best.len(), model.save.best[0].score, model.rank),
        (1, model.game.tally.total(), Some(0))
    );
    assert_eq!(model.save.best[0].date, "2026-12-25");
    assert_eq!(model.sounds.last(), Some(&Event::Lost));
}

#[test]
fn a_save_of_version_2_opens_whole() {
    let text = r#"{"version":2,"muted":true,"language":"ko","reduced_motion":true,"best":[{"score":900,"seconds":75,"seed":"\"용\"","floor":2,"won":false,"date":"2026-12-25"}],"old_best":[]}"#;
    let mut save = Save::read(text.as_bytes()).unwrap();
    assert_eq!(save.to_json(), text);
    let places =
        [900, 1000, 5, 4, 3, 2, 1].map(|score| save.add(Score { score, ..save.best[0].clone() }));
    assert_eq!(places, [Some(0), Some(0), Some(2), Some(3), Some(4), None, None]);
    for damaged in ["", &text[..40], r#"{"version":1}"#, "[]"] {
        assert_eq!(Save::read(damaged.as_bytes()), Err(Unreadable::Damaged));
    }
    assert_eq!(Save::read(br#"{"version":3}"#), Err(Unreadable::Newer));
}

#[test]
fn the_scores_of_release_0_1_are_kept_apart_and_no_new_score_pushes_them_out() {
    let mut save = Save::read(released("save.json").as_bytes()).expect("the save is read");
    let date = String::new();
    let won = Score { score: 4752, seconds: 390, seed: "2".into(), floor: 5, won: true, date };
    let lost = Score { score: 200, seconds: 151, floor: 1, won: false, ..won.clone() };
    for score in 9000..9010 {
        save.add(Score { score, ..won.clone() });
    }
    let save = Save::read(save.to_json().as_bytes()).unwrap();
    assert_eq!((save.muted, save.language.as_deref(), save.best.len()), (true, Some("ko"), 5));
    assert_eq!(save.old_best, [won, lost]);
}

#[test]
fn the_daily_seed_is_the_date() {
    assert_eq!([0.0, 1_798_243_199.0].map(date), ["1970-01-01", "2026-12-25"]);
}

#[test]
fn a_sound_is_audible_and_ends_in_silence() {
    for event in [Event::Lantern, Event::Gem, Event::Woke] {
        let wave = sound::wave(event);
        let samples: Vec<_> =
            wave[44..].as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair).abs()).collect();
        assert!(samples.iter().any(|&level| level > 3000) && samples[samples.len() - 1] < 50);
        assert_eq!(wave[4..8], (wave.len() as u32 - 8).to_le_bytes());
    }
}

#[test]
fn a_run_in_progress_is_not_lost_by_one_slip() {
    let mut model = Model::new(Settings::default(), Save::default(), 1);
    model.apply(Action::Start(None));
    model.game.tally.gems = 100;
    model.apply(Action::Pause);
    for _click in 0..3 {
        model.apply(Action::Quit);
        tick(&mut model, 60);
    }
    let refusal = model.open_shared(&Record::new("1").to_string());
    assert_eq!((refusal, model.screen), (Err(Refusal::StillPlaying), Screen::Paused));
    tick(&mut model, 20);
    model.apply(Action::Quit);
    assert_eq!((model.screen, model.save.best.len()), (Screen::Title, 1));

    let mut other = model.save.clone();
    other.add(Score { score: 900, ..other.best[0].clone() });
    model.save.merge(other.clone());
    assert_eq!(model.save, other);
}

#[test]
fn the_map_and_the_controls_go_back_to_where_they_were_called_up() {
    let mut model = new_model();
    model.apply(Action::Start(None));
    for screen in [Screen::Running, Screen::Paused] {
        for page in [Page::Map, Page::Controls] {
            model.apply(Action::Show(page));
            assert_eq!((model.screen, model.page), (Screen::Paused, page));
            model.apply(Action::Back);
            assert_eq!((model.screen, model.page), (screen, Page::Menu));
        }
        model.apply(Action::Pause);
    }
}

#[test]
fn a_shared_run_is_watched_at_a_chosen_speed_keeps_its_date_and_earns_no_score() {
    let mut record = Bot::play(Style::Reckless, "2026-12-25").game.record;
    record.date = "2026-12-26".into();
    let mut model = new_model();
    model.open_shared(&format!("Beat this: \"{record}\"")).unwrap();
    model.apply(Action::Play(Move::Lantern));
    for (action, steps) in
        [(Action::Pause, 10), (Action::ChangeSpeed, 30), (Action::TogglePlayback, 30)]
    {
        model.apply(action);
        tick(&mut model, 10);
        assert_eq!((model.screen, model.game.record.steps), (Screen::Watching, steps));
    }
    let mut reloaded = new_model();
    reloaded.open(&model.work()).unwrap();
    reloaded.apply(Action::Continue);
    assert_eq!((reloaded.screen, reloaded.seed()), (Screen::Watching, "2026-12-25"));

    for _floor in 0..5 {
        model.apply(Action::SkipFloor);
        model.catch_up(|| true);
        tick(&mut model, 1);
    }
    assert!(model.game.record == record && model.game.is_over() && model.save.best.is_empty());
}

#[test]
fn a_run_that_comes_by_a_link_is_never_the_readers_own() {
    let mut sender = new_model();
    sender.apply(Action::Start(None));
    let mut reader = new_model();
    reader.open(&sender.work()).unwrap();
    reader.note_shared();
    let run = reader.run().unwrap();
    assert_eq!((reader.screen, run.is_shared, run.is_scored), (Screen::Watching, true, false));
}

#[test]
fn a_run_that_is_taken_over_earns_no_score() {
    let mut model = new_model();
    model.open_shared(&Record { steps: 500, ..Record::new("2") }.to_string()).unwrap();
    tick(&mut model, 600);
    model.apply(Action::TakeOver);
    model.apply(Action::Resume);
    let mut bot = Bot::new(Style::Reckless, "2");
    while !model.game.is_over() {
        bot.step(&mut model.game);
    }
    tick(&mut model, 1);
    assert!(model.game.tally.total() > 0 && model.save.best.is_empty());
}

#[test]
fn a_run_of_release_0_1_is_told_and_one_that_is_cut_short_changes_nothing() {
    let mut model = new_model();
    model.open_shared(&released("run.txt")).unwrap();
    let ending = OldEnding { is_over: true, is_won: true, floor: 5, score: 4752, seconds: 390 };
    assert_eq!(model.page, Page::OldRun(Ok(ending)));

    let work = model.work();
    let text = Record::new("2").to_string();
    let refusal = model.open_shared(&text[..text.len() - 1]);
    assert_eq!((refusal, model.work()), (Err(Refusal::Unreadable(RecordError::CutShort)), work));
}

fn released(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../xtask/compat/0.1/files");
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

fn new_model() -> Model {
    Model::new(Settings::default(), Save::default(), 1)
}

#[test]
fn random_play_undoes_to_the_start() {
    check_random_undo(&mut new_model(), 1, |model, random| {
        let walk = Action::Play(Move::Walk(random.below(32) as u8));
        let start = Action::Start(Some(random.below(3).to_string()));
        let actions = [start, walk, Action::AutoThrow, Action::Pause, Action::Resume, Action::Quit];
        model.apply(actions[random.below(actions.len())].clone());
        tick(model, random.below(200) as u32);
    });
}

#[test]
fn a_stored_run_continues_exactly_and_is_scored_unless_it_was_rewound() {
    let mut model = new_model();
    model.apply(Action::Start(Some("용".into())));
    let mut bot = Bot::new(Style::Careful, "2");
    while model.game.tally.total() == 0 {
        bot.step(&mut model.game);
    }
    model.game.happenings.clear();
    let (work, digest) = (model.work(), model.game.digest());
    tick(&mut model, 10);

    for (mut model, scores) in [(new_model(), 1), (model, 0)] {
        model.open(&work).unwrap();
        assert_eq!((model.screen, model.work()), (Screen::Title, work.clone()));
        model.apply(Action::Continue);
        while model.playback.is_some() {
            assert_eq!(model.screen, Screen::Title);
            model.catch_up(|| false);
        }
        assert_eq!(
            (model.screen, model.seed(), model.game.digest()),
            (Screen::Paused, "용", digest)
        );
        assert_eq!(model.work(), work);
        model.apply(Action::Resume);
        model.apply(Action::Pause);
        model.apply(Action::Quit);
        tick(&mut model, 80);
        model.apply(Action::Quit);
        assert_eq!((model.work().data.is_null(), model.save.best.len()), (true, scores));
    }
}

#[test]
fn a_run_of_version_1_opens_and_a_bad_one_changes_nothing() {
    let run = |seed: &str, record: &str| {
        let data =
            serde_json::json!({"seed": seed, "record": record, "scored": true, "over": false});
        Work::of(&data, Vec::new())
    };
    let mut model = new_model();
    let good = run("2", "cavelight-run-1 2 9 0,w,0,100");
    model.open(&good).unwrap();
    for bad in [run("3", "cavelight-run-1 2 9"), run("2", "cavelight-run-1 2 432001"), run("2", "")]
    {
        assert!(model.open(&bad).is_err());
        assert_eq!(model.work(), good);
    }

    model.apply(Action::Continue);
    assert!(matches!(model.page, Page::OldRun(Ok(OldEnding { is_over: false, .. }))));
}

#[test]
fn a_run_of_over_an_hour_is_kept_as_it_stood_then() {
    let mut model = new_model();
    model.apply(Action::Start(None));
    model.game.record.steps = 1_000_000;
    assert_eq!(new_model().open(&model.work()), Ok(()));
}
