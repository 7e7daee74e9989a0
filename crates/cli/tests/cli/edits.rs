//! Tests that `cavelight cave --recipe` does not overwrite an exported cave that has been edited since,
//! but does overwrite one that was only reformatted. `Folder` runs the program in a temporary folder,
//! and its `print` returns the standard output.

use serde_json::{Value, json};

use crate::Folder;

/// Exports `name`, applies `edit`, and saves it again with different formatting.
fn exported(name: &str, edit: fn(&mut Value)) -> Folder {
    let folder = Folder::new();
    folder.print(&format!("cave --seed 1 --size 30x20 --scatter gem:2 -o {name}"), "");
    let mut file: Value = serde_json::from_slice(&folder.read(name)).unwrap();
    edit(&mut file);
    folder.write(name, format!("{file:#}"));
    folder
}

#[track_caller]
fn assert_guarded(name: &str, expected: &str, edit: fn(&mut Value)) {
    let folder = exported(name, edit);
    let edited = folder.read(name);
    let text = str::from_utf8(&edited).unwrap();
    for (flags, input) in
        [(name.to_string(), ""), (format!("./{name} --steps 2"), ""), ("-".into(), text)]
    {
        folder.assert_fails(&format!("cave --recipe {flags} -o {name}"), input, 1, expected);
        assert_eq!(folder.read(name), edited);
    }
    let elsewhere = folder.run(&format!("cave --recipe {name} -o other.tmj"), "");
    assert!(elsewhere.status.success());
    assert!(String::from_utf8_lossy(&elsewhere.stderr).contains(expected));
}

#[test]
fn an_edited_file_is_not_written_over_from_its_own_recipe() {
    assert_guarded("m.tmj", "tiles differ", |map| map["layers"][0]["data"][0] = json!(48));
    assert_guarded("m.tmj", "markers", |map| map["layers"][2]["objects"][0]["x"] = json!(1));
    assert_guarded("m.tmj", "layers", |map| map["layers"][0]["name"] = json!("mine"));
    assert_guarded("m.tmj", "layers", |map| map["layers"][0]["encoding"] = json!("base64"));
    assert_guarded("m.tmj", "tilesets", |map| map["tilesets"][0]["image"] = json!("mine.png"));
    assert_guarded("m.tmj", "layers", |map| map["layers"][0]["tintcolor"] = json!("#ff0000"));
    assert_guarded("m.tmj", "properties", |map| map["backgroundcolor"] = json!("#ff0000"));
    assert_guarded("m.json", "properties", |cave| cave["notes"] = json!("mine"));
    assert_guarded("m.json", "tiles differ", |cave| cave["rows"][0] = json!(".".repeat(30)));
    assert_guarded("m.json", "markers", |cave| cave["markers"][2]["name"] = json!("key"));
}

#[test]
fn a_file_that_was_only_saved_again_is_written_over_quietly() {
    for name in ["m.tmj", "m.json"] {
        for flags in ["--scale 16", "--steps 2"] {
            let folder = exported(name, |file| file["compressionlevel"] = json!(-1));
            let before = folder.read(name);
            let output = folder.run(&format!("cave --recipe {name} {flags} -o {name}"), "");
            assert!(output.status.success());
            assert!(!String::from_utf8_lossy(&output.stderr).contains("edited"));
            assert_ne!(folder.read(name), before);
        }
    }
}
