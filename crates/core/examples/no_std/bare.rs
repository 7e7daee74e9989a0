//! Generates and prints a cave without `std`, on a static 256 KiB heap: `cargo run --release` in this
//! folder. So that it can be run on a Unix desktop, it takes its entry point and output from the C
//! library.

#![no_std]
#![no_main]

use core::alloc::{GlobalAlloc, Layout};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cavelight_core::{Cave, CaveOptions};

const SIZE: usize = 256 << 10;
static mut MEMORY: [u8; SIZE] = [0; SIZE];

/// Hands out `MEMORY` from the front, and never takes any back.
struct Bump(AtomicUsize);

#[global_allocator]
static HEAP: Bump = Bump(AtomicUsize::new(0));

// SAFETY: each call gets bytes of `MEMORY` that no other does, with room to align them.
unsafe impl GlobalAlloc for Bump {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let claim = |used: usize| {
            used.checked_add(layout.size() + layout.align()).filter(|&end| end <= SIZE)
        };
        let Ok(used) = self.0.try_update(Relaxed, Relaxed, claim) else {
            return core::ptr::null_mut();
        };
        let start = (&raw mut MEMORY).cast::<u8>().wrapping_add(used);
        start.wrapping_add(start.align_offset(layout.align()))
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[link(name = "c")]
unsafe extern "C" {
    safe fn putchar(byte: i32) -> i32;
    safe fn abort() -> !;
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    abort()
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    let Ok(cave) = Cave::generate(42, &CaveOptions::playable().size(64, 20)) else { return 1 };
    for cell in cave.walls().cells() {
        putchar(if cave.walls().get(cell) == Some(true) { b'#' } else { b'.' }.into());
        if cell.x as u32 + 1 == cave.walls().width() {
            putchar(b'\n'.into());
        }
    }
    0
}
