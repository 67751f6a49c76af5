#pragma once

// What the modules above `audio` may use of it, beside its public headers.

#include "audio/transcode.hpp" // cli: `pack --target` and `formats`
