#include "assets/file_tree.hpp"
#include "assets/inside.hpp"
#include "cli/map.hpp"
#include "cli/progress.hpp"
#include "components/frame_canvas.hpp"
#include "core/fail.hpp"
#include "level/summary.hpp"
#include "render/renderer.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/components/canvas.hpp>
#include <reprise/platform/offscreen.hpp>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <filesystem>

namespace reprise::cli {
namespace {

/// Common readers of PNG refuse a longer side.
constexpr float max_picture_side = 1'000'000;
constexpr double max_picture_pixels = 65536.0 * 65536;

/// Encodes a PNG a band at a time. `encode_png` needs the whole picture, which can be many gigabytes.
class BandedPng {
public:
    explicit BandedPng(Vec2i size) {
        constexpr int quick = 3;
        constexpr std::string_view eight_bit_rgba{"\x08\x06\0\0\0", 5};
        if (deflateInit(&stream_, quick) != Z_OK) fail("out of memory for a PNG");
        add_chunk("IHDR", number(size.x) + number(size.y) + std::string(eight_bit_rgba));
    }
    BandedPng(const BandedPng&) = delete;
    BandedPng& operator=(const BandedPng&) = delete;
    ~BandedPng() { deflateEnd(&stream_); }

    void add(const Pixels& band) {
        constexpr Bytef unfiltered = 0;
        for (std::size_t first = 0; first < band.colors.size(); first += band.width) {
            pack(&unfiltered, 1, Z_NO_FLUSH);
            pack(reinterpret_cast<const Bytef*>(&band.colors[first]), band.width * sizeof(Color), Z_NO_FLUSH);
        }
    }

    const std::string& finish() {
        pack(nullptr, 0, Z_FINISH);
        add_chunk("IEND", "");
        return file_;
    }

private:
    static std::string number(std::uint64_t value) {
        return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
                static_cast<char>(value)};
    }

    void add_chunk(std::string_view type, std::string_view data) {
        const std::string checked = std::string(type).append(data);
        file_ += number(data.size()) + checked;
        file_ += number(crc32_z(0, reinterpret_cast<const Bytef*>(checked.data()), checked.size()));
    }

    void pack(const Bytef* bytes, std::size_t count, int flush) {
        stream_.next_in = bytes;
        stream_.avail_in = static_cast<uInt>(count);
        do {
            stream_.next_out = reinterpret_cast<Bytef*>(packed_.data());
            stream_.avail_out = static_cast<uInt>(packed_.size());
            deflate(&stream_, flush);
            if (const std::size_t made = packed_.size() - stream_.avail_out) add_chunk("IDAT", {packed_.data(), made});
        } while (stream_.avail_out == 0);
    }

    z_stream stream_{};
    std::string packed_ = std::string(1 << 16, '\0');
    std::string file_ = "\x89PNG\r\n\x1a\n";
};

/// A map and its tileset's image often have one name, so `-o NAME.png` is an easy way to lose that image.
void expect_no_input(const Assets& assets, const MapOptions& options) {
    const std::filesystem::path folder = std::filesystem::path(options.file).parent_path();
    for (const detail::FileHash& used : detail::inside(assets).hashes()) {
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
        double{area.width} * area.height > max_picture_pixels)
        fail("{}: its picture would be {} x {}; the limit is {} a side and {} pixels in all", options.file, area.width,
             area.height, max_picture_side, max_picture_pixels);

    constexpr int pixels_a_band = 1 << 24;
    const Vec2i size{static_cast<int>(area.width), static_cast<int>(area.height)};
    const int band = std::min(pixels_a_band / size.x, 4096);
    const OffscreenContext context;
    Renderer renderer(assets);
    BandedPng png(size);
    Progress progress{"drawing rows", static_cast<std::uint64_t>(size.y)};
    for (int top = 0; top < size.y; top += band) {
        progress.show(top);
        detail::FrameCanvas canvas(assets, {size.x, std::min(band, size.y - top)});
        detail::draw_picture(canvas, shown, options.objects, {0, top});
        png.add(renderer.capture(canvas));
    }
    write_file(options.picture, png.finish());
}

} // namespace reprise::cli
