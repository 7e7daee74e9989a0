//! Fuzzing checks for the app's untrusted inputs: a URL query, a save file and a recorded game. Each
//! function panics if a property fails. The targets in `crates/fuzz` call them.

use cavelight_game::Record;

use crate::game::save::Save;
use crate::scene::{Scene, SceneId};
use crate::settings::Settings;
use crate::{cave, life, sight};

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
    let Some(record) = Record::parse(text) else { return };
    assert_eq!(Record::parse(&record.to_string()).as_ref(), Some(&record));
    let start = Record { steps: record.steps.min(MAX_STEPS), ..record };
    assert!(start.replay().record.steps <= start.steps);
}

#[test]
fn hard_cases_hold() {
    link("seed=1&endless=on&origin=9223372036854775807,-9223372036854775808");
    save(br#"{"version":1,"muted":true,"best":[]}"#);
    run("cavelight-run-1 2 9 0,t,0,0");
}
