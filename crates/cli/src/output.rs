//! Where a result goes, and in which format.

use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::message::usage;

const MAX_TEXT_BYTES: usize = cavelight_core::Pattern::MAX_FILE_BYTES;
const TOO_LONG: &str = "the text would pass the limit of 256 MiB";

#[derive(Default, clap::Args)]
pub struct Output {
    /// Writes to this file, whose extension gives the format. It is replaced only once the new one is whole
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }

    /// The format that is named, or else that of the file's extension, or else the default.
    pub fn format<F: Copy + Default>(
        &self,
        named: Option<F>,
        extensions: &[(&str, F)],
    ) -> Result<F> {
        let (None, Some(path)) = (named, self.path()) else { return Ok(named.unwrap_or_default()) };
        let known = extensions.iter().find(|(known, _)| {
            path.extension().is_some_and(|given| given.eq_ignore_ascii_case(known))
        });
        known.map(|&(_, format)| format).ok_or_else(|| {
            let list: Vec<_> =
                extensions.iter().map(|(extension, _)| format!(".{extension}")).collect();
            usage(format!(
                "the extension of {} gives no format: use {}, or --format",
                path.display(),
                list.join(" ")
            ))
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    /// Refuses to send a picture's bytes to a terminal.
    pub fn check_binary(&self) -> Result<()> {
        if self.is_terminal() {
            Err(usage("this format is not text: give -o FILE, or redirect the output"))
        } else {
            Ok(())
        }
    }

    /// Refuses text that is sure to have this many bytes, before the work of making it.
    pub fn check_text(bytes: u64) -> Result<()> {
        ensure!(bytes <= MAX_TEXT_BYTES as u64, TOO_LONG);
        Ok(())
    }

    /// Another file, in the same folder as this one.
    pub fn beside(&self, name: &str) -> Option<Self> {
        let path =
            self.path().filter(|path| fs::metadata(path).ok().is_none_or(|old| old.is_file()))?;
        Some(Self { output: Some(path.with_file_name(name)) })
    }

    /// [`Output::write`] for text, which has a limit.
    pub fn write_text(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.write(|out| content(&mut Limited { out, room: MAX_TEXT_BYTES }))
    }

    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::new(Watched { out, failure: None });
            let result = content(&mut out).and_then(|()| out.flush());
            out.get_mut().failure.take().map_or(result, Err)
        };
        match self.path() {
            Some(path) => {
                replace(path, buffered).with_context(|| format!("cannot write {}", path.display()))
            }
            None => match buffered(&mut io::stdout().lock()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()), // As under `head`.
                result => result.context("cannot write to standard output"),
            },
        }
    }
}

/// Writes beside the file, then renames. A link is followed, and a device or pipe is written in place.
fn replace(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return content(&mut fs::OpenOptions::new().write(true).open(path)?);
    }
    if old.is_some() {
        fs::OpenOptions::new().write(true).open(path)?; // A rename would pass over a read-only file's refusal.
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::metadata(folder)?;
    let mut new: NamedTempFile =
        tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    content(new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Keeps the first failure as it was, since encoders wrap or reword it.
struct Watched<'a> {
    out: &'a mut dyn Write,
    failure: Option<io::Error>,
}

impl Watched<'_> {
    fn note(&mut self, error: io::Error) -> io::Error {
        self.failure.get_or_insert(error).kind().into()
    }
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes).map(|()| bytes.len()).map_err(|error| self.note(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| self.note(error))
    }
}

struct Limited<'a> {
    out: &'a mut dyn Write,
    room: usize,
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let too_long = || io::Error::new(io::ErrorKind::FileTooLarge, TOO_LONG);
        self.room = self.room.checked_sub(bytes.len()).ok_or_else(too_long)?;
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        fs::write(&path, "old").unwrap();
        let error = replace(&path, |out| {
            let mut out = Limited { out, room: 5 };
            out.write_all(b"new").and_then(|()| out.write_all(b"new"))
        });
        assert_eq!(error.unwrap_err().kind(), io::ErrorKind::FileTooLarge);
        assert_eq!(
            (fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()),
            (b"old".into(), 1)
        );
    }
}
