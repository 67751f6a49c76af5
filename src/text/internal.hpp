#pragma once
// All other modules measure text with the public `measure_text`.

#include "text/button_pictures.hpp" // app: their handles; sim: their pixels, for the assets
#include "text/layout.hpp"          // render: where each glyph goes; ui: carets and selections; inspector: bounds
#include "text/plain_font.hpp"      // cli: `pack --target`
