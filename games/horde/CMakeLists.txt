reprise_bundled_game(horde)
