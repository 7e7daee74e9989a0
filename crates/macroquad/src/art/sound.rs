//! Synthesises the game's sounds as WAV files. Each is a few notes, which slide in pitch and die away.

use std::f32::consts::TAU;

use cavelight_game::Event;

use crate::random::Random;

pub const SAMPLE_RATE: u32 = 22_050;
const VOLUME: f32 = 0.3;
/// Seconds for a note to reach its full volume.
const ATTACK: f32 = 0.008;
/// The gains of a note's octave overtone and of its noise, relative to its fundamental.
const OVERTONE_GAIN: f32 = 0.25;
const NOISE_GAIN: f32 = 3.0;

#[derive(Clone, Copy)]
struct Note {
    /// In seconds.
    start: f32,
    length: f32,
    /// Its pitch at each end, in hertz.
    from: f32,
    to: f32,
    /// The share of it that is noise.
    noise: f32,
    gain: f32,
}

/// A pure note of `length` seconds, which slides between two pitches.
fn tone(length: f32, [from, to]: [f32; 2]) -> Note {
    Note { start: 0.0, length, from, to, noise: 0.0, gain: 1.0 }
}

/// The same, half of it noise.
fn thud(length: f32, pitches: [f32; 2]) -> Note {
    Note { noise: 0.5, ..tone(length, pitches) }
}

/// The same, all noise.
fn hiss(length: f32, pitches: [f32; 2]) -> Note {
    Note { noise: 1.0, ..tone(length, pitches) }
}

impl Note {
    fn after(self, start: f32) -> Self {
        Self { start, ..self }
    }

