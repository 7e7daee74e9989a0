//! Tests that the caves and scenes that release 0.1 wrote still give the same results. The files are
//! what users have stored, so neither they nor these expectations may be edited to pass.

use serde_json::Value;

use crate::Folder;

const LEVEL_JSON: &str = include_str!("../../../../xtask/compat/0.1/files/level.json");
const LEVEL_TMJ: &str = include_str!("../../../../xtask/compat/0.1/files/level.tmj");
const SCENE_JSON: &str = include_str!("../../../../xtask/compat/0.1/files/scene.json");

/// Asserts that `new` has all that `old` has. Later releases may add keys.
#[track_caller]
fn assert_holds(new: &Value, old: &Value, path: &str) {
    match (new, old) {
        (Value::Object(_), Value::Object(old)) => {
            for (key, value) in old {
                assert_holds(&new[key], value, &format!("{path}.{key}"));
            }
        }
        (Value::Array(new), Value::Array(old)) => {
            assert_eq!(new.len(), old.len(), "{path}");
            for (index, (new, old)) in new.iter().zip(old).enumerate() {
                assert_holds(new, old, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn either_export_gives_both_again_and_is_seen_to_be_unedited() {
    for input in [LEVEL_JSON, LEVEL_TMJ] {
        for (format, old) in [("json", LEVEL_JSON), ("tmj", LEVEL_TMJ)] {
            let output = Folder::new().run(&format!("cave --recipe - --format {format}"), input);
            let new = serde_json::from_slice(&output.stdout).unwrap();
            assert_holds(&new, &old.parse().unwrap(), format);
            assert!(!String::from_utf8_lossy(&output.stderr).contains("warning"));
        }
    }
}

#[test]
fn a_scene_gives_the_same_light() {
    let output = Folder::new().run("sight - --format areas", SCENE_JSON);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let areas = String::from_utf8(output.stdout).unwrap();
    assert_eq!(areas.lines().count(), 2);
    for (area, expected) in areas.lines().zip([70.21428571428571, 48.9]) {
        assert!((area.parse::<f64>().unwrap() - expected).abs() < 1e-12, "{area}");
    }
}
