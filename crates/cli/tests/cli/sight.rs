//! Tests `cavelight sight`: its flags, output formats and error messages. `Folder` runs the program in
//! a temporary folder, and its `print` returns the standard output.

use serde_json::{Value, json};

use crate::Folder;

const ROOM: &str =
    r#"{"bounds": [-5, -5, 10, 10], "walls": [[2, -1e12, 2, 1e12]], "eyes": [[0, 0], [9, 9]]}"#;

#[test]
fn json_has_each_eye_with_its_area_and_polygon() {
    let printed: Value = serde_json::from_str(&Folder::new().print("sight -", ROOM)).unwrap();
    let seen = json!({"eye": [0, 0], "area": 70, "polygon": [[-5, -5], [2, -5], [2, 5], [-5, 5]]});
    assert_eq!(printed, json!({"views": [seen, {"eye": [9, 9], "area": 0, "polygon": []}]}));
}

#[test]
fn flags_shape_the_eyes() {
    let area = |flags: &str| -> f64 {
        Folder::new()
            .print(&format!("sight - --format areas {flags}"), ROOM)
            .trim()
            .parse()
            .unwrap()
    };
    assert_eq!(area("--eye -1,-1 --fov 180 --facing -90"), 28.0);
    assert!((area("--eye 0,0 --fov 90") - 4.0).abs() < 1e-12);
    for method in ["exact", "rays"] {
        let found = area(&format!("--eye -1,0 --range 2 --tolerance 1e-6 --method {method}"));
        assert!((found - 4.0 * std::f64::consts::PI).abs() < 1e-4, "{method}");
    }
}

#[test]
fn solids_have_holes_and_grids_have_rock() {
    let solids = r#"{"solids": [[[[0,0],[9,0],[9,9],[0,9]], [[1,1],[4,1],[4,4],[1,4]]], [[0,0],[2,0],[2,9],[0,9]]]}"#;
    let folder = Folder::new();
    assert_eq!(folder.print("sight - --format areas --eye 3,3 --eye 6,6", solids), "6\n0\n");
    let grid = "\u{feff}####\r\n#..#\r\n####\r\n";
    folder.write("wide.txt", grid.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for source in ["-", "wide.txt", "- --method rays"] {
        let areas = folder
            .print(&format!("sight {source} --format areas --eye 1.5,1.5 --eye 0.5,0.5"), grid);
        assert!(
            areas.lines().map(|area| area.parse::<f64>().unwrap().round()).eq([2.0, 0.0]),
            "{areas}"
        );
    }
}

#[test]
fn pictures_show_light_and_shadow() {
    let folder = Folder::new();
    folder.print("sight - --eye 0,0 --pixels 200 -o lit.PNG", ROOM);
    let picture = tiny_skia::Pixmap::decode_png(&folder.read("lit.PNG")).unwrap();
    let red = |x, y| picture.pixel(x, y).unwrap().red();
    assert_eq!((picture.width(), picture.height(), red(170, 100)), (200, 200, 5));
    assert!(red(80, 100) > 230 && red(80, 100) > red(20, 100) && red(138, 20) > 60);

    folder.print("sight - --eye 0,0 --pixels 200 -o lit.svg", ROOM);
    let svg = String::from_utf8(folder.read("lit.svg")).unwrap();
    assert!(svg.contains("M3 3L138.8 3L138.8 197L3 197Z") && svg.ends_with("</svg>\n"), "{svg}");
}

#[test]
fn a_bad_scene_names_the_wall_and_the_cause() {
    let folder = Folder::new();
    folder.write("kept.json", "old");
    for (scene, expected) in [
        (r#"{"walls": [[0,0,1,1], [0,0,1]]}"#, "wall 1: expected 4 numbers but found 3"),
        (
            r#"{"walls": [[0,0,1,1], [0,"a",1,1]]}"#,
            "wall 1: invalid type: string \"a\", expected a number",
        ),
        (r#"{"walls": [[0,0,1,NaN]]}"#, "wall 0: expected value at line 1 column 19"),
        (r#"{"walls": [[0,0,1,1e999]]}"#, "wall 0: number out of range"),
        (r#"{"walls": [[0,0,1,1], [0,0,1,2e12]]}"#, "wall 1 has an end at (1.0, 2000000000000.0)"),
        (r#"{"solids": [[[0,0],[1]]]}"#, "solid 0: expected a ring"),
        (r#"{"walls": [[0,0,1,1]], "eyes": [[0,2e12]]}"#, "eye 0"),
        (r#"{"walls": [[0,0,1,0]]}"#, "no area"),
        (r#"{"bounds": [0,0,-1,1]}"#, "must have an area"),
        (r#"{"wall": [[0,0,1,1]]}"#, "\"wall\" is not used"),
        (r#"{"walls": [[0,0,1,1]]}"#, "no eye"),
        ("{} {}", "trailing"),
        ("##\n#x", "line 2, column 2"),
    ] {
        folder.assert_fails("sight - -o kept.json", scene, 1, expected);
    }
    folder.assert_fails("sight none.json", "", 1, "cannot read none.json");
    folder.assert_fails("sight - -o none/out.json", ROOM, 1, "cannot write none/out.json");
    assert_eq!(folder.read("kept.json"), b"old");
}

#[test]
fn bad_usage_exits_with_2() {
    for (flags, expected) in [
        ("--eye 1", "X,Y"),
        ("--eye nan,1", "X,Y"),
        ("--range -1", "0 or more"),
        ("--fov 361", "up to 360"),
        ("--facing 90", "--fov"),
        ("--pixels 20000", "16384"),
        ("-o out.bmp", ".json .areas .txt .svg .png"),
    ] {
        Folder::new().assert_fails(&format!("sight - {flags}"), ROOM, 2, expected);
    }
}
