//! Test support: a global allocator that fails chosen allocations, and `sweep`, which repeats a call
//! with each of its allocations failing in turn.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fmt::Debug;

use crate::call::CvlStatus;

/// Which of a thread's allocations are refused.
#[derive(Clone, Copy, Debug)]
pub struct Refusal {
    /// Smaller allocations are neither counted nor refused.
    pub least_bytes: usize,
    /// How many are granted first.
    pub granted: usize,
    /// How many are then refused.
    pub refused: usize,
}

thread_local! {
    /// What is left of the refusal that is in force.
    static REFUSAL: Cell<Option<Refusal>> = const { Cell::new(None) };
    static HAS_REFUSED: Cell<bool> = const { Cell::new(false) };
}

struct Refuser;

#[global_allocator]
static ALLOCATOR: Refuser = Refuser;

// SAFETY: it is the system's allocator, except that it sometimes returns null.
unsafe impl GlobalAlloc for Refuser {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if is_refused(layout.size()) {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller upholds the contract of `GlobalAlloc::alloc`, which is `System`'s too.
        unsafe { System.alloc(layout) }
    }

    /// Shrinking never fails, as with the system's allocator.
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        if new_size > layout.size() && is_refused(new_size) {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller upholds the contract of `GlobalAlloc::realloc`, which is `System`'s too.
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller upholds the contract of `GlobalAlloc::dealloc`, which is `System`'s too.
        unsafe { System.dealloc(block, layout) }
    }
}

fn is_refused(bytes: usize) -> bool {
    let Some(mut refusal) = REFUSAL.get() else { return false };
    if bytes < refusal.least_bytes || refusal.refused == 0 {
        return false;
    }
    if refusal.granted > 0 {
        refusal.granted -= 1;
        REFUSAL.set(Some(refusal));
        return false;
    }
    refusal.refused -= 1;
    REFUSAL.set(Some(refusal));
    HAS_REFUSED.set(true);
    true
}

impl Refusal {
    /// Runs `job` with this refusal in force.
    pub fn during<T>(self, job: impl FnOnce() -> T) -> T {
        REFUSAL.set(Some(self));
        let result = job();
        REFUSAL.set(None);
        result
    }

    /// Makes a C call with this refusal in force.
    pub fn call(self, call: impl FnOnce() -> CvlStatus) -> Result<(), CvlStatus> {
        match self.during(call) {
            CvlStatus::CvlOk => Ok(()),
            failure => Err(failure),
        }
    }
}

/// A refusal that refuses nothing.
pub const NONE: Refusal = Refusal { least_bytes: 0, granted: 0, refused: 0 };

/// Calls `attempt` with `first`, and then with one more allocation granted each time, until none is
/// left to refuse. An allocation that cannot fail aborts the tests; `RUST_BACKTRACE=1` shows where.
#[track_caller]
pub fn for_each_allocation(first: Refusal, mut attempt: impl FnMut(Refusal)) {
    for granted in first.granted.. {
        HAS_REFUSED.set(false);
        attempt(Refusal { granted, ..first });
        if !HAS_REFUSED.get() {
            assert!(granted > first.granted, "the call allocated nothing");
            return;
        }
    }
}

/// Refuses in turn each allocation of `least_bytes` or more that `attempt` makes under its refusal.
/// Asserts that each attempt reports `CvlOutOfMemory`, or gives the same result as with no refusal.
#[track_caller]
pub fn sweep<T: Debug + PartialEq>(
    least_bytes: usize,
    mut attempt: impl FnMut(Refusal) -> Result<T, CvlStatus>,
) {
    let expected = attempt(NONE).expect("it works with plenty of memory");
    for_each_allocation(Refusal { least_bytes, granted: 0, refused: 1 }, |refusal| {
        match attempt(refusal) {
            Ok(result) => assert_eq!(result, expected, "{refusal:?}"),
            Err(status) => {
                assert_eq!((status, HAS_REFUSED.get()), (CvlStatus::CvlOutOfMemory, true));
            }
        }
    });
}
