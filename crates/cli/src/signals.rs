//! Handles Ctrl-C and other termination signals, deleting any half-written file before the program
//! ends.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{io, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::{output, progress};

/// The exit status that shells use for Ctrl-C.
pub const INTERRUPTED: u8 = 130;
/// A signal's handler may do no more than set a flag, so a thread looks at that this often.
const POLL_TIME: Duration = Duration::from_millis(10);

/// While this is set, Ctrl-C clears it and does not end the program.
static IS_CAUGHT: AtomicBool = AtomicBool::new(false);

/// The last signal that has come and not been acted on, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

fn watch(signal: c_int) -> io::Result<()> {
    flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
    Ok(())
}

/// Whether the parent has asked for this signal to be ignored, as `nohup` and a script's `&` do.
#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library cannot ask this")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Starts the thread that cleans up and ends the program when it is told to stop.
pub fn start_watching() -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGXFSZ};

        for signal in [SIGINT, SIGTERM, SIGHUP] {
            if !is_ignored(signal) {
                watch(signal)?;
            }
        }
        // With SIGXFSZ handled, a write past the limit on file size fails as on a full disk, and does
        // not kill the process.
        flag::register(SIGXFSZ, Arc::default())?;
    }
    #[cfg(not(unix))]
    for signal in [SIGINT, SIGTERM] {
        watch(signal)?;
    }
    thread::Builder::new().spawn(|| {
        loop {
            thread::sleep(POLL_TIME);
            match RECEIVED.swap(0, SeqCst) as c_int {
                0 => {}
                SIGINT if IS_CAUGHT.swap(false, SeqCst) => {}
                signal => stop(signal),
            }
        }
    })?;
    Ok(())
}

fn stop(signal: c_int) -> ! {
    progress::clear();
    let _no_more_files = output::discard_unfinished();
    // A shell ends its loop only if the program dies by the signal itself.
    let _ = low_level::emulate_default_handler(signal);
    process::exit(INTERRUPTED.into())
}

/// While this lives, the first Ctrl-C is only noted, so that a job can stop in its own way.
pub struct CtrlC(());

impl CtrlC {
    /// It is noted even where the parent has it ignored, so that a script can stop a run.
    pub fn catch() -> io::Result<Self> {
        IS_CAUGHT.store(true, SeqCst);
        watch(SIGINT)?;
        Ok(Self(()))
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
