"""A chime, a hum and two short tunes. Run `games/art/make.py ../examples/sound`."""

from synth import bass, bell, harp, looped, part, pitch, save_music, save_sound, tone


def make(assets):
    save_sound(assets / "chime.wav", bell(pitch("E5"), 0), 0.4)
    # A whole number of waves, so that it loops without a click.
    save_sound(assets / "hum.wav", tone(0.2, 220, harmonics=(1, 0.6, 0.4, 0.3, 0.2)), 0.15)
    save_music(assets / "music/day.ogg", looped(part(harp, 0.25, "C4 E4 G4 C5 G4 E4 | A3 C4 F4 A4 G4 D4"), 3), 0.25)
    save_music(assets / "music/night.ogg", looped(part(bass, 0.5, "A2 - E3 | F2 - G2"), 3), 0.25)
