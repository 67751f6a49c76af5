#pragma once

#include "app/run_setup.hpp"

namespace reprise {

/// What paces a run and shows it: the two calls of `App`, with exceptions.
class Frontend {
public:
    virtual ~Frontend() = default;

    /// False once there is nothing more to run or show.
    virtual bool frame() = 0;
    virtual void end_run() = 0;
};

/// Starts the run with no window. A frame is one tick, and the end prints the tick and the hash.
std::unique_ptr<Frontend> start_headless(RunSetup& setup);
/// Starts it in real time, with picture, sound, the player's devices and the inspector.
std::unique_ptr<Frontend> start_windowed(RunSetup& setup);

} // namespace reprise
