//! One line on standard error that says what a long job is doing. It is drawn only on a terminal.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::message::printable;

/// A program that is over sooner shows nothing.
const QUIET_TIME: Duration = Duration::from_millis(400);
const REDRAW_TIME: Duration = Duration::from_millis(100);

/// The bar of the task that is under way.
static CURRENT: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn current() -> MutexGuard<'static, Option<ProgressBar>> {
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the thread that draws, so that the line moves even during one long call.
pub fn start_drawing() {
    if !io::stderr().is_terminal() {
        return;
    }
    // Without the thread, the job still runs.
    let _ = thread::Builder::new().spawn(|| {
        thread::sleep(QUIET_TIME);
        loop {
            if let Some(bar) = &*current() {
                if bar.is_hidden() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.tick();
            }
            thread::sleep(REDRAW_TIME);
        }
    });
}

/// Begins a task of unknown length, in place of the last.
pub fn task(what: &str) -> ProgressBar {
    begin("{spinner} {prefix}, {elapsed} {msg}", what, None)
}

/// Begins a task that counts up to `total` of these `units`.
pub fn counted_task(total: u64, units: &str) -> ProgressBar {
    begin("{wide_bar} {human_pos} of {human_len} {prefix}, {elapsed} {msg}", units, Some(total))
}

/// Begins a task whose position is a number of bytes.
pub fn bytes_task(what: &str) -> ProgressBar {
    begin("{spinner} {prefix}, {bytes}, {elapsed}", what, None)
}

fn begin(template: &str, prefix: &str, total: Option<u64>) -> ProgressBar {
    clear();
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
        .with_style(style)
        .with_prefix(printable(prefix));
    *current() = Some(bar.clone());
    bar
}

/// Ends the task, and erases its line.
pub fn clear() {
    if let Some(bar) = current().take() {
        bar.finish_and_clear();
    }
}

/// Hides the progress line while `print` runs.
pub fn suspend(print: impl FnOnce()) {
    match &*current() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
