#pragma once
// All other modules measure text with the public `measure_text`.

#include "text/button_pictures.hpp" // app: their handles; sim: their pixels, for the assets
#include "text/catalog_index.hpp"   // sim, app, cli: the languages that the assets have, and their catalogs
#include "text/font_chain.hpp"      // cli: which characters the fonts have; ui: their default size
#include "text/layout.hpp"          // render: where each glyph goes; ui: carets and selections; inspector: bounds
#include "text/markup.hpp"          // cli: checking translations
#include "text/plain_font.hpp"      // cli: `pack --target`
