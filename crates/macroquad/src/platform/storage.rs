//! The game's save on the desktop: `cavelight/save.json` in the user's folder for settings.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

fn path(name: &str) -> io::Result<PathBuf> {
    let folder = dirs::config_dir()
        .ok_or_else(|| io::Error::new(ErrorKind::NotFound, "there is no folder for settings"))?;
    Ok(folder.join("cavelight").join(name))
}

/// `None` if nothing has been saved.
pub fn load() -> io::Result<Option<Vec<u8>>> {
    match path("save.json").and_then(fs::read) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Writes the save atomically, through a temporary file.
pub fn store(text: &str) -> io::Result<()> {
    fs::create_dir_all(path("")?)?;
    let new = path(&format!("save.{}.new", std::process::id()))?;
    let mut file = fs::File::create(&new)?;
    if let Err(error) = file.write_all(text.as_bytes()).and_then(|()| file.sync_all()) {
        let _ = fs::remove_file(&new); // The first error is the one to report.
        return Err(error);
    }
    fs::rename(new, path("save.json")?)
}

/// Renames a damaged save to an unused name, and returns its new path.
pub fn set_aside() -> io::Result<String> {
    let mut copy = 1;
    loop {
        let aside = path(&format!("save.damaged-{copy}.json"))?;
        if !aside.try_exists()? {
            fs::rename(path("save.json")?, &aside)?;
            return Ok(aside.display().to_string());
        }
        copy += 1;
    }
}
