#pragma once

#include "app/run.hpp"

#include <reprise/render/presenter.hpp>

// Playing a run from its start to its end.
namespace reprise {

/// In real time, with picture, sound and the player's devices.
void play_in_window(Run& run);

ScreenOptions screen_options_of(const Game& game);
/// The present frame, at the logical size.
Pixels picture_of(Presenter& presenter);
/// Writes the present frame, if `--screenshot` asks for it.
void write_screenshot(const Run& run, Presenter& presenter);

} // namespace reprise
