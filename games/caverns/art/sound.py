"""A slow tune with a long echo, and the small noises of the caves."""

from synth import bass, bell, echoed, flute, harp, looped, mix, noise, part, save_music, save_sound, shaped, tone

# A chord's root, and four notes to ripple through.
CHORDS = {
    "Em": ("E2", "E3", "B3", "F#4", "G4"), "C": ("C2", "E3", "G3", "B3", "E4"), "Am": ("A1", "E3", "A3", "B3", "C4"),
    "D": ("D2", "D3", "A3", "E4", "F#4"), "G": ("G1", "D3", "G3", "B3", "D4"), "B": ("B1", "D#3", "F#3", "B3", "F#4"),
}
CHANGES = "Em C Am D Em C G B".split() * 2

DRIPPING = """
    B5 . . . G5 . F#5 . | E5 . . . . . B4 . | C5 . E5 . A5 . . G5 | F#5 . . . . . . . |
    B5 . . . G5 . F#5 . | E5 . . G5 B5 . . . | D6 . . B5 G5 . A5 . | F#5 . . . D#5 . . . |
"""
SONG = """
    E5 - - F#5 G5 - B4 - | E5 - - - - - D5 C5 | B4 - C5 - E5 - A4 - | D5 - - - A4 - . . |
    G4 - B4 - E5 - F#5 - | G5 - - - E5 - G5 A5 | B5 - - A5 G5 - D5 - | F#5 - - - - - . . |
"""


def tune():
    step = 0.27

    def accompany(instrument, pattern):
        return part(instrument, step, " ".join(pattern.format(*CHORDS[name]) for name in CHANGES))

    voices = mix((0, 0.3, part(bell, step, DRIPPING)), (64 * step, 0.3, part(flute, step, SONG)),
                 (0, 0.22, accompany(harp, "{1} {2} {3} {4} {2} {3} {4} {3}")))
    low = accompany(bass, "{0} - - - - - {0} -")
    return looped(mix((0, 1, echoed(voices, step * 3)), (0, 0.3, low)), len(CHANGES) * 8 * step)


def make(assets):
    thud = shaped(tone(0.1, 150, 60), decay=28)
    sounds = {
        "jump": (0.2, shaped(tone(0.13, 260, 620, (1, 0, 0.25, 0, 0.1)), decay=14)),
        "land": (0.25, mix((0, 1, thud), (0, 0.7, shaped(noise(0.07, 1100, 500), decay=45)))),
        "gem": (0.28, part(bell, 0.06, "B5 E6 B6")),
        "stomp": (0.4, mix((0, 1, thud), (0, 1.2, shaped(noise(0.1, 2600, 900, 4), decay=30)))),
        "spring": (0.34, shaped(tone(0.35, 120, 560, (1, 0.4, 0.2), vibrato=0.25), decay=7)),
        "crumble": (0.3, mix(*((0.07 * knock, 1, shaped(noise(0.1, 900 - 90 * knock, 250, 2), decay=28)) for knock in range(6)))),
        "kindle": (0.36, mix((0, 1.3, shaped(noise(0.5, 250, 1400, 1), 0.1, 4, 0.2)), (0.1, 0.3, part(harp, 0.08, "E4 B4 E5")))),
        "lost": (0.42, echoed(mix((0, 1, thud), (0, 0.7, shaped(tone(0.4, 490, 110, (1, 0, 0.3), 0.08), decay=6))), 0.2)),
        "resume": (0.25, shaped(tone(0.2, 90, 660, (1, 0.5, 0.3)), 0.03, 4, 0.06)),
        "heart": (0.45, echoed(part(bell, 0.11, "E4 G#4 B4 E5 G#5 B5 E6"), 0.33)),
    }
    for name, (peak, sound) in sounds.items():
        save_sound(assets / "sounds" / f"{name}.wav", sound, peak)
    save_music(assets / "music" / "depths.ogg", tune(), 0.42)
