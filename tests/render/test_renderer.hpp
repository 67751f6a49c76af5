#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/canvas/canvas.hpp>
#include <reprise/components/camera.hpp>
#include <reprise/platform/offscreen.hpp>

#include "canvas/frame_canvas.hpp"
#include "render/renderer.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace reprise {

inline void PrintTo(Color color, std::ostream* out) {
    *out << "Color{" << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << "}";
}

} // namespace reprise

namespace reprise::test {

inline constexpr Color black{0, 0, 0}, white{}, red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255}, yellow{255, 255, 0};
inline constexpr Color clear{0, 0, 0, 0};

/// A picture as rows of letters, each of which stands for a colour.
using Art = std::vector<std::string>;
inline constexpr std::string_view art_letters = ".WRGBY ";
inline constexpr std::array art_colors{black, white, red, green, blue, yellow, clear};

inline Pixels pixels_of(const Art& art) {
    Pixels pixels{static_cast<int>(art[0].size()), static_cast<int>(art.size())};
    for (const std::string& row : art)
        for (const char letter : row) pixels.colors.push_back(art_colors.at(art_letters.find(letter)));
    return pixels;
}

/// A colour with no letter gives '?'.
inline Art art_of(const Pixels& pixels) {
    Art art(pixels.height);
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x) {
            const std::size_t index =
                std::find(art_colors.begin(), art_colors.end(), pixels.at(x, y)) - art_colors.begin();
            art[y] += index < art_colors.size() ? art_letters[index] : '?';
        }
    }
    return art;
}

inline Pixels filled(Vec2i size, Color color) {
    return {size.x, size.y, std::vector<Color>(static_cast<std::size_t>(size.x) * size.y, color)};
}

inline int count_of(const Pixels& pixels, Color color) {
    return static_cast<int>(std::count(pixels.colors.begin(), pixels.colors.end(), color));
}

MATCHER_P(is_near_color, wanted, "") {
    return std::max({std::abs(arg.r - wanted.r), std::abs(arg.g - wanted.g), std::abs(arg.b - wanted.b),
                     std::abs(arg.a - wanted.a)}) <= 2;
}

/// A renderer with its context and assets.
struct TestRenderer {
    explicit TestRenderer(Assets given = {}, Scaling its_scaling = Scaling::pixels,
                          std::span<const ImageFilter> filters = {})
        : scaling(its_scaling), assets(std::move(given)), renderer(assets, scaling, filters) {}

    Image add(const Art& art) { return assets.add("image " + std::to_string(++images), pixels_of(art)); }

    Pixels picture(Vec2i size, FunctionRef<void(detail::FrameCanvas&)> draw, Color background = black) {
        detail::FrameCanvas canvas(assets, size);
        canvas.begin_frame(background);
        canvas.set_pixel_scale(scaling == Scaling::smooth ? 0 : 1);
        draw(canvas);
        return renderer.capture(canvas);
    }
    Art art(Vec2i size, FunctionRef<void(detail::FrameCanvas&)> draw) { return art_of(picture(size, draw)); }

    static constexpr Vec2i window{12, 8};
    OffscreenContext context{window};
    Scaling scaling;
    Assets assets;
    Renderer renderer;
    int images = 0;
};

} // namespace reprise::test
