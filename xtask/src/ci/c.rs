//! The C library, from C, C++ and Python.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::manual;
use crate::header;
use crate::shell::{self, command, root};

const WARNINGS: &str = "-Wall -Wextra -Wpedantic -Werror -Icrates/ffi/include";

pub fn check() -> Result<()> {
    header::check()?;
    shell::run(&mut command("cargo build --release -p cavelight-ffi"))?;
    let (folder, built) = (shell::scratch("c")?, shell::target().join("release"));
    let (fixed, shared) =
        (built.join("libcavelight.a"), built.join(format!("{DLL_PREFIX}cavelight{DLL_SUFFIX}")));
    let compile = |compiler: &str, source: &Path, library: &Path| -> Result<Command> {
        let program = folder.join(source.file_stem().unwrap_or_default());
        let mut compile = command(&format!(
            "{compiler} {WARNINGS} -g -fsanitize=address,undefined -fno-sanitize-recover=all"
        ));
        shell::run(
            compile.arg(source).arg(library).args(["-lm", "-lpthread", "-ldl", "-o"]).arg(&program),
        )?;
        Ok(Command::new(program))
    };
    let (c, source) = ("cc -std=c99", |name: &str| root().join("crates/ffi").join(name));

    shell::run(&mut compile(c, &source("tests/api.c"), &shared)?)?;
    shell::read(
        compile(c, &source("tests/hashes.c"), &fixed)?
            .arg(root().join("crates/core/tests/hashes.txt")),
    )?;

    let from_c = shell::read(&mut compile(c, &source("examples/lit_cave.c"), &fixed)?)?;
    let from_python = shell::read(command("python3 crates/ffi/examples/lit_cave.py").arg(&shared))?;
    ensure!(
        from_python.contains(['@'])
            && from_python.contains('*')
            && from_c.starts_with(&from_python),
        "C and Python drew different caves"
    );

    manual::write_files(&["cave.c"], &folder)?;
    let printed = shell::read(&mut compile(c, &folder.join("cave.c"), &fixed)?)?;
    ensure!(printed == manual::expected_line()?, "the manual's C printed {printed:?}");

    // It links only if the header gives the calls C's names.
    let cpp = folder.join("from_cpp.cpp");
    std::fs::write(&cpp, "#include \"cavelight.h\"\nint main() { return *cvl_version() == 0; }\n")?;
    shell::run(&mut compile("c++ -std=c++11", &cpp, &fixed)?)
}
