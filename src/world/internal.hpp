#pragma once

// What the engine's other modules may do with a world, beyond its public interface.

// For features that are written as systems and listeners.
#include "world/access.hpp"
#include "world/listener_batch.hpp"
#include "world/scratch.hpp"

// For `sim`, `save` and the inspector, which run, store and show the worlds of a game as a whole.
#include "world/snapshots.hpp"
#include "world/universe.hpp"
