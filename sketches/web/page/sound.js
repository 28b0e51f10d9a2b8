// Plays the sounds of browser/sound.py. A browser is silent until the visitor first clicks or types.

const sounds = new Map(); // By path.
let speaker;

function startSound(path, loops) {
  const sound = sounds.get(path);
  if (loops ? [...sound.voices].some((voice) => voice.loop) : !navigator.userActivation?.hasBeenActive && speaker.state !== "running") return;
  if (sound.voices.size >= 32) return;
  const voice = new AudioBufferSourceNode(speaker, { loop: loops });
  sound.voices.add(voice);
  voice.onended = () => sound.voices.delete(voice);
  sound.buffer.then((buffer) => {
    voice.buffer = buffer;
    voice.start();
    if (sound.voices.has(voice)) voice.connect(sound.gain);
  });
}

const soundRequests = {
  loadSound(path, bytes) {
    if (!speaker) {
      speaker = new AudioContext();
      for (const type of ["pointerup", "pointerdown", "keydown"]) addEventListener(type, () => speaker.resume(), true);
    }
    if (sounds.has(path)) soundRequests.stop(path);
    const buffer = speaker.decodeAudioData(bytes.buffer).catch(() => {
      notice(`This browser cannot play ${path.split("/").at(-1)}.`);
      return null;
    });
    sounds.set(path, { buffer, gain: new GainNode(speaker), voices: new Set() });
    sounds.get(path).gain.connect(speaker.destination);
  },
  play: (path) => startSound(path, false),
  loop: (path) => startSound(path, true),
  stop(path) {
    for (const voice of sounds.get(path).voices) voice.disconnect();
    sounds.get(path).voices.clear();
  },
  volume: (path, volume) => (sounds.get(path).gain.gain.value = volume),
};

const silence = () => [...sounds.keys()].forEach(soundRequests.stop);
