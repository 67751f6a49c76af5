#pragma once

// What the modules above `replay` may use of it, beside its public headers.

#include "replay/recording_format.hpp" // cli: parsing a recording in memory; app: telling whether one was finished
#include "replay/reload_log.hpp"       // app: the versions of reloaded files that each tick sees
#include "replay/verifier.hpp"         // app: --verify
