//! Fuzzing checks for the app's untrusted inputs: a URL query, shared work, a save file and a recorded
//! game. Each function panics if a property fails. The targets in `crates/fuzz` call them.

use cavelight_game::{Record, Recording};

use crate::document::{self, Document, Snapshot, Work};
use crate::game::save::Save;
use crate::scene::{Scene, SceneId};
use crate::settings::Settings;
use crate::{cave, game, life, sight};

/// Checks that the settings parsed from `query` round-trip, and that their scene can run a step.
pub fn link(query: &str) {
    let (settings, _) = Settings::from_query(query);
    let address = settings.to_query();
    let (again, notices) = Settings::from_query(&address);
    assert_eq!((again.to_query(), notices), (address, Vec::new()));
    match settings.scene {
        SceneId::Game => {}
        SceneId::Cave => cave::CaveScene::new(settings.cave, 0).tick(),
        SceneId::Sight => sight::SightScene::new(settings.sight, 0).tick(),
        SceneId::Life => life::LifeScene::new(settings.life, 0).tick(),
    }
}

/// Reads `bytes` as a link and as a container. A mutation seldom passes their checksums, so it is also
/// read as bare work: a digit for the scene, the JSON, and then each attachment after a byte 0xff.
pub fn work(bytes: &[u8]) {
    let linked = document::link::read(&String::from_utf8_lossy(bytes));
    for snapshot in [linked, Snapshot::from_bytes(bytes)].into_iter().flatten() {
        assert_eq!(Snapshot::from_bytes(&snapshot.to_bytes()).as_ref(), Ok(&snapshot));
        check_opening(snapshot.scene, |document| snapshot.open_in(document).is_ok());
    }
    let Some((&digit, rest)) = bytes.split_first() else { return };
    let mut parts = rest.split(|&byte| byte == 0xff);
    if let Some(Ok(data)) = parts.next().map(serde_json::from_slice) {
        let work = Work { data, attachments: parts.map(Into::into).collect() };
        let (_, _, scene) = SceneId::TABS[usize::from(digit) % SceneId::TABS.len()];
        check_opening(scene, |document| document.open(&work).is_ok());
    }
}

/// Checks that work which is refused changes nothing, and that work which opens also opens again as it
/// is then given back, and can run a step.
fn check_opening(scene: SceneId, open: impl Fn(&mut dyn Document) -> bool) {
    let check = |document: &mut dyn Document| {
        let before = document.work();
        let expected = if open(document) {
            let opened = document.work();
            assert_eq!(document.open(&opened), Ok(()));
            opened
        } else {
            before
        };
        assert_eq!(document.work(), expected);
    };
    let mut scene: Box<dyn Scene> = match scene {
        SceneId::Game => return check(&mut game::unsaved_document()),
        SceneId::Cave => Box::new(cave::CaveScene::new(Default::default(), 0)),
        SceneId::Sight => Box::new(sight::SightScene::new(Default::default(), 0)),
        SceneId::Life => Box::new(life::LifeScene::new(Default::default(), 0)),
    };
    check(&mut *scene);
    scene.tick();
}

/// Checks that a save that parses round-trips through JSON, and can be merged without a panic.
pub fn save(bytes: &[u8]) {
    let Ok(mut save) = Save::read(bytes) else { return };
    assert_eq!(Save::read(save.to_json().as_bytes()), Ok(save.clone()));
    let mut other = Save::default();
    other.merge(save.clone());
    save.merge(other);
}

/// Checks that a recorded game that parses round-trips, and that its first two seconds replay.
pub fn run(text: &str) {
    const MAX_STEPS: u64 = 240;
    let Ok(Recording::Current(record)) = Recording::find(text) else { return };
    assert_eq!(Recording::find(&record.to_string()), Ok(Recording::Current(record.clone())));
    let start = Record { steps: record.steps.min(MAX_STEPS), ..record };
    assert!(start.replay().record.steps <= start.steps);
}

#[test]
fn hard_cases_hold() {
    link("seed=1&endless=on&origin=9223372036854775807,-9223372036854775808");
    save(br#"{"version":1,"muted":true,"best":[]}"#);
    let actions =
        vec![(0, cavelight_game::Action::Throw(0, 0)), (0, cavelight_game::Action::Walk(255))];
    run(&Record { steps: 9, actions, ..Record::new("") }.to_string());
    for scene in 0..4 {
        for json in ["null", "{}", "[]", r#"{"seed":"2","record":"","scored":true,"over":true}"#] {
            work(format!("{scene}{json}").as_bytes());
        }
    }
}
