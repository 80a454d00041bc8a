// Sounds and channels on Web Audio. A browser stays silent until the visitor has pressed something.

const sounds = [];
const playing = new Map();
let audio;

export function has_audio() {
  if (!globalThis.AudioContext) return false;
  audio ??= new AudioContext({ latencyHint: "interactive" });
  return true;
}

export function load_sound(bytes, rateHz) {
  const samples = new Int16Array(bytes.toJs().buffer);
  const buffer = audio.createBuffer(1, samples.length, rateHz);
  const levels = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) levels[at] = samples[at] / 32768;
  const volume = audio.createGain();
  volume.connect(audio.destination);
  return sounds.push({ buffer, volume }) - 1;
}

export function set_sound_volume(sound, level) {
  sounds[sound].volume.gain.value = level;
}

export function play_sound(channel, sound, loop) {
  stop_channel(channel);
  // It would wait, and be heard long after its cause.
  if (audio.state !== "running" && !loop) return;
  const source = new AudioBufferSourceNode(audio, { buffer: sounds[sound].buffer, loop });
  source.connect(sounds[sound].volume);
  source.start();
  playing.set(channel, source);
}

export function stop_channel(channel) {
  playing.get(channel)?.stop();
  playing.get(channel)?.disconnect();
  playing.delete(channel);
}

function wake() {
  if (audio && audio.state !== "running") audio.resume();
}

for (const gesture of ["keydown", "pointerup", "touchend"]) addEventListener(gesture, wake, true);
document.addEventListener("visibilitychange", () => (document.hidden ? audio?.suspend() : wake()));
addEventListener("crash", () => [...playing.keys()].forEach(stop_channel));
