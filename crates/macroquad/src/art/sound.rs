//! Synthesises the game's sounds as WAV files. Each is a few notes, which slide in pitch and die away.

use std::f32::consts::TAU;

use cavelight_game::Event;

use crate::random::Random;

const SAMPLE_RATE: u32 = 22_050;
const VOLUME: f32 = 0.3;
/// Seconds for a note to reach its full volume.
const ATTACK: f32 = 0.008;
/// The gains of a note's octave overtone and of its noise, relative to its fundamental.
const OVERTONE_GAIN: f32 = 0.25;
const NOISE_GAIN: f32 = 3.0;

struct Note {
    /// In seconds.
    start: f32,
    length: f32,
    /// Its pitch at each end, in hertz.
    from: f32,
    to: f32,
    /// The share of it that is noise.
    noise: f32,
}

/// Pure notes, one after another.
struct Tune {
    /// In hertz.
    pitches: &'static [f32],
    /// In seconds: `gap` is from one note's start to the next's, and `length` is how long each lasts.
    gap: f32,
    length: f32,
}

impl Tune {
    fn notes(self) -> Vec<Note> {
        let Self { pitches, gap, length } = self;
        let note = |(index, &pitch): (usize, &f32)| Note {
            start: gap * index as f32,
            length,
            from: pitch,
            to: pitch,
            noise: 0.0,
        };
        pitches.iter().enumerate().map(note).collect()
    }
}

fn notes(event: Event) -> Vec<Note> {
    match event {
        Event::Arrived => vec![
            Note { start: 0.0, length: 2.2, from: 70.0, to: 110.0, noise: 0.35 },
            Note { start: 0.9, length: 1.4, from: 220.0, to: 220.0, noise: 0.0 },
        ],
        Event::Gem => Tune { pitches: &[1319.0, 1760.0, 2637.0], gap: 0.06, length: 0.35 }.notes(),
        Event::Opened => {
            Tune { pitches: &[392.0, 523.0, 659.0, 784.0], gap: 0.14, length: 0.7 }.notes()
        }
        Event::Lantern => vec![
            Note { start: 0.0, length: 0.05, from: 1800.0, to: 900.0, noise: 0.6 },
            Note { start: 0.05, length: 0.07, from: 700.0, to: 500.0, noise: 0.3 },
        ],
        Event::Thrown => {
            vec![Note { start: 0.0, length: 0.22, from: 500.0, to: 1500.0, noise: 0.9 }]
        }
        Event::Sprouted => vec![
            Note { start: 0.0, length: 0.14, from: 200.0, to: 620.0, noise: 0.0 },
            Note { start: 0.08, length: 0.14, from: 300.0, to: 900.0, noise: 0.0 },
        ],
        Event::Burnt => vec![Note { start: 0.0, length: 0.5, from: 2400.0, to: 500.0, noise: 1.0 }],
        Event::Suspected => {
            vec![Note { start: 0.0, length: 0.3, from: 330.0, to: 494.0, noise: 0.0 }]
        }
        Event::Spotted => Tune { pitches: &[880.0, 932.0, 1245.0], gap: 0.05, length: 0.3 }.notes(),
        Event::Caught => vec![
            Note { start: 0.0, length: 0.7, from: 300.0, to: 60.0, noise: 0.3 },
            Note { start: 0.0, length: 0.2, from: 1500.0, to: 200.0, noise: 1.0 },
        ],
        Event::Woke | Event::Roared => vec![
            Note { start: 0.0, length: 1.8, from: 130.0, to: 45.0, noise: 0.5 },
            Note { start: 0.05, length: 1.3, from: 900.0, to: 200.0, noise: 1.0 },
        ],
        Event::Won => {
            let pitches = &[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0, 1319.0];
            Tune { pitches, gap: 0.15, length: 0.9 }.notes()
        }
        Event::Lost => {
            Tune { pitches: &[330.0, 311.0, 262.0, 196.0], gap: 0.3, length: 1.0 }.notes()
        }
    }
}

/// The sound of `event`, as a WAV file of 16-bit mono.
pub fn wave(event: Event) -> Vec<u8> {
    let mut samples = Vec::new();
    let mut random = Random::new(0);
    for note in notes(event) {
        mix_in(&mut samples, &note, &mut random);
    }
    wav_file(&samples)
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
        *sample += (tone + (noise - tone) * note.noise) * attack * decay;
    }
}

fn wav_file(samples: &[f32]) -> Vec<u8> {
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
    for sample in samples {
        // `tanh` clips loud chords softly.
        let level = (sample * VOLUME).tanh() * f32::from(i16::MAX);
        file.extend((level as i16).to_le_bytes());
    }
    file
}
