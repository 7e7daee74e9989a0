//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use cavelight_core::{Diagnostic, Spelling};

use crate::progress;

/// `text` with its control characters replaced, so that it has no escape sequences or line breaks.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}

/// Prints a line, which may quote the user's files. Write errors, as on a closed pipe, are ignored.
pub fn tell(line: impl Display) {
    progress::suspend(|| {
        let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
    });
}

/// A mistake in the arguments that clap cannot see.
pub fn usage(message: impl Display) -> anyhow::Error {
    let message = printable(&message.to_string()) + "\n";
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, message).into()
}

/// Turns an error of the core into a usage error (exit status 2), with options named as flags.
pub fn misuse(error: impl Diagnostic) -> anyhow::Error {
    usage(error.message(Spelling::Flag))
}

/// Turns an error of the core into an ordinary failure (exit status 1), with options named as flags.
pub fn failure(error: impl Diagnostic) -> anyhow::Error {
    anyhow::Error::msg(error.message(Spelling::Flag))
}
