#pragma once

#include <reprise/core/function_ref.hpp>

namespace reprise {

/// Calls `frame` until it gives false, and returns what `finish` then gives.
///
/// In a browser the page makes these calls, once for each frame of the display, or as fast as it can if `headless`.
/// There this never returns, and its callers' variables live on.
int run_main_loop(bool headless, FunctionRef<bool()> frame, FunctionRef<int()> finish);

} // namespace reprise
