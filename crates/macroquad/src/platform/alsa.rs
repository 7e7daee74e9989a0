//! Sound on Linux, through ALSA, which PipeWire and PulseAudio also serve. Its library is loaded when
//! the first sound is played, so building needs no package. Without it or a device, the game is silent.

#![expect(unsafe_code, reason = "the crates that wrap ALSA all need its development package")]

use std::collections::VecDeque;
use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, Sender};

use cavelight_game::Event;
use libloading::Library;

use crate::art::sound;

// From ALSA's pcm.h.
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;
type Pcm = *mut c_void;
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type SetParams = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type Write = unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int;

const LATENCY_MICROSECONDS: c_uint = 60_000;
/// How many samples are written at a time.
const CHUNK: usize = 256;
/// ALSA starts to play once its buffer is full, so each sound ends in more silence than that holds.
const TRAILING_SILENCE: usize = sound::SAMPLE_RATE as usize / 4;

/// Plays the sound of `event`.
pub fn play(event: Event) {
    static MIXER: LazyLock<Sender<Event>> = LazyLock::new(|| {
        let (sender, events) = mpsc::channel();
        std::thread::spawn(move || mix(&events));
        sender
    });
    // The mixer has gone if there is no device.
    let _ = MIXER.send(event);
}

/// Adds each event's sound to what is still to be played, and plays that. Ends if the device fails.
fn mix(events: &Receiver<Event>) -> Option<()> {
    let device = Device::open()?;
    let mut ahead = VecDeque::new();
    loop {
        let awaited = if ahead.is_empty() { Some(events.recv().ok()?) } else { None };
        for samples in awaited.into_iter().chain(events.try_iter()).map(sound::samples) {
            ahead.resize(ahead.len().max(samples.len() + TRAILING_SILENCE), 0_i16);
            for (sum, sample) in ahead.iter_mut().zip(samples) {
                *sum = sum.saturating_add(sample);
            }
        }
        let chunk: Vec<_> = ahead.drain(..ahead.len().min(CHUNK)).collect();
        device.write(&chunk)?;
    }
}

/// ALSA's default device, open for mono samples.
struct Device {
    pcm: Pcm,
    write: Write,
    recover: Recover,
}

impl Device {
    fn open() -> Option<Self> {
        // SAFETY: loading ALSA runs nothing that harms the program. It is never unloaded.
        let alsa = Box::leak(Box::new(unsafe { Library::new("libasound.so.2") }.ok()?));
        let mut pcm = std::ptr::null_mut();
        // SAFETY: each type is its function's in pcm.h, and `pcm` is used only once it has been opened.
        unsafe {
            let open = alsa.get::<Open>(b"snd_pcm_open").ok()?;
            let set_params = alsa.get::<SetParams>(b"snd_pcm_set_params").ok()?;
            let write = *alsa.get::<Write>(b"snd_pcm_writei").ok()?;
            let recover = *alsa.get::<Recover>(b"snd_pcm_recover").ok()?;
            if open(&raw mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) < 0 {
                return None;
            }
            let (channels, may_resample) = (1, 1);
            let status = set_params(
                pcm,
                FORMAT_S16,
                ACCESS_RW_INTERLEAVED,
                channels,
                sound::SAMPLE_RATE,
                may_resample,
                LATENCY_MICROSECONDS,
            );
            (status >= 0).then_some(Self { pcm, write, recover })
        }
    }

    /// Waits for room, and plays the samples. After a silence the device has run dry, and is restarted.
    fn write(&self, mut samples: &[i16]) -> Option<()> {
        const QUIETLY: c_int = 1;
        while !samples.is_empty() {
            // SAFETY: the device is open, and reads only this many samples.
            let written =
                unsafe { (self.write)(self.pcm, samples.as_ptr(), samples.len() as c_ulong) };
            match usize::try_from(written) {
                Ok(count) => samples = &samples[count..],
                // SAFETY: the device is open.
                Err(_) if unsafe { (self.recover)(self.pcm, written as c_int, QUIETLY) } < 0 => {
                    return None;
                }
                Err(_) => {}
            }
        }
        Some(())
    }
}