    fn softly(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    /// This note at each of the `pitches` in turn, `gap` seconds apart.
    fn tune(self, gap: f32, pitches: &[f32]) -> Vec<Self> {
        let note = |(index, &pitch): (usize, &f32)| Self {
            from: pitch,
            to: pitch,
            ..self.after(gap * index as f32)
        };
        pitches.iter().enumerate().map(note).collect()
    }
}

fn notes(event: Event) -> Vec<Note> {
    let bell = |length| tone(length, [0.0; 2]);
    let knock = |length| thud(length, [0.0; 2]);
    match event {
        Event::Arrived => vec![thud(2.2, [70.0, 110.0]), tone(1.4, [220.0; 2]).after(0.9)],
        Event::Descended => knock(0.25).tune(0.17, &[330.0, 294.0, 247.0, 220.0, 165.0]),
        Event::Gem => bell(0.35).tune(0.06, &[1319.0, 1760.0, 2637.0]),
        Event::Gold => bell(0.12).tune(0.04, &[2794.0, 3520.0, 2349.0, 3136.0, 2637.0]),
        Event::Key => bell(0.25).tune(0.09, &[1568.0, 1175.0, 2093.0]),
        Event::Crown => bell(1.2).tune(0.07, &[523.0, 784.0, 1047.0, 1319.0, 1568.0]),
        Event::Opened => bell(0.7).tune(0.14, &[392.0, 523.0, 659.0, 784.0]),
        Event::Unlocked => vec![thud(0.06, [1400.0, 900.0]), thud(0.6, [160.0, 260.0]).after(0.1)],
        Event::Locked => knock(0.07).tune(0.09, &[420.0, 380.0, 420.0]),
        Event::Lantern => vec![thud(0.05, [1800.0, 900.0]), thud(0.07, [700.0, 500.0]).after(0.05)],
        Event::Lingered => vec![tone(0.8, [587.0, 622.0]).softly(0.5)],
        Event::Tiptoe => vec![hiss(0.05, [400.0, 200.0]).softly(0.15)],
        Event::Step => vec![thud(0.07, [220.0, 110.0]).softly(0.4)],
        Event::Patrol => vec![thud(0.1, [120.0, 70.0]).softly(0.45)],
        Event::Splash => {
            vec![hiss(0.22, [900.0, 2600.0]).softly(0.5), tone(0.08, [400.0, 900.0]).softly(0.3)]
        }
        Event::Crunch => hiss(0.04, [0.0; 2]).tune(0.035, &[2600.0, 1500.0, 3200.0, 1100.0]),
        Event::Thrown => vec![hiss(0.22, [500.0, 1500.0])],
        Event::NoSpores | Event::NoRoom | Event::TooNear => bell(0.1).tune(0.11, &[196.0, 147.0]),
        Event::Sprouted => vec![tone(0.14, [200.0, 620.0]), tone(0.14, [300.0, 900.0]).after(0.08)],
        Event::Burnt | Event::Scorched => vec![hiss(0.5, [2400.0, 500.0])],
        Event::Doused => vec![hiss(0.7, [3400.0, 1800.0]).softly(0.5)],
        Event::Kindled | Event::Flared => vec![hiss(0.6, [150.0, 700.0]).softly(0.7)],
        Event::Dug => vec![tone(0.15, [2200.0, 2100.0]), thud(0.4, [300.0, 70.0])],
        Event::Rolled => knock(0.16).tune(0.13, &[110.0, 98.0, 110.0, 98.0, 92.0]),
        Event::Suspected => vec![tone(0.3, [330.0, 494.0])],
        Event::Spotted => bell(0.3).tune(0.05, &[880.0, 932.0, 1245.0]),
        Event::Escaped => vec![tone(0.45, [440.0, 294.0]).softly(0.6)],
        Event::Dazed => bell(0.15).tune(0.08, &[1760.0, 1480.0, 1760.0, 1480.0]),
        Event::Caught | Event::Consumed | Event::Roasted => {
            vec![thud(0.7, [300.0, 60.0]), hiss(0.2, [1500.0, 200.0])]
        }
        Event::Stirred => vec![thud(1.0, [60.0, 85.0])],
        Event::Woke => vec![thud(1.8, [130.0, 45.0]), hiss(1.3, [900.0, 200.0]).after(0.05)],
        Event::Quake => vec![hiss(2.0, [140.0, 40.0]).softly(2.0)],
        Event::Inhaled => vec![hiss(1.3, [200.0, 2400.0]), tone(1.3, [110.0, 330.0]).softly(0.5)],
        Event::Breathed => vec![hiss(1.1, [1600.0, 250.0]).softly(1.6)],
        Event::Won => bell(0.9).tune(0.15, &[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0, 1319.0]),
        Event::Lost => bell(1.0).tune(0.3, &[330.0, 311.0, 262.0, 196.0]),
    }
}

/// The sound of `event`, as a WAV file of 16-bit mono.
#[cfg(any(test, not(target_os = "linux")))]
pub fn wave(event: Event) -> Vec<u8> {
    wav_file(&samples(event))
}

/// The same as bare samples.
pub fn samples(event: Event) -> Vec<i16> {
    let mut samples = Vec::new();
    let mut random = Random::new(0);
    for note in notes(event) {
        mix_in(&mut samples, &note, &mut random);
    }
    // `tanh` clips loud chords softly.
    samples.iter().map(|sample| ((sample * VOLUME).tanh() * f32::from(i16::MAX)) as i16).collect()
}

fn mix_in(samples: &mut Vec<f32>, note: &Note, random: &mut Random) {
    let rate = SAMPLE_RATE as f32;
    let first = (note.start * rate) as usize;
    let count = (note.length * rate) as usize;
    samples.resize(samples.len().max(first + count), 0.0);
    let mut phase = 0.0_f32;
    let mut noise = 0.0;
    for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
        let progress = index as f32 / count as f32;
        let phase_step = TAU * (note.from + (note.to - note.from) * progress) / rate;
        phase += phase_step;
        // White noise, through a low-pass filter at the note's pitch.
        noise += (NOISE_GAIN * random.signed_unit() as f32 - noise) * phase_step.min(1.0);
        let tone = phase.sin() + OVERTONE_GAIN * (2.0 * phase).sin();
        let attack = (progress * note.length / ATTACK).min(1.0);
        let decay = (1.0 - progress).powi(3);
        *sample += (tone + (noise - tone) * note.noise) * note.gain * attack * decay;
    }
}

#[cfg(any(test, not(target_os = "linux")))]
fn wav_file(samples: &[i16]) -> Vec<u8> {
    const HEADER_BYTES_AFTER_SIZE: u32 = 36;
    const FORMAT_BYTES: u32 = 16;
    const PCM: u16 = 1;
    const CHANNELS: u16 = 1;
    const SAMPLE_BYTES: u16 = 2;
    let data_bytes = u32::from(SAMPLE_BYTES) * samples.len() as u32;
    let mut file = Vec::new();
    file.extend(b"RIFF");
    file.extend((HEADER_BYTES_AFTER_SIZE + data_bytes).to_le_bytes());
    file.extend(b"WAVEfmt ");
    file.extend(FORMAT_BYTES.to_le_bytes());
    file.extend(PCM.to_le_bytes());
    file.extend(CHANNELS.to_le_bytes());
    file.extend(SAMPLE_RATE.to_le_bytes());
    file.extend((SAMPLE_RATE * u32::from(SAMPLE_BYTES)).to_le_bytes());
    file.extend(SAMPLE_BYTES.to_le_bytes());
    file.extend((8 * SAMPLE_BYTES).to_le_bytes());
    file.extend(b"data");
    file.extend(data_bytes.to_le_bytes());
    file.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    file
}
