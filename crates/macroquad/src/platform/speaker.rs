//! Sound on the desktop. On Linux it would need ALSA's development package, so there is none there.

pub const HAS_SOUND: bool = cfg!(any(windows, target_os = "macos"));

/// Plays sound number `id`. `wave` makes its WAV file, and is called only the first time.
#[cfg(any(windows, target_os = "macos"))]
pub fn play(id: u32, wave: impl FnOnce() -> Vec<u8>) {
    use std::cell::RefCell;
    use std::collections::HashMap;

    use quad_snd::{AudioContext, PlaySoundParams, Sound};

    thread_local! {
        static SPEAKER: RefCell<(AudioContext, HashMap<u32, Sound>)> = RefCell::new((AudioContext::new(), HashMap::new()));
    }
    SPEAKER.with_borrow_mut(|(context, sounds)| {
        sounds
            .entry(id)
            .or_insert_with(|| Sound::load(context, &wave()))
            .play(context, PlaySoundParams::default());
    });
}

#[cfg(not(any(windows, target_os = "macos")))]
pub fn play(_id: u32, _wave: impl FnOnce() -> Vec<u8>) {}
