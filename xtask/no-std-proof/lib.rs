//! If anything under the core links `std`, checking this fails with a duplicate `panic_impl`.

#![no_std]

pub use cavelight_core::Cave;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
