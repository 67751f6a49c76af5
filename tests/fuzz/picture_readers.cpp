// Images, and Aseprite's files as sheets.
#include "fuzz/readers.hpp"

#include "support/aseprite_writer.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/sprite/sheet.hpp>

namespace reprise::fuzz {
namespace {

/// Within the limits, a large picture is only slow.
bool is_large_picture(const AssetSource& source) {
    const Vec2i size = Pixels::measure(source);
    return size.x * size.y > 1 << 18;
}

struct DecodedPicture {
    static DecodedPicture load(const AssetSource& source) {
        if (is_large_picture(source)) return {};
        const Pixels pixels = Pixels::load(source);
        if (Pixels::measure(source) != Vec2i{pixels.width, pixels.height}) std::abort();
        if (std::ssize(pixels.colors) != pixels.width * pixels.height) std::abort();
        return {};
    }
};

struct DecodedSprite {
    static DecodedSprite load(const AssetSource& source) {
        if (is_large_picture(source)) return {};
        const SpriteSheet sheet = SpriteSheet::load(source);
        for (const SheetTag& tag : sheet.tags)
            for (const int frame : tag.frames)
                if (frame < 0 || frame >= std::ssize(sheet.frames)) std::abort();
        return {};
    }
};

template <class Content>
Reader picture_reader(std::vector<std::string> seeds, const char* name) {
    const auto folder = std::make_shared<test::TempDir>();
    return {std::move(seeds), [=](std::string_view bytes) {
                const Assets assets;
                assets.get(assets.open<Content>(folder->write(name, bytes)));
            }};
}

} // namespace

Reader pictures() {
    const std::pair<const char*, const char*> kinds[] = {{"a.png", "rgba"}, {"b.png", "pal8"},  {"a.jpg", "yuvj420p"},
                                                         {"a.gif", "rgb8"}, {"a.webp", "bgra"}, {"a.bmp", "rgb565le"},
                                                         {"b.bmp", "pal8"}, {"a.tga", "bgra"},  {"b.tga", "pal8"}};
    const test::TempDir folder;
    std::vector<std::string> seeds;
    for (const auto& [name, format] : kinds) {
        test::run(
            {"ffmpeg", "-f", "lavfi", "-i", "testsrc=size=10x6", "-frames", "1", "-pix_fmt", format, folder / name});
        seeds.push_back(test::read_text(folder / name));
    }
    return picture_reader<DecodedPicture>(seeds, "a.png");
}

Reader aseprite() {
    namespace ase = test::ase;
    const auto sprite = [](int depth, int flags) {
        const std::string pixels(depth, '\1');
        const std::string first =
            ase::frame({ase::palette(0, {Color{}, Color{1, 2, 3, 4}}), ase::tileset({2, 2}, 2, pixels),
                        ase::layer({.type = ase::Layer::group, .opacity = 200}), ase::layer({.depth = 1, .blend = 12}),
                        ase::layer({.type = ase::Layer::tilemap}), ase::tags({{"walk", 0, 1, 2, 3}}),
                        ase::slice("hit", 3, {{0, 1, 1, 2, 2, 0, 0, 1, 1, 1, 1}}), ase::user_text("sharp"),
                        ase::cel({1, {-1, 1}}, {4, 2}, pixels), ase::tile_row({2}, {1, 1 | ase::swap_axes})});
        const std::string raw = ase::cel_of_type(0, {2}, ase::word(2) + ase::word(4) + pixels);
        return ase::file({{4, 4}, depth, flags}, {first, ase::frame({ase::link({1}, 0), raw})});
    };
    return picture_reader<DecodedSprite>({sprite(32, 1), sprite(16, 3), sprite(8, 0)}, "a.aseprite");
}

} // namespace reprise::fuzz
