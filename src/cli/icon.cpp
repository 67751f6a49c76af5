#include "cli/commands.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>

#include <algorithm>
#include <array>

namespace reprise::cli {
namespace {

struct IconRequest {
    std::string image;
    std::string output;
};

/// The sign that tells a musician to play a passage again.
Pixels default_icon() {
    // clang-format off
    constexpr std::array<std::string_view, 16> rows{
        "  ............  ",
        " .............. ",
        "................",
        ".......#.###....",
        ".......#.###....",
        "....oo.#.###....",
        "....oo.#.###....",
        ".......#.###....",
        ".......#.###....",
        "....oo.#.###....",
        "....oo.#.###....",
        ".......#.###....",
        ".......#.###....",
        "................",
        " .............. ",
        "  ............  "};
    // clang-format on
    Pixels icon{16, 16};
    for (const std::string_view row : rows) {
        for (const char c : row) {
            Color color{0, 0, 0, 0};
            if (c == '.') color = Color::rgb(0x2b2d5c);
            if (c == '#') color = Color::rgb(0xf4f0e6);
            if (c == 'o') color = Color::rgb(0xffb938);
            icon.colors.push_back(color);
        }
    }
    return icon;
}

/// `image`, centred in a square and scaled by a box filter, which keeps pixel art crisp and does not alias a large
/// image.
Pixels fit_in_square(const Pixels& image, int side) {
    // In units of which a source pixel is `side` wide and a result pixel `span`, all overlaps are whole numbers.
    const int span = std::max(image.width, image.height);
    const auto overlap = [&](int from, int to) {
        return std::min((from + 1) * side, (to + 1) * span) - std::max(from * side, to * span);
    };
    const Vec2i margin{(span - image.width) / 2, (span - image.height) / 2};
    const auto average = [&](int x, int y) {
        std::int64_t red = 0, green = 0, blue = 0, cover = 0;
        for (int v = std::max(y * span / side, margin.y); v * side < (y + 1) * span && v < margin.y + image.height;
             ++v) {
            for (int u = std::max(x * span / side, margin.x); u * side < (x + 1) * span && u < margin.x + image.width;
                 ++u) {
                const Color color = image.at(u - margin.x, v - margin.y);
                const std::int64_t weight = std::int64_t{color.a} * overlap(u, x) * overlap(v, y);
                red += weight * color.r;
                green += weight * color.g;
                blue += weight * color.b;
                cover += weight;
            }
        }
        if (cover == 0) return Color{0, 0, 0, 0};
        const auto share = [](std::int64_t sum, std::int64_t whole) {
            return static_cast<std::uint8_t>((sum + whole / 2) / whole);
        };
        return Color{share(red, cover), share(green, cover), share(blue, cover),
                     share(cover, std::int64_t{span} * span)};
    };
    Pixels square{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) square.colors.push_back(average(x, y));
    }
    return square;
}

/// An .ico file: a header, a directory with an entry for each size, and then a PNG for each.
std::string encode_ico(const Pixels& image) {
    constexpr std::array sides{16, 32, 48, 64, 128, 256};
    std::string directory, images;
    const auto put = [&](std::size_t value, int bytes) {
        for (int i = 0; i < bytes; ++i) directory += static_cast<char>((value >> (8 * i)) & 0xff);
    };
    put(0, 2);
    put(1, 2); // an icon, not a cursor
    put(sides.size(), 2);
    for (const int side : sides) {
        const std::string png = encode_png(fit_in_square(image, side));
        put(side, 1); // 0 stands for 256
        put(side, 1);
        put(0, 2);  // no palette
        put(1, 2);  // planes
        put(32, 2); // bits per pixel
        put(png.size(), 4);
        put(6 + 16 * sides.size() + images.size(), 4);
        images += png;
    }
    return directory + images;
}

int write_icon(const IconRequest& request) {
    if (request.output.empty()) fail("say where to write the icon: reprise icon --image FILE -o FILE.ico");
    const Assets assets;
    const Pixels image = request.image.empty() ? default_icon() : assets.get(assets.open<Pixels>(request.image));
    // The usual sizes of pixel art divide it.
    constexpr int page_side = 192;
    write_file(request.output,
               request.output.ends_with(".png") ? encode_png(fit_in_square(image, page_side)) : encode_ico(image));
    return exit_success;
}

} // namespace

void add_icon(Command& root) {
    const auto request = std::make_shared<IconRequest>();
    root.subcommand("icon", "write the icon that `ship` would make of an image")
        .option("--image", "FILE", request->image,
                "an image in any format that a game reads; by default, Reprise's icon")
        .option("-o,--output", "FILE", request->output, "the file to write: .ico for Windows, or .png for a web page")
        .example("reprise icon --image assets/icon.png -o game.ico")
        .action([request] { return write_icon(*request); });
}

} // namespace reprise::cli
