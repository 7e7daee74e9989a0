//! Sound on Windows and macOS. Linux has `alsa.rs` in its place, and other systems are silent.

use cavelight_game::Event;

/// Plays the sound of `event`.
#[cfg(any(windows, target_os = "macos"))]
pub fn play(event: Event) {
    use std::cell::RefCell;
    use std::collections::HashMap;

    use quad_snd::{AudioContext, PlaySoundParams, Sound};

    thread_local! {
        static SPEAKER: RefCell<(AudioContext, HashMap<Event, Sound>)> = RefCell::new((AudioContext::new(), HashMap::new()));
    }
    SPEAKER.with_borrow_mut(|(context, sounds)| {
        sounds
            .entry(event)
            .or_insert_with(|| Sound::load(context, &crate::art::sound::wave(event)))
            .play(context, PlaySoundParams::default());
    });
}

#[cfg(not(any(windows, target_os = "macos")))]
pub fn play(_event: Event) {}
