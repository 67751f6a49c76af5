#pragma once

// What the modules above `audio` may use of it, beside its public headers.

#include "audio/remote_mixer.hpp" // platform, app: sound in a browser
#include "audio/transcode.hpp"    // cli: `pack --target` and `formats`
