#pragma once

#include <reprise/core/asset.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace reprise {
class Assets;
}

// Writing and checking markup. docs/text.md has its tags, and styled_text.hpp reads it for layout.
namespace reprise::detail {

/// Appends text that is never read as markup, nor as part of a tag around it, and whose direction does not affect its
/// surroundings. Its own embeddings, overrides and isolates are dropped.
void append_text_value(std::string& markup, std::string_view value);

/// Appends the tag that shows an image.
void append_picture(std::string& markup, Image image);

/// Appends the characters of `markup` to `text`, with no tags, pictures or isolates. It looks up no asset.
void strip_markup(std::string_view markup, std::string& text);
std::string strip_markup(std::string_view markup);

/// A message for each tag that is unknown, has a wrong value, names no asset, or lacks its other half; at most ten.
/// Brackets that do not look like a tag, as in "Press [E]", are fine.
std::vector<std::string> markup_errors(const Assets& assets, std::string_view markup);

} // namespace reprise::detail
