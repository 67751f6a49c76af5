#include "assets/internal.hpp"
#include "canvas/internal.hpp"
#include "cli/map.hpp"
#include "cli/progress.hpp"
#include "core/internal.hpp"
#include "level/internal.hpp"
#include "render/internal.hpp"

#include <reprise/assets/pixels.hpp>
#include <reprise/canvas/canvas.hpp>
#include <reprise/platform/offscreen.hpp>

#include <algorithm>
#include <filesystem>

namespace reprise::cli {
namespace {

/// Common readers of PNG refuse a longer side.
constexpr float max_picture_side = 1'000'000;

/// A map and its tileset's image often have one name, so `-o NAME.png` is an easy way to lose that image.
void expect_no_input(const Assets& assets, const MapOptions& options) {
    const std::filesystem::path folder = std::filesystem::path(options.file).parent_path();
    for (const detail::FileHash& used : detail::internals(assets).hashes()) {
        std::error_code missing;
        if (equivalent(folder / used.path.substr(used.path.find('/') + 1), options.picture, missing))
            fail("{}: the map uses this file; write the picture elsewhere", options.picture);
    }
}

} // namespace

void render_map(Assets& assets, Map map, const MapOptions& options) {
    if (options.picture.empty()) fail("say where the picture goes, with -o FILE");
    expect_no_input(assets, options);
    const TileMap shown{map, options.level};
    const Rect area = detail::picture_area(MapView(assets, shown).level());
    if (area.empty() || std::max(area.width, area.height) > max_picture_side ||
        double{area.width} * area.height > max_png_pixels)
        fail("{}: its picture would be {} x {}; the limit is {} a side and {} pixels in all", options.file, area.width,
             area.height, max_picture_side, max_png_pixels);

    constexpr int pixels_a_band = 1 << 24;
    const Vec2i size{static_cast<int>(area.width), static_cast<int>(area.height)};
    const int band = std::min(pixels_a_band / size.x, 4096);
    const OffscreenContext context;
    Renderer renderer(assets);
    Pixels picture{size.x, size.y};
    picture.colors.reserve(static_cast<std::size_t>(size.x) * size.y);
    Progress progress{"drawing rows", static_cast<std::uint64_t>(size.y)};
    for (int top = 0; top < size.y; top += band) {
        progress.show(top);
        detail::FrameCanvas canvas(assets, {size.x, std::min(band, size.y - top)});
        detail::draw_picture(canvas, shown, options.objects, {0, top});
        const Pixels rows = renderer.capture(canvas);
        picture.colors.insert(picture.colors.end(), rows.colors.begin(), rows.colors.end());
    }
    write_png(picture, options.picture);
}

} // namespace reprise::cli
