// Plays the game's sounds, which the app sends as WAV files.

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<string, Promise<AudioBuffer>>} */
const sounds = new Map();

// A browser lets sound start only while it is handling a press.
for (const type of ["pointerup", "touchend", "keydown"]) {
  window.addEventListener(type, () => void (context ??= new AudioContext()).resume(), true);
}

/**
 * @param {string} name
 * @param {Uint8Array} wave The WAV file, or empty if this sound has been sent before.
 */
export function play(name, wave) {
  const speaker = (context ??= new AudioContext());
  if (wave.length > 0) sounds.set(name, speaker.decodeAudioData(wave.slice().buffer));
  void sounds.get(name)?.then((buffer) => {
    const source = new AudioBufferSourceNode(speaker, { buffer });
    source.connect(speaker.destination);
    source.start();
  });
}
