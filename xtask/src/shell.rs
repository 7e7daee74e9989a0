//! Finding things in the workspace, and running programs there.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A folder under `target/`, created if need be.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let folder = target().join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

/// [`scratch`], emptied.
pub fn empty_scratch(name: &str) -> Result<PathBuf> {
    fs::remove_dir_all(scratch(name)?)?;
    scratch(name)
}

/// Copies every file under `from` to the same place under `to`.
pub fn copy_all(from: &Path, to: &Path) -> Result<()> {
    for file in files_under(from)? {
        let copy = to.join(file.strip_prefix(from)?);
        if let Some(folder) = copy.parent() {
            fs::create_dir_all(folder)?;
        }
        fs::copy(&file, copy).with_context(|| format!("cannot copy {}", file.display()))?;
    }
    Ok(())
}

/// Where `program` is on the `PATH`.
pub fn find(program: &str) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
    env::split_paths(&env::var_os("PATH")?)
        .flat_map(|folder| {
            endings.iter().map(move |ending| folder.join(format!("{program}{ending}")))
        })
        .find(|path| path.is_file())
}

/// A program and its arguments, split at spaces, to run in the workspace's root.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let program = words.next().unwrap_or_default();
    let mut command = Command::new(find(program).unwrap_or(program.into()));
    command.args(words).current_dir(root());
    // Remove the variables that cargo sets for xtask itself, which would make build scripts run again.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            command.env_remove(name);
        }
    }
    command
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<_> = [program]
        .into_iter()
        .chain(command.get_args())
        .map(|word| word.to_string_lossy())
        .collect();
    words.join(" ")
}

thread_local! {
    /// Where the output of this thread's commands goes, if not straight to the terminal.
    static HELD_OUTPUT: RefCell<Option<File>> = const { RefCell::new(None) };
}

/// Runs `task`, and then prints at once, under `title`, all that its commands printed.
pub fn with_output_held<T>(title: &str, task: impl FnOnce() -> Result<T>) -> Result<T> {
    let mut held = tempfile::tempfile()?;
    HELD_OUTPUT.set(Some(held.try_clone()?));
    let result = task();
    HELD_OUTPUT.set(None);
    if held.stream_position()? > 0 {
        held.rewind()?;
        let mut messages = io::stderr().lock();
        eprintln!("-- {title} printed:");
        io::copy(&mut held, &mut messages)?;
    }
    result
}

fn output() -> Result<Stdio> {
    HELD_OUTPUT.with_borrow(|held| match held {
        Some(file) => Ok(file.try_clone()?.into()),
        None => Ok(Stdio::inherit()),
    })
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.stdout(output()?).stderr(output()?).status();
    let status = status.with_context(|| format!("cannot start `{}`", describe(command)))?;
    ensure!(status.success(), "`{}` failed ({status})", describe(command));
    Ok(())
}

/// Runs a command and returns what it printed.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command.stderr(output()?).output();
    let output = output.with_context(|| format!("cannot start `{}`", describe(command)))?;
    ensure!(output.status.success(), "`{}` failed ({})", describe(command), output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Every file under `folder`, in order of name.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let path = entry?.path();
        if path.is_dir() { files.extend(files_under(&path)?) } else { files.push(path) }
    }
    files.sort();
    Ok(files)
}

/// Cargo, for a crate outside the workspace. It shares what has been built.
pub fn cargo_in(folder: &Path, line: &str) -> Command {
    let mut cargo = command(&format!("cargo {line}"));
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", target());
    cargo
}
