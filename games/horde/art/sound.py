"""The two tunes, and the noise of the fight."""

from synth import (bass, bell, drum, echoed, filtered, harp, looped, mix, noise, part, reed, save_music, save_sound,
                   shaped, tone)

# A chord's root, that root an octave up, and its three notes.
CHORDS = {
    "Dm": ("D2", "D3", "D4", "F4", "A4"), "Bb": ("Bb1", "Bb2", "D4", "F4", "Bb4"), "C": ("C2", "C3", "C4", "E4", "G4"),
    "Gm": ("G1", "G2", "D4", "G4", "Bb4"), "A": ("A1", "A2", "C#4", "E4", "A4"), "F": ("F2", "F3", "C4", "F4", "A4"),
}

THEME = """
    D5 - . D5 F5 - A5 - | G#5 A5 F5 D5 E5 - F5 - | D5 - . D5 F5 - Bb5 - | A5 - G5 - E5 - C#5 - |
    D5 - . D5 F5 - A5 - | C6 - A5 F5 G5 - A5 - | Bb5 - G5 D5 G5 A5 Bb5 G5 | A5 - - - E5 - C#5 - |
"""
CHARGE = """
    F5 - - D5 Bb4 - D5 F5 | G5 - - E5 C5 - E5 G5 | A5 - - F5 C6 - A5 - | D6 - - - A5 - . . |
    Bb5 - A5 G5 D5 - G5 - | A5 - G5 F5 D5 - F5 - | E5 F5 G5 E5 A5 G5 F5 E5 | C#5 - E5 - A4 - . . |
"""
THEME_CHORDS = "Dm Dm Bb A Dm F Gm A".split()
CHARGE_CHORDS = "Bb C F Dm Gm Dm A A".split()


def accompany(pattern, names):
    return " ".join(pattern.format(*CHORDS[name]) for name in names)


def fight():
    step, names = 0.2, THEME_CHORDS * 2 + CHARGE_CHORDS
    voices = mix((0, 0.3, part(bell, step, THEME)),
                 (64 * step, 0.42, part(reed, step, THEME + CHARGE)),
                 (0, 0.17, part(harp, step, accompany(". {2} {4} {3} . {2} {4} {3}", names))))
    band = mix((0, 1, echoed(voices, step * 1.5)),
               (0, 0.45, part(bass, step, accompany("{0} {0} {1} {0} {0} {1} {0} {1}", names))),
               (0, 0.55, part(drum, step, "kick . snare . kick kick snare . " * len(names))),
               (0, 0.16, part(drum, step / 2, "hat . hat hat " * 4 * len(names))))
    return looped(band, len(names) * 8 * step)


def vigil():
    step = 0.36
    voices = mix((0, 0.4, part(bell, step, THEME)),
                 (0, 0.25, part(harp, step, accompany("{1} {2} {3} {4} . {3} {2} .", THEME_CHORDS))))
    low = part(bass, step, accompany("{1} - - - {0} - - -", THEME_CHORDS))
    return looped(mix((0, 1, echoed(voices, step * 1.5)), (0, 0.35, low)), len(THEME_CHORDS) * 8 * step)


def groan(seconds, start, end):
    """A rough voice through the two resonances of a closing mouth."""
    voice = tone(seconds, start, end, [1 / number for number in range(1, 24)], vibrato=0.06)
    throat = mix((0, 1, filtered(voice, 620, 340, 5)), (0, 0.5, filtered(voice, 1150, 800, 6)),
                 (0, 0.5, noise(seconds, 500, 300)))
    return shaped(throat, 0.05, 2, seconds / 3)


def make(assets):
    thump = shaped(tone(0.14, 190, 55), decay=20)
    sounds = {
        "swing": (0.3, shaped(noise(0.16, 700, 3600, 3), 0.06, 8, 0.07)),
        "hit": (0.4, mix((0, 1, thump), (0, 1.3, shaped(noise(0.09, 2400, 700), decay=35)))),
        "grunt": (0.3, groan(0.6, 96, 70)),
        "death": (0.38, mix((0, 0.6, groan(0.38, 150, 52)), (0, 1, shaped(noise(0.25, 1500, 200), decay=12)))),
        "hurt": (0.5, mix((0, 1, thump), (0, 0.8, shaped(tone(0.26, 520, 170, (1, 0, 0.33, 0, 0.2), 0.1), decay=8)))),
        "burst": (0.55, mix((0, 1, shaped(tone(0.4, 120, 34), decay=8)), (0, 1.6, shaped(noise(0.45, 1100, 90, 0.8), decay=8)))),
        "coin": (0.2, mix((0, 1, shaped(tone(0.06, 1760))), (0.05, 1, shaped(tone(0.18, 2349), decay=18)))),
        "boon": (0.38, part(harp, 0.06, "D5 F#5 A5 D6")),
        "toll": (0.5, mix(*((0, 1 / number, shaped(tone(1.6, 147 * ratio), decay=1.5 + number, release=0.3))
                            for number, ratio in enumerate((1, 2, 2.38, 3.01, 4.1, 5.4), 1)))),
        "dirge": (0.42, part(reed, 0.22, "A4 G4 F4 C#4 - D4 - - -")),
    }
    for name, (peak, sound) in sounds.items():
        save_sound(assets / "sounds" / f"{name}.wav", sound, peak)
    save_music(assets / "music" / "fight.ogg", fight(), 0.5)
    save_music(assets / "music" / "vigil.ogg", vigil(), 0.4)
