"""A waltz and a lullaby, the weather, and the sounds of the house."""

import math

from synth import (RATE, bass, bell, echoed, flute, harp, looped, mix, noise, part, save_music, save_sound, shaped, tone)

# A chord's root, and three notes above it.
CHORDS = {
    "Em": ("E2", "B3", "E4", "G4"), "C": ("C2", "C4", "E4", "G4"), "G": ("G2", "B3", "D4", "G4"),
    "D": ("D2", "A3", "D4", "F#4"), "Am": ("A2", "A3", "C4", "E4"), "B": ("B1", "B3", "D#4", "F#4"),
}

WALTZ = """
    B4 - - - E5 F#5 | G5 - - - E5 - | D5 - - B4 D5 G5 | F#5 - - - . . | E5 - - - A5 B5 | G5 - - F#5 E5 - | F#5 - D#5 - B4 - | . . . . . . |
    B4 - - - E5 F#5 | G5 - - - C6 - | B5 - - A5 G5 - | A5 - - - F#5 - | E5 - C5 - A5 - | G5 - E5 - B4 - | F#5 - - - D#5 - | E5 - - - . . |
"""
LULLABY = """
    D5 - - - G5 A5 | B5 - - - G5 - | E5 - - G5 C6 - | A5 - - - . . | B5 - - - D6 B5 | C6 - - B5 A5 - | A5 - - - F#5 - | G5 - - - . . |
"""


def tune(voice, step, melody, chords):
    def accompany(instrument, pattern):
        return part(instrument, step, " ".join(pattern.format(*CHORDS[name]) for name in chords.split()))

    voices = mix((0, 0.36, part(voice, step, melody)), (0, 0.2, accompany(harp, ". {1} {2} {3} {2} {1}")))
    return looped(mix((0, 1, echoed(voices, step * 1.5)), (0, 0.26, accompany(bass, "{0} - - - - -"))),
                  len(chords.split()) * 6 * step)


def steady(sound, seconds):
    """Cross-fades the last second of a noise into its first, at constant power."""
    return looped([sample * math.sqrt(min(1, index / RATE, (len(sound) - index) / RATE)) for index, sample in enumerate(sound)],
                  seconds)


def storm():
    swell = [sample * (1.2 + math.sin(index / RATE * math.tau / 8)) for index, sample in enumerate(noise(9, 260, sharpness=0.9))]
    wind = mix((0, 1, shaped(noise(5, 420, 760, 14), 2.5, 0, 2.5)), (4, 1, shaped(noise(5, 700, 380, 14), 2.5, 0, 2.5)))
    return steady(mix((0, 1, swell), (0, 0.5, wind), (0, 0.1, noise(9, 3800, sharpness=0.8))), 8)


def make(assets):
    click = shaped(noise(0.04, 2600, sharpness=4), decay=70, release=0.01)
    sounds = {
        "step": (0.22, mix((0, 1, shaped(tone(0.1, 150, 70), decay=34)), (0, 0.7, shaped(noise(0.07, 900, 500), decay=50)))),
        "click": (0.12, shaped(tone(0.06, 880, 660), decay=50)),
        "take": (0.3, part(harp, 0.07, "G4 B4 E5")),
        "match": (0.3, mix((0, 1, shaped(noise(0.12, 3400, 4400), 0.02, 12)), (0.1, 1.4, shaped(noise(0.6, 1200, 300), 0.05, 6, 0.2)))),
        "lock": (0.4, mix((0, 1, click), (0.14, 1, click), (0.16, 0.8, shaped(tone(0.2, 190, 90), decay=20)))),
        "twinkle": (0.3, part(bell, 0.09, "E6 B5 G6 E6 B6")),
        "thunder": (0.7, mix((0, 0.5, shaped(noise(0.7, 1800, 200, 0.7), decay=6, release=0.2)),
                             (0, 4, shaped(noise(2.8, 150, 45, 1.2), 0.05, 1, 1)))),
    }
    for name, (peak, sound) in sounds.items():
        save_sound(assets / "sounds" / f"{name}.wav", sound, peak)
    save_music(assets / "sounds" / "storm.ogg", storm(), 0.4)
    save_music(assets / "music" / "waltz.ogg", tune(flute, 0.34, WALTZ, "Em C G D Am Em B B Em C G D Am Em B Em"), 0.4)
    save_music(assets / "music" / "lullaby.ogg", tune(bell, 0.36, LULLABY, "G Em C D G Am D G"), 0.4)
