#pragma once

#include "app/run.hpp"

#include <reprise/render/presenter.hpp>

// The two ways to play a run from its start to its end.
namespace reprise {

/// As fast as it can, and then prints the tick and the hash.
void play_headless(Run& run);
/// In real time, with picture, sound and the player's devices.
void play_in_window(Run& run);

ScreenOptions screen_options_of(const Game& game);
/// Writes the present frame, if `--screenshot` asks for it.
void write_screenshot(const Run& run, Presenter& presenter);

} // namespace reprise
