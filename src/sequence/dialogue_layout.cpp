#include "sequence/dialogue_layout.hpp"

#include "core/internal.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/text/measure.hpp>
#include <reprise/text/typewriter.hpp>

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// In heights of a line: about 70 Latin letters, and a portrait.
constexpr float readable_width = 32;

const Theme& theme_for_dialogue(const World& world) {
    static constexpr Theme standard{};
    const Theme* declared = world.try_get<Theme>();
    return declared ? *declared : standard;
}

void check(const DialogueStyle& style) {
    if (style.graphemes_per_second >= 0 && style.lines >= 1 && style.width >= 0 && style.portrait_height >= 0) return;
    fail(
        "a DialogueStyle needs at least 1 line, and no negative speed or size; it has {} lines, {} graphemes a second, "
        "the width {} and the portrait height {}",
        style.lines, style.graphemes_per_second, style.width, style.portrait_height);
}

/// `room` is what the text takes anyway, and the most of the box's width.
Vec2 portrait_size(const World& world, const Speaker& speaker, const DialogueStyle& style, Vec2 room) {
    if (!speaker.portrait) return {};
    const Pixels& pixels = world.assets().get(speaker.portrait);
    const Vec2 source = speaker.source.empty() ? Vec2(Vec2i{pixels.width, pixels.height}) : speaker.source.size();
    float scale = (style.portrait_height > 0 ? style.portrait_height : room.y) / source.y;
    // Pixel art needs a whole scale, and is worth a somewhat taller box.
    if (style.portrait_height == 0 && scale >= 0.75f) scale = std::floor(scale + 0.25f);
    scale = std::min(scale, room.x / source.x);
    return {std::round(source.x * scale), std::round(source.y * scale)};
}

} // namespace

DialogueLayout::DialogueLayout(const World& world, const DialogueLine& line)
    : theme(theme_for_dialogue(world)), style(world.get<DialogueStyle>()) {
    check(style);
    const Vec2 room = world.screen_size() - Vec2{2 * theme.margin, 2 * theme.margin};
    const float padding = std::round(theme.panel_padding), gap = std::round(theme.gap);
    TextStyle text = theme.text;
    text.wrap_width = 0;
    const float line_height = std::max(measure_text(world, "", text).y, 1.0f);
    size.x = std::floor(std::max(std::min(room.x, style.width > 0 ? style.width : readable_width * line_height), 1.0f));
    if (line.text.empty()) return;

    // The other half of the screen is for the choices.
    const float fitting = std::floor((room.y / 2 - 2 * padding) / line_height);
    lines_per_page = static_cast<int>(std::clamp(fitting, 1.0f, static_cast<float>(style.lines)));
    const float line_step = measure_text(world, "\n", text).y - line_height;
    const float page_height = line_height + static_cast<float>(lines_per_page - 1) * line_step;
    // A line with no name has a box of the same height, so that a conversation does not jump.
    const float content_height = line_height + gap + page_height;
    portrait = portrait_size(world, line.speaker, style, {size.x / 3, content_height});
    text_width = std::max(size.x - 2 * padding - (portrait.x > 0 ? portrait.x + padding : 0), 1.0f);
    text.wrap_width = text_width;

    int number = 0, first_grapheme = 0, end_grapheme = 0;
    float top = 0, bottom = 0;
    for_each_line(world, line.text, text, [&](const TextLine& wrapped) {
        const int its_page = number / lines_per_page;
        const bool begins_page = number++ % lines_per_page == 0;
        if (its_page > std::max(line.page, 0)) {
            is_last_page = false;
            return;
        }
        if (begins_page) {
            page = its_page;
            first_grapheme = wrapped.first_grapheme;
            top = wrapped.top;
        }
        end_grapheme = wrapped.end_grapheme;
        bottom = wrapped.top + wrapped.size.y;
    });
    const float name_height = line.speaker.name.empty() ? 0 : measure_text(world, line.speaker.name, text).y + gap;
    size.y = std::ceil(std::max({content_height, portrait.y, name_height + bottom - top})) + 2 * padding;

    const float speed = line.page_typed ? 0 : style.graphemes_per_second;
    const float seconds = typing_time(world, line.text, speed, first_grapheme) + line.typing_seconds;
    shown = std::min(graphemes_typed(world, line.text, seconds, speed), end_grapheme);
    is_typed = speed == 0 || shown == end_grapheme;
}

} // namespace reprise::detail
