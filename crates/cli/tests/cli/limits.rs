//! Tests that the program fails cleanly under `ulimit` caps on memory, file size and processor time.
//! `Folder` is a temporary folder to run it in.

use std::io::Write;
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::Folder;

impl Folder {
    /// The message of a run that fails with status 1 after these shell commands.
    #[track_caller]
    fn refusal(&self, caps: &str, arguments: &str) -> String {
        let output = Command::new("sh")
            .args([
                "-c",
                &format!("{caps}; exec \"$0\" {arguments}"),
                env!("CARGO_BIN_EXE_cavelight"),
            ])
            .current_dir(&self.0)
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}: {message}");
        message
    }
}

/// A small gzip file of `head`, and then about this many MiB of `unit`.
fn bomb(head: &str, unit: &str, mebibytes: usize) -> Vec<u8> {
    let pack = |text: &str| {
        let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
        packed.write_all(text.as_bytes()).and_then(|()| packed.finish()).unwrap()
    };
    [pack(head), pack(&unit.repeat((1 << 20) / unit.len())).repeat(mebibytes)].concat()
}

#[test]
fn files_that_expand_hugely_are_refused_in_half_a_gigabyte() {
    let folder = Folder::new();
    for (task, file, expected) in [
        ("life", bomb("", "b", 4000), "256 MiB"),
        ("sight", bomb(r#"{"solids": [["#, "[0,0],", 100), "2000000 walls"),
        ("sight", bomb(r#"{"eyes": ["#, "[0,0],", 100), "2000000 eyes"),
        ("cave --recipe", bomb(r#"{"properties": ["#, r#"{"a":0},"#, 100), "limit"),
    ] {
        folder.write("bomb.gz", file);
        let message = folder.refusal("ulimit -v 500000", &format!("{task} bomb.gz"));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_disk_that_fills_leaves_the_old_file_whole() {
    for task in
        ["cave --seed 1 -o old.txt", "cave --seed 1 -o old.png", "life acorn -g 50 -o old.gif"]
    {
        let folder = Folder::new();
        let name = task.rsplit(' ').next().unwrap();
        folder.write(name, "precious");
        assert!(folder.refusal("trap '' XFSZ; ulimit -f 1", task).contains("cannot write old."));
        assert_eq!(folder.read(name), b"precious");
        assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 1);
    }
    assert!(Folder::new().refusal("exec >/dev/full", "life acorn").contains("No space"));
}

#[test]
fn a_disk_that_fills_on_the_tileset_leaves_the_old_map() {
    let folder = Folder::new();
    folder.write("old.tmj", "precious");
    // The map fits in 200 blocks, and tiles of this size do not.
    let message =
        folder.refusal("ulimit -f 200", "cave --seed 1 --size 9x9 --fill 0 --scale 128 -o old.tmj");
    assert!(message.contains("cannot write cavelight-tiles-128.png"), "{message}");
    assert_eq!(folder.read("old.tmj"), b"precious");
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 1);
}

/// The refusal must be quick. That is checked by a limit on processor time, which does not depend on
/// the machine's load.
#[test]
fn a_cave_that_cannot_be_dug_in_memory_is_refused_before_it_is_smoothed() {
    let job = "cave --seed 1 --preset playable --size 16000x16000 --steps 1000 -o a.txt";
    let message = Folder::new().refusal("ulimit -v 800000; ulimit -t 2", job);
    assert!(message.contains("not enough memory"), "{message}");
}
