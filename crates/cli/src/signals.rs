//! Handles Ctrl-C and other termination signals, deleting any half-written file before the program
//! ends.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::{output, progress};

/// The exit status that shells use for Ctrl-C.
pub const INTERRUPTED: u8 = 130;
/// A signal's handler may do no more than set a flag, so a thread looks at that this often.
const POLL_TIME: Duration = Duration::from_millis(10);

/// While this is set, Ctrl-C clears it and does not end the program.
static IS_CAUGHT: AtomicBool = AtomicBool::new(false);

/// Starts the thread that cleans up and ends the program when it is told to stop.
pub fn start_watching() -> io::Result<()> {
    let received = Arc::new(AtomicUsize::new(0));
    let watch = |signal| flag::register_usize(signal, Arc::clone(&received), signal as usize);
    watch(SIGINT)?;
    watch(SIGTERM)?;
    #[cfg(unix)]
    {
        use std::io::IsTerminal;

        use signal_hook::consts::{SIGHUP, SIGXFSZ};

        // Under `nohup`, stderr is not a terminal, and SIGHUP must stay ignored.
        if io::stderr().is_terminal() {
            watch(SIGHUP)?;
        }
        // With SIGXFSZ handled, a write past the limit on file size fails as on a full disk, and does
        // not kill the process.
        flag::register(SIGXFSZ, Arc::default())?;
    }
    thread::Builder::new().spawn(move || {
        loop {
            thread::sleep(POLL_TIME);
            match received.swap(0, SeqCst) as i32 {
                0 => {}
                SIGINT if IS_CAUGHT.swap(false, SeqCst) => {}
                signal => stop(signal),
            }
        }
    })?;
    Ok(())
}

fn stop(signal: i32) -> ! {
    progress::clear();
    let _no_more_files = output::discard_unfinished();
    if signal != SIGINT {
        // So the parent sees which signal it was.
        let _ = low_level::emulate_default_handler(signal);
    }
    process::exit(INTERRUPTED.into())
}

/// While this lives, the first Ctrl-C is only noted, so that a job can stop in its own way.
pub struct CtrlC(());

impl CtrlC {
    pub fn catch() -> Self {
        IS_CAUGHT.store(true, SeqCst);
        Self(())
    }

    pub fn was_pressed(&self) -> bool {
        !IS_CAUGHT.load(SeqCst)
    }
}

impl Drop for CtrlC {
    fn drop(&mut self) {
        IS_CAUGHT.store(false, SeqCst);
    }
}
