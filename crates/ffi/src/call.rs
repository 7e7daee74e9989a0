//! `call`, which wraps the body of each C function that can fail. It turns an error or a panic into a
//! status code, and keeps the message for `cvl_last_error`.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use cavelight_core::{Diagnostic, ErrorKind};

/// How a call ended. Later versions may add failures.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "C's constants share one namespace")]
pub enum CvlStatus {
    /// It worked.
    CvlOk = 0,
    /// A pointer was null.
    CvlNull = 1,
    /// A value was out of range, or text was malformed.
    CvlInvalid = 2,
    /// The values were in range, but cannot be met: a cave with no floor, say.
    CvlFailed = 3,
    /// Memory ran out, or a cap on it was reached.
    CvlOutOfMemory = 4,
    /// A buffer was too small. The count says how large it must be.
    CvlBufferTooSmall = 5,
    /// A bug in Cavelight. Free the handles that were passed.
    CvlPanic = 6,
}

use CvlStatus::{CvlFailed, CvlInvalid, CvlOk, CvlOutOfMemory, CvlPanic};

pub struct Failure(pub CvlStatus, pub String);

pub type Outcome<T = ()> = Result<T, Failure>;

pub fn invalid(cause: impl Display) -> Failure {
    Failure(CvlInvalid, cause.to_string())
}

impl<E: Diagnostic> From<E> for Failure {
    fn from(error: E) -> Self {
        let status = match error.error_kind() {
            ErrorKind::Invalid => CvlInvalid,
            ErrorKind::Infeasible => CvlFailed,
            ErrorKind::OutOfMemory => CvlOutOfMemory,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

pub fn call(body: impl FnOnce() -> Outcome) -> CvlStatus {
    let panicked = |payload: Box<dyn std::any::Any + Send>| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref().copied());
        Err(Failure(CvlPanic, format!("a bug in Cavelight: {}", text.unwrap_or("it panicked"))))
    };
    let Err(Failure(status, text)) = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(panicked)
    else {
        return CvlOk;
    };
    // The message is dropped if the thread is ending, and its storage has been destroyed.
    let _ = MESSAGE.try_with(|message| {
        message.replace(CString::new(text.replace('\0', "\\0")).unwrap_or_default())
    });
    status
}

/// Why the last call that failed on this thread did, or "". It is valid until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_last_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0". It is valid for ever.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[test]
fn a_panic_becomes_a_status_and_a_message() {
    assert_eq!(call(|| panic!("index {} is\0wrong", 7)), CvlPanic);
    assert_eq!(MESSAGE.take().to_str(), Ok("a bug in Cavelight: index 7 is\\0wrong"));
    assert_eq!(call(|| Ok(())), CvlOk);
}
