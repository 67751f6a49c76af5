#pragma once

#include <reprise/components/text.hpp>
#include <reprise/core/math.hpp>

#include <string_view>

namespace reprise {

class Assets;

/// The width of the longest line of UTF-8 `text` and the height of all its lines, in whole pixels, as `Canvas::text`
/// draws them. Empty text is one line high. The result is the same in every run, so the simulation may use it.
Vec2 measure_text(const Assets& assets, std::string_view text, const TextStyle& style = {});

} // namespace reprise
