//! `cavelight`: one file for each command.

mod cave;
mod input;
mod life;
mod output;
mod sight;
mod values;

use std::process::ExitCode;

use clap::Parser;

/// Caves, sight and Conway's Life.
///
/// Results go to stdout, and messages to stderr. The exit status is 1 for a file or job that
/// cannot be done, 2 for bad usage, and 130 after Ctrl-C.
#[derive(Parser)]
#[command(name = "cavelight", version)]
enum Command {
    /// Grows a cave, as text, a picture or a map
    Cave(Box<cave::Options>),
    /// Runs a Life pattern, and converts or draws it
    Life(life::Options),
    /// Finds what can be seen in a scene
    Sight(sight::Options),
}

/// A mistake in the arguments that clap cannot see.
fn usage(message: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{message}\n")).into()
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Cave(options) => cave::run(&options),
        Command::Life(options) => life::run(&options),
        Command::Sight(options) => sight::run(&options),
    };
    match result.map_err(anyhow::Error::downcast::<clap::Error>) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Ok(misuse)) => misuse.exit(),
        Err(Err(error)) => {
            eprintln!("error: {error:#}");
            ExitCode::from(if error.is::<life::Interrupted>() { life::INTERRUPTED } else { 1 })
        }
    }
}
