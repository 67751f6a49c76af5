#include "text/button_pictures.hpp"

#include "core/internal.hpp"
#include "text/button_art.hpp"
#include "text/face.hpp"

#include <algorithm>
#include <string>

namespace reprise::detail {
namespace {

// An id is this tag, a byte for the shape, and the label from the lowest byte up.
constexpr std::uint64_t button_tag = 0xB7;
constexpr std::size_t button_label_bytes = 6;

struct ButtonDrawing {
    std::string_view strip{};
    int index = 0;
    Color mark{}; ///< of its label, or of its `*` pixels
};

constexpr Color button_ink = Color::rgb(0x1b1829), button_white = Color::rgb(0xf4f0e6);
constexpr Color button_green = Color::rgb(0x7ee06a), button_red = Color::rgb(0xff6b62),
                button_blue = Color::rgb(0x6fb8ff), button_yellow = Color::rgb(0xffd659);

/// In the order of `ButtonShape`.
constexpr ButtonDrawing button_drawings[] = {
    {"\n.\n"},
    {button_art::bodies, 0, button_ink},
    {button_art::bodies, 1, button_white},
    {button_art::bodies, 1, button_green},
    {button_art::bodies, 1, button_red},
    {button_art::bodies, 1, button_blue},
    {button_art::bodies, 1, button_yellow},
    {button_art::bodies, 2, button_white},
    {button_art::bodies, 3, button_white},
    {button_art::bodies, 4, button_white},
    {button_art::symbols, 0, button_blue},
    {button_art::symbols, 1, button_red},
    {button_art::symbols, 2, Color::rgb(0xf5a0dc)},
    {button_art::symbols, 3, Color::rgb(0x62e0b8)},
    {button_art::symbols, 4, button_white},
    {button_art::symbols, 5, button_white},
    {button_art::symbols, 6, button_white},
    {button_art::direction_pads, 0, button_yellow},
    {button_art::direction_pads, 1, button_yellow},
    {button_art::direction_pads, 2, button_yellow},
    {button_art::direction_pads, 3, button_yellow},
    {button_art::pointers, 0, button_red},
    {button_art::pointers, 1, button_red},
    {button_art::pointers, 2, button_red},
    {button_art::pointers, 3, button_red},
    {button_art::pointers, 4, button_red},
    {button_art::pointers, 5, button_yellow},
};
static_assert(std::size(button_drawings) == static_cast<std::size_t>(ButtonShape::tap) + 1);

bool takes_label(ButtonShape shape) { return shape >= ButtonShape::key && shape <= ButtonShape::stick; }

std::string_view fitting_part(std::string_view label) {
    std::size_t size = 0;
    for (std::string_view rest = label; !rest.empty();) {
        const std::optional<char32_t> character = utf8::take_code_point(rest);
        const std::size_t end = label.size() - rest.size();
        if (!character || pixel_face().glyph_of(*character) == 0 || end > button_label_bytes) break;
        size = end;
    }
    return label.substr(0, size);
}

Color button_color(char letter, Color mark) {
    switch (letter) {
    case '#': return button_ink;
    case 'w': return button_white;
    case 'o': return Color::rgb(0xa29ebc);
    case '-': return Color::rgb(0x2b2842);
    case '*': return mark;
    default: return {.a = 0};
    }
}

/// Cuts a drawing out of its strip, and widens it to `least_width` if it is narrower.
Pixels button_body(const ButtonDrawing& drawing, int least_width) {
    Pixels pixels;
    for (std::string_view rows = drawing.strip.substr(1); !rows.empty(); rows.remove_prefix(rows.find('\n') + 1)) {
        std::string_view row = rows;
        for (int skipped = 0; skipped < drawing.index; ++skipped) row.remove_prefix(row.find(' ') + 1);
        std::string letters{row.substr(0, row.find_first_of(" \n"))};
        pixels.width = std::max(static_cast<int>(letters.size()), least_width);
        letters.insert(letters.size() / 2, pixels.width - letters.size(), letters[letters.size() / 2]);
        for (const char letter : letters) pixels.colors.push_back(button_color(letter, drawing.mark));
        ++pixels.height;
    }
    return pixels;
}

Pixels labelled_button(ButtonShape shape, std::string_view label) {
    const Face& face = pixel_face();
    std::vector<std::pair<int, Pixels>> glyphs;
    int pen = 0;
    while (!label.empty()) {
        const Glyph glyph = face.glyph_of(*utf8::take_code_point(label));
        glyphs.emplace_back(pen, face.rasterize(glyph, face.default_size()).pixels);
        pen += static_cast<int>(face.advance(glyph) * face.default_size());
    }

    const ButtonDrawing& drawing = button_drawings[static_cast<std::size_t>(shape)];
    const int text_width = pen - 1, margin = shape == ButtonShape::stick ? 4 : 3;
    Pixels pixels = button_body(drawing, glyphs.empty() ? 0 : text_width + 2 * margin);
    // A glyph is eleven rows high, which is all but the top and the bottom row.
    const int left = (pixels.width - text_width) / 2;
    for (const auto& [start, glyph] : glyphs) {
        for (int y = 0; y < glyph.height; ++y) {
            for (int x = 0; x < glyph.width; ++x) {
                if (glyph.at(x, y).a > 0) pixels.at(left + start + x, y + 1) = drawing.mark;
            }
        }
    }
    return pixels;
}

} // namespace

bool fits_button(std::string_view label) { return fitting_part(label) == label; }

Image button_picture(ButtonShape shape, std::string_view label) {
    std::uint64_t id = button_tag << 56 | static_cast<std::uint64_t>(shape) << 48;
    label = takes_label(shape) ? fitting_part(label) : std::string_view{};
    for (std::size_t i = 0; i < label.size(); ++i) id |= std::uint64_t{static_cast<unsigned char>(label[i])} << 8 * i;
    return {AssetId{id}};
}

std::optional<Pixels> draw_button_picture(AssetId id) {
    const auto bits = static_cast<std::uint64_t>(id);
    const auto shape = static_cast<ButtonShape>(bits >> 48 & 0xFF);
    std::string label;
    for (std::size_t i = 0; i < button_label_bytes; ++i) {
        if (const auto byte = static_cast<char>(bits >> 8 * i & 0xFF); byte != 0) label += byte;
    }
    // The id of a file that has gone must stay an error.
    if (shape > ButtonShape::tap || button_picture(shape, label).id != id) return std::nullopt;
    return labelled_button(shape, label);
}

} // namespace reprise::detail
