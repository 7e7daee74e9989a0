//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

/// `text` with nothing in it that could steer a terminal, or pass for another line.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}

/// Prints a line, which may quote the user's files. If nobody is listening, the job goes on.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// A mistake in the arguments that clap cannot see.
pub fn usage(message: impl Display) -> anyhow::Error {
    let message = printable(&message.to_string()) + "\n";
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, message).into()
}
