"""The island's tune and its sounds."""

from synth import bass, bell, drum, echoed, flute, harp, looped, mix, noise, part, save_music, save_sound, shaped, tone

STEP = 0.25  # an eighth, in bars of six

CHORDS = {
    "G": ("G2", "G3 D4 G4 B4 G4 D4"), "C": ("C3", "G3 C4 E4 G4 E4 C4"), "D": ("D3", "A3 D4 F#4 A4 F#4 D4"),
    "Em": ("E2", "G3 B3 E4 G4 E4 B3"), "Am": ("A2", "A3 C4 E4 A4 E4 C4"), "Bm": ("B2", "F#3 B3 D4 F#4 D4 B3"),
}
VERSE = "G D Em C G C Am D  G D Em C G D C G".split()
BRIDGE = "C D Bm Em Am G C D".split()

MELODY = """
    B4 - D5 G5 - D5 | F#5 - E5 D5 - A4 | B4 - D5 E5 - G5 | E5 - - - . . |
    D5 - B4 G4 A4 B4 | C5 - E5 G5 - E5 | C5 - B4 A4 - G4 | A4 - - - . . |
    B4 - D5 G5 - D5 | F#5 - G5 A5 - F#5 | G5 - F#5 E5 - B4 | E5 - - G5 - E5 |
    D5 - B4 G4 - B4 | A4 - D5 F#5 - D5 | E5 - C5 A4 - F#4 | G4 - - - . . |
"""
ANSWER = """
    E5 . G5 C6 . G5 | F#5 . A5 D6 . A5 | B5 . A5 F#5 . D5 | G5 . . E5 . . |
    C5 . E5 A5 . E5 | D5 . G5 B5 . G5 | E5 . G5 C6 B5 G5 | A5 . . F#5 D5 . |
"""


def tune():
    chords = [CHORDS[name] for name in VERSE + BRIDGE]
    voices = mix((0, 0.5, part(flute, STEP, MELODY)),
                 (len(VERSE) * 6 * STEP, 0.5, part(bell, STEP, ANSWER)),
                 (0, 0.24, part(harp, STEP, " ".join(notes for _, notes in chords))))
    band = mix((0, 1, echoed(voices, STEP * 1.5)),
               (0, 0.36, part(bass, STEP, " ".join(f"{root} - - {root} - ." for root, _ in chords))),
               (0, 0.12, part(drum, STEP, "hat . hat hat . . " * len(chords))))
    return looped(band, len(chords) * 6 * STEP)


def fanfare():
    return mix((0, 1, part(flute, 0.14, "G4 B4 D5 G5 - D5 E5 - F#5 G5 - - - - - -")),
               (0, 0.5, part(harp, 0.14, "G3 D4 G4 B4 . . C4 E4 D4 G3 D4 G4 B4 D5 G5 .")))


def make(assets):
    thud = shaped(tone(0.14, 130, 50), decay=22)
    sounds = {
        "step": (0.22, mix((0, 1, shaped(noise(0.07, 1300, 600), 0.006, 45)), (0, 0.2, thud))),
        "stair": (0.3, mix((0, 1, shaped(tone(0.07, 620, 540, (1, 0, 0.3)), decay=60)),
                           (0.2, 0.9, shaped(tone(0.07, 740, 650, (1, 0, 0.3)), decay=60)))),
        "bump": (0.3, shaped(tone(0.1, 170, 90, (1, 0.4, 0.2)), decay=25)),
        "fall": (0.25, shaped(tone(0.42, 1250, 380, vibrato=0.03), 0.02, 1.5, 0.1)),
        "land": (0.45, mix((0, 1, thud), (0, 1, shaped(noise(0.18, 900, 300), decay=20)))),
        "chime": (0.42, part(bell, 0.06, "G5 B5 D6 G6")),
        "fanfare": (0.5, fanfare()),
    }
    for name, (peak, sound) in sounds.items():
        save_sound(assets / "sounds" / f"{name}.wav", sound, peak)
    save_music(assets / "music" / "island.ogg", tune(), 0.45)
