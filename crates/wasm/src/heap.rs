//! The allocator: the standard one, but with memory grown in large steps.
//!
//! The standard one grows memory by as little as it can, 64 KiB at a time. V8 counts each growth as
//! a new buffer of the whole size, so once memory is past about 64 MB, every growth starts a full
//! garbage collection. Growing by a share of the size makes those rare. Pages that have not been
//! written take no physical memory.

#![expect(unsafe_code, reason = "an allocator is an unsafe trait")]

use core::arch::wasm32::memory_size;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};

const PAGE_BYTES: usize = 64 << 10;
/// The most that memory is grown beyond what is needed.
const MOST_SPARE_PAGES: usize = (128 << 20) / PAGE_BYTES;

struct GrowAhead;

#[global_allocator]
static ALLOCATOR: GrowAhead = GrowAhead;

/// The size of memory after the last allocation.
static KNOWN_PAGES: AtomicUsize = AtomicUsize::new(0);

// SAFETY: every call is passed on to the standard allocator.
unsafe impl GlobalAlloc for GrowAhead {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller upholds the contract of `GlobalAlloc::alloc`, which is `System`'s too.
        after_allocating(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller upholds the contract of `GlobalAlloc::alloc_zeroed`, which is `System`'s too.
        after_allocating(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller upholds the contract of `GlobalAlloc::realloc`, which is `System`'s too.
        after_allocating(unsafe { System.realloc(block, layout, new_size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller upholds the contract of `GlobalAlloc::dealloc`, which is `System`'s too.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn after_allocating(block: *mut u8) -> *mut u8 {
    if memory_size(0) != KNOWN_PAGES.load(Ordering::Relaxed) {
        grow_ahead();
    }
    block
}

/// Allocates half the current size of memory and frees it, so that the standard allocator has it spare.
#[cold]
fn grow_ahead() {
    let spare_pages = (memory_size(0) / 2).clamp(1, MOST_SPARE_PAGES);
    if let Ok(layout) = Layout::array::<u8>(spare_pages * PAGE_BYTES) {
        // SAFETY: the size is not 0, and the block is freed with the layout that it was made with.
        unsafe {
            let spare = std::hint::black_box(System.alloc(layout));
            if !spare.is_null() {
                System.dealloc(spare, layout);
            }
        }
    }
    KNOWN_PAGES.store(memory_size(0), Ordering::Relaxed);
}
