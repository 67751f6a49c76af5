"""A small synthesiser. A sound is a list of samples from -1 to 1."""

import math
import random
import struct
import subprocess
import wave
from functools import cache

RATE = 32000


def pitch(note):
    """The frequency of a note such as A4, F#3 or Bb2."""
    semitone = "C D EF G A B".index(note[0]) + note.count("#") - note[1:].count("b")
    return 440 * 2 ** ((semitone - 9) / 12 + int(note[-1]) - 4)


def times(seconds):
    return (index / RATE for index in range(int(seconds * RATE)))


def shaped(sound, attack=0.003, decay=0, release=0.02):
    """Fades a sound in and out, so that it cannot click, and lets it die away at the rate `decay`."""
    seconds = len(sound) / RATE
    return [sample * min(1, t / attack, (seconds - t) / release) * math.exp(-decay * t)
            for t, sample in zip(times(seconds), sound)]


def tone(seconds, start, end=None, harmonics=(1,), vibrato=0):
    """Glides from one frequency to another."""
    sound, phase = [], 0
    for t in times(seconds):
        frequency = start * ((end or start) / start) ** (t / seconds)
        phase += math.tau * frequency * (1 + vibrato * min(1, t * 3) * math.sin(t * 34)) / RATE
        sound.append(sum(level * math.sin(phase * number) for number, level in enumerate(harmonics, 1) if level))
    return sound


def filtered(sound, start, end=None, sharpness=1.5):
    """Keeps the band around a frequency, which glides from `start` to `end`."""
    result, low, band = [], 0, 0
    for index, sample in enumerate(sound):
        step = 2 * math.sin(math.pi * start * ((end or start) / start) ** (index / len(sound)) / RATE)
        low += step * band
        band += step * (sample - low - band / sharpness)
        result.append(band)
    return result


def noise(seconds, start, end=None, sharpness=1.5):
    source = random.Random(start)
    return filtered([source.uniform(-1, 1) for _ in times(seconds)], start, end, sharpness)


def mix(*parts):
    """Each part is (start in seconds, volume, sound)."""
    result = [0] * max(int(start * RATE) + len(sound) for start, _, sound in parts)
    for start, volume, sound in parts:
        for index, sample in enumerate(sound, int(start * RATE)):
            result[index] += sample * volume
    return result


def flute(frequency, seconds):
    return shaped(tone(seconds, frequency, harmonics=(1, 0.22, 0.14, 0.03), vibrato=0.005), 0.03, 0.7, 0.07)


def reed(frequency, seconds):
    return shaped(tone(seconds, frequency, harmonics=(0.8, 0.1, 0.3, 0.05, 0.16, 0, 0.08), vibrato=0.008), 0.01, 1.2, 0.04)


def harp(frequency, _):
    return mix((0, 1, shaped(tone(0.9, frequency), decay=5)),
               (0, 0.5, shaped(tone(0.4, frequency, harmonics=(0, 1, 0.5, 0.3)), decay=13)))


def bell(frequency, _):
    return mix((0, 1, shaped(tone(1.2, frequency), decay=4)), (0, 0.25, shaped(tone(0.4, frequency * 4.02), decay=14)))


def bass(frequency, seconds):
    return shaped(tone(seconds, frequency, harmonics=(1, 0.5, 0.25, 0.1, 0.05)), 0.006, 2, 0.04)


def drum(name, _):
    if name == "kick":
        return shaped(tone(0.16, 140, 42), decay=16)
    if name == "snare":
        return mix((0, 1, shaped(noise(0.16, 2600, 1500, 0.8), decay=24)), (0, 0.4, shaped(tone(0.08, 210, 150), decay=30)))
    return shaped(noise(0.05, 5000, sharpness=1), decay=70, release=0.01)


@cache
def played(instrument, word, seconds):
    return instrument(word if instrument is drum else pitch(word), seconds)


def part(instrument, step, score):
    """Plays a score of one word a step: a note or drum, `-` to hold it, or `.` to rest. Bar lines are for the eye."""
    words = score.replace("|", " ").split()
    notes = [(0, 0, [0] * int(len(words) * step * RATE))]
    for index, word in enumerate(words):
        if word not in ("-", "."):
            held = next(count for count, later in enumerate(words[index + 1:] + ["."], 1) if later != "-")
            notes.append((index * step, 1, played(instrument, word, held * step)))
    return mix(*notes)


def echoed(sound, delay):
    return mix((0, 1, sound), (delay, 0.28, sound), (delay * 2, 0.09, sound))


def looped(sound, seconds):
    """Lays what rings on past the end over the start, so that the loop has no seam."""
    length = round(seconds * RATE)
    return [sum(sound[index::length]) for index in range(length)]


def samples(sound, peak):
    gain = peak * 32767 / max(map(abs, sound))
    return struct.pack(f"<{len(sound)}h", *(round(sample * gain) for sample in sound))


def save_sound(path, sound, peak):
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples(sound, peak))


def save_music(path, sound, peak):
    path.parent.mkdir(parents=True, exist_ok=True)
    encoder = f"sox -R -t raw -r {RATE} -e signed -b 16 -L -c 1 - -C 2".split()
    subprocess.run([*encoder, "--comment", "", str(path)], input=samples(sound, peak), check=True)
