//! Tests that `-o` writes through symbolic links and leaves no partial file after a signal, and that a
//! long job shows progress. `Folder` runs the program in a temporary folder, and its `print` returns
//! the standard output.

use std::fs;
use std::io::Read;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use crate::Folder;

impl Folder {
    fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

#[test]
fn a_link_is_written_through_even_if_its_file_is_not_there_yet() {
    let folder = Folder::new();
    let at = |name: &str| folder.0.path().join(name);
    fs::create_dir(at("maps")).unwrap();
    symlink("maps/second.txt", at("first.txt")).unwrap();
    symlink("../real.txt", at("maps/second.txt")).unwrap();
    for seed in [1, 2] {
        folder.print(&format!("cave --seed {seed} -o first.txt"), "");
        assert_eq!(
            folder.read("real.txt"),
            folder.print(&format!("cave --seed {seed}"), "").as_bytes()
        );
        assert!(at("first.txt").is_symlink() && at("maps/second.txt").is_symlink());
    }
    symlink("ring.txt", at("ring.txt")).unwrap();
    folder.assert_fails("cave --seed 1 -o ring.txt", "", 1, "circle");
    assert!(at("ring.txt").is_symlink());
}

/// Starts writing over `old.png` with these arguments to GNU `env`, and sends `signal` part of the way.
fn signalled(disposition: &str, size: u32, signal: &str) -> (Folder, ExitStatus) {
    let folder = Folder::new();
    folder.write("old.png", "precious");
    let job = format!("cave --seed 1 --size {size}x{size} --scale 16 -o old.png");
    let mut env = Command::new("env");
    env.args([disposition, env!("CARGO_BIN_EXE_cavelight")]).args(job.split(' '));
    let mut child = env.current_dir(&folder.0).spawn().unwrap();
    while folder.file_count() < 2 {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be stopped");
        std::thread::sleep(Duration::from_millis(2));
    }
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    (folder, child.wait().unwrap())
}

#[test]
fn a_signal_leaves_the_old_file_and_no_part_of_the_new() {
    for (signal, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        let (folder, status) = signalled("--default-signal", 1000, signal);
        assert_eq!(status.signal(), Some(number));
        assert_eq!(folder.read("old.png"), b"precious");
        assert_eq!(folder.file_count(), 1);
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stops_nothing() {
    for signal in ["HUP", "INT"] {
        let (folder, status) = signalled(&format!("--ignore-signal={signal}"), 120, signal);
        assert!(status.success());
        assert!(folder.read("old.png").starts_with(b"\x89PNG"));
    }
}

#[test]
fn an_open_file_with_no_name_is_written_in_place() {
    let folder = Folder::new();
    let mut nameless = tempfile::tempfile_in(&folder.0).unwrap();
    symlink("/proc/self/fd/1", folder.0.path().join("out.txt")).unwrap();
    let mut command = folder.command("cave --seed 1 -o out.txt");
    assert!(command.stdout(nameless.try_clone().unwrap()).status().unwrap().success());
    let mut written = String::new();
    nameless.read_to_string(&mut written).unwrap();
    assert_eq!(written, folder.print("cave --seed 1", ""));
    assert_eq!(folder.file_count(), 1);
}

/// util-linux's `script` gives the program a terminal.
#[test]
fn a_long_job_shows_progress_on_a_terminal() {
    for (job, expected) in [
        ("cave --seed 1 --size 16384x16384 --steps 1000 --format png -o a.png", "making the cave"),
        ("cave --seed 1 --size 1000x1000 --scale 16 -o a.png", "writing"),
        ("life r-pentomino --rule B2/S0:T1000,1000 -g 2^40", "generations"),
        ("sight fifo", "reading fifo"),
    ] {
        let folder = Folder::new();
        let line = format!(
            "mkfifo fifo; stty cols 100; exec env --default-signal {} {job}",
            env!("CARGO_BIN_EXE_cavelight")
        );
        let mut script = Command::new("script");
        script.args(["-qfec", &line, "/dev/null"]).env("TERM", "xterm").current_dir(&folder.0);
        let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut screen = child.stdout.take().unwrap();
        let mut shown = Vec::new();
        while !String::from_utf8_lossy(&shown).contains(expected) && shown.len() < 20_000 {
            let mut more = [0; 256];
            match screen.read(&mut more).unwrap() {
                0 => break,
                count => shown.extend(&more[..count]),
            }
        }
        child.kill().unwrap(); // Its terminal hangs up.
        child.wait().unwrap();
        let shown = String::from_utf8_lossy(&shown);
        assert!(shown.contains(expected), "{job}: {shown:?}");
    }
}
