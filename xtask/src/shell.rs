//! Finding things in the workspace, and running programs there.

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
        copy.parent().map_or(Ok(()), fs::create_dir_all)?;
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
    // What cargo sets for xtask itself would make build scripts think that they must run again.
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

pub fn run(command: &mut Command) -> Result<()> {
    let status =
        command.status().with_context(|| format!("cannot start `{}`", describe(command)))?;
    ensure!(status.success(), "`{}` failed ({status})", describe(command));
    Ok(())
}

/// Runs a command and returns what it printed.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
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

/// Installs the JavaScript tools in `xtask/js`, unless they are there and up to date.
pub fn npm_install() -> Result<()> {
    let folder = root().join("xtask/js");
    let changed =
        |name: &str| fs::metadata(folder.join(name)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        run(command("npm ci --no-audit --no-fund").current_dir(&folder))?;
    }
    Ok(())
}

/// A script from the JavaScript tools, with its arguments.
pub fn node_tool(line: &str) -> Result<Command> {
    npm_install()?;
    Ok(command(&format!("node xtask/js/node_modules/{line}")))
}

/// Python in an environment under `target/` that has `xtask/requirements.txt`, with these arguments.
pub fn python(arguments: &str) -> Result<Command> {
    let (folder, wanted) = (target().join("python"), root().join("xtask/requirements.txt"));
    let program = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let installed = folder.join("requirements.txt");
    if fs::read(&installed).ok() != Some(fs::read(&wanted)?) {
        run(command("python3 -m venv").arg(&folder))?;
        run(Command::new(&program)
            .args("-m pip -q --disable-pip-version-check install -r".split(' '))
            .arg(&wanted))?;
        fs::copy(&wanted, &installed)?;
    }
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(root());
    Ok(command)
}

/// The browser: the one that `CHROMIUM` names, or else one on the `PATH`.
pub fn chromium() -> Option<PathBuf> {
    let on_path = || ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(find);
    env::var_os("CHROMIUM").map(Into::into).or_else(on_path)
}

/// Builds both programs with the tests' features, so that nothing is compiled twice. Returns their folder.
pub fn build_programs() -> Result<PathBuf> {
    run(&mut command("cargo build --quiet --workspace --all-targets"))?;
    Ok(target().join("debug"))
}

/// Cargo, for a crate outside the workspace. It shares what has been built.
pub fn cargo_in(folder: &Path, line: &str) -> Command {
    let mut cargo = command(&format!("cargo {line}"));
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", target());
    cargo
}
