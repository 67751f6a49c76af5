#pragma once

#include <reprise/core/function_ref.hpp>

#include <cstdint>

namespace reprise {

/// Calls `frame` until it gives false, and returns what `finish` then gives.
///
/// In a browser the page makes these calls, once for each frame of the display, or as fast as it can if `headless`.
/// There this never returns, and its callers' variables live on.
int run_main_loop(bool headless, FunctionRef<bool()> frame, FunctionRef<int()> finish);

// A game may call `App::frame` itself. A page then learns by these when its run begins and ends; they do nothing on a
// desktop.
void note_app_opened();
void note_app_closed(int status);
/// Comes before each frame that draws. Throws an `Error` if they follow one another in a loop that would hang a page.
void note_frame();

/// Whether a game's time may pass in this frame. On the desktop it always does.
enum class Activity : std::uint8_t {
    running,
    hiding, ///< the tab has just been hidden, and this may be its last frame ever
    hidden,
    context_lost, ///< it can be seen, but has lost its graphics context
};

/// Call it once as each frame begins, and only while there is a `Window`.
Activity current_activity();

} // namespace reprise
