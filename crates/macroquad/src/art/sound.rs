//! The game's sounds. Each is a few notes, which slide in pitch and die away.

use std::f32::consts::TAU;

use crate::dice::Dice;
use crate::game::rules::Event;

const RATE: u32 = 22_050;

/// Its start and length in seconds, its pitch at each end in hertz, and how much of it is noise.
type Note = (f32, f32, [f32; 2], f32);

fn notes(event: Event) -> Vec<Note> {
    let tune = |pitches: &[f32], gap: f32, length: f32| {
        (0..)
            .zip(pitches)
            .map(|(index, &pitch): (u8, _)| (gap * f32::from(index), length, [pitch; 2], 0.0))
            .collect()
    };
    match event {
        Event::Arrived => vec![(0.0, 2.2, [70.0, 110.0], 0.35), (0.9, 1.4, [220.0, 220.0], 0.0)],
        Event::Gem => tune(&[1319.0, 1760.0, 2637.0], 0.06, 0.35),
        Event::Opened => tune(&[392.0, 523.0, 659.0, 784.0], 0.14, 0.7),
        Event::Lantern => {
            vec![(0.0, 0.05, [1800.0, 900.0], 0.6), (0.05, 0.07, [700.0, 500.0], 0.3)]
        }
        Event::Thrown => vec![(0.0, 0.22, [500.0, 1500.0], 0.9)],
        Event::Sprouted => {
            vec![(0.0, 0.14, [200.0, 620.0], 0.0), (0.08, 0.14, [300.0, 900.0], 0.0)]
        }
        Event::Burnt => vec![(0.0, 0.5, [2400.0, 500.0], 1.0)],
        Event::Suspected => vec![(0.0, 0.3, [330.0, 494.0], 0.0)],
        Event::Spotted => tune(&[880.0, 932.0, 1245.0], 0.05, 0.3),
        Event::Caught => vec![(0.0, 0.7, [300.0, 60.0], 0.3), (0.0, 0.2, [1500.0, 200.0], 1.0)],
        Event::Woke | Event::Roared => {
            vec![(0.0, 1.8, [130.0, 45.0], 0.5), (0.05, 1.3, [900.0, 200.0], 1.0)]
        }
        Event::Won => tune(&[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0, 1319.0], 0.15, 0.9),
        Event::Lost => tune(&[330.0, 311.0, 262.0, 196.0], 0.3, 1.0),
    }
}

/// The sound of `event`, as a WAV file of 16-bit mono.
pub fn wave(event: Event) -> Vec<u8> {
    const VOLUME: f32 = 0.3;
    const ATTACK: f32 = 0.008;
    let (mut samples, mut dice, rate) = (Vec::new(), Dice::new(0), RATE as f32);
    for (start, length, [from, to], noisiness) in notes(event) {
        let (first, count) = ((start * rate) as usize, (length * rate) as usize);
        samples.resize(samples.len().max(first + count), 0.0);
        let (mut phase, mut noise) = (0.0_f32, 0.0);
        for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
            let share = index as f32 / count as f32;
            let step = TAU * (from + (to - from) * share) / rate;
            // The noise is dulled above the note's pitch.
            (phase, noise) =
                (phase + step, noise + (3.0 * dice.swing() as f32 - noise) * step.min(1.0));
            let tone = phase.sin() + 0.25 * (2.0 * phase).sin();
            *sample += (tone + (noise - tone) * noisiness)
                * (share * length / ATTACK).min(1.0)
                * (1.0 - share).powi(3);
        }
    }
    let size = 2 * samples.len() as u32;
    let format = [16, 1 | 1 << 16, RATE, 2 * RATE, 2 | 16 << 16].map(u32::to_le_bytes);
    let head: [&[u8]; 6] = [
        b"RIFF",
        &(36 + size).to_le_bytes(),
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &size.to_le_bytes(),
    ];
    let data = samples
        .iter()
        .flat_map(|sample| (((sample * VOLUME).tanh() * f32::from(i16::MAX)) as i16).to_le_bytes());
    head.concat().into_iter().chain(data).collect()
}
