#include "assets/aseprite.hpp"
#include "assets/image_format.hpp"
#include "assets/loader_support.hpp"

#include <fmt/format.h>
#include <lodepng.h>

#include <algorithm>
#include <set>
#include <utility>

namespace reprise::detail {
namespace {

/// A small file can ask for any amount of work, so this limits the pixels that are decompressed or painted.
constexpr std::int64_t max_painted_pixels = std::int64_t{1} << 29;

/// Paints `color_at(x, y)` for each pixel of a cel of `width` by `height` that lies on the canvas.
template <class ColorAt>
void paint_cel(Pixels& canvas, const AsepriteFile::Layer& layer, const AsepriteFile::Cel& cel, std::int64_t width,
               std::int64_t height, ColorAt color_at) {
    const int opacity = (layer.opacity * cel.opacity + 127) / 255;
    const auto right = static_cast<int>(std::min<std::int64_t>(cel.position.x + width, canvas.width));
    const auto bottom = static_cast<int>(std::min<std::int64_t>(cel.position.y + height, canvas.height));
    for (int y = std::max(cel.position.y, 0); y < bottom; ++y) {
        for (int x = std::max(cel.position.x, 0); x < right; ++x) {
            const Color color = color_at(x - cel.position.x, y - cel.position.y);
            canvas.at(x, y) = aseprite_blend(layer.blend, canvas.at(x, y), color, opacity);
        }
    }
}

/// As a double, since a file's sizes can multiply to more than any integer holds.
double pixels_within(Vec2i size) { return static_cast<double>(size.x) * size.y; }

class AsepriteRenderer {
public:
    /// Throws an `Error` at once if the frames go past the limit.
    AsepriteRenderer(const AssetSource& source, const AsepriteFile& file) : source_(source), file_(file) {
        const double canvas = pixels_within(file.size);
        double painted = 0;
        std::set<const AsepriteFile::Tileset*> tilesets;
        for (const AsepriteFile::Frame& frame : file.frames) {
            std::set<int> groups;
            for (const auto& [index, cel] : frame.cels) {
                const AsepriteFile::Layer& layer = file.layers[index];
                if (!layer.shown) continue;
                if (file.composes_groups) groups.insert(layer.groups.begin(), layer.groups.end());
                // Linked cels are decompressed anew, and a stream can be long though it holds little.
                painted += std::max(pixels_within(cel.content.size), static_cast<double>(cel.content.data.size()) / 4);
                if (!cel.content.tiles) continue;
                const AsepriteFile::Tileset& tileset = tileset_of(layer);
                painted += std::min(canvas, pixels_within(cel.content.size) * pixels_within(tileset.tile_size));
                if (tilesets.insert(&tileset).second) painted += pixels_within(tileset.tile_size) * tileset.count;
            }
            painted += canvas * static_cast<double>(groups.size() + 1);
        }
        if (painted > max_painted_pixels)
            source.fail(
                fmt::format("its visible layers hold {:.0f} pixels in all; the limit is {}, so export a sprite sheet",
                            painted, max_painted_pixels));
    }

    Pixels render(const AsepriteFile::Frame& frame) {
        frame_ = &frame;
        std::vector<int> layers;
        for (const auto& [layer, cel] : frame_->cels)
            if (file_.layers[layer].shown) layers.push_back(layer);
        return flatten(layers, 0);
    }

private:
    using Bytes = std::vector<unsigned char>;

    const AsepriteFile::Tileset& tileset_of(const AsepriteFile::Layer& layer) const {
        const auto found = file_.tilesets.find(*layer.tileset);
        if (found == file_.tilesets.end() || !found->second.data)
            source_.fail(fmt::format("tileset {} is not inside the file; export a sprite sheet", *layer.tileset));
        return found->second;
    }

    Bytes unpack(std::string_view data, bool is_compressed, std::size_t size) const {
        Bytes bytes;
        if (size == 0) return bytes;
        unsigned error = 0;
        if (is_compressed) {
            LodePNGDecompressSettings settings = lodepng_default_decompress_settings;
            settings.max_output_size = size;
            error = lodepng::decompress(bytes, unsigned_bytes(data), data.size(), settings);
        } else {
            bytes.assign(data.begin(), data.end());
        }
        if (error || bytes.size() < size)
            source_.fail(fmt::format("at byte {}: the pixels are damaged", data.data() - source_.bytes().data()));
        return bytes;
    }

    Color color_of(const unsigned char* pixel, const AsepriteFile::Layer& layer) const {
        if (file_.bytes_per_pixel == 4) return {pixel[0], pixel[1], pixel[2], pixel[3]};
        if (file_.bytes_per_pixel == 2) return {pixel[0], pixel[0], pixel[0], pixel[1]};
        if (pixel[0] == file_.transparent_index && !layer.is_background) return {0, 0, 0, 0};
        return file_.palettes[frame_->palette][pixel[0]];
    }

    /// `layers` have a cel in this frame, rise, and lie in the same `depth` groups.
    Pixels flatten(const std::vector<int>& layers, std::size_t depth) {
        /// A cel, or a group that is flattened first.
        struct Part {
            int layer = 0;
            int z_index = 0;
            std::vector<int> members{};
        };
        std::vector<Part> parts;
        for (const int layer : layers) {
            const std::vector<int>& groups = file_.layers[layer].groups;
            if (!file_.composes_groups || groups.size() == depth) {
                parts.push_back({layer, frame_->cels.at(layer).z_index});
                continue;
            }
            if (parts.empty() || parts.back().layer != groups[depth]) parts.push_back({groups[depth]});
            parts.back().members.push_back(layer);
        }
        // A z-index moves a cel by so many layers. No two parts tie, as they differ in their layers.
        std::ranges::sort(parts, {},
                          [](const Part& part) { return std::pair(part.layer + part.z_index, part.z_index); });

        Pixels canvas = blank_pixels(file_.size);
        for (const Part& part : parts) {
            const AsepriteFile::Layer& layer = file_.layers[part.layer];
            if (layer.is_group) {
                const Pixels group = flatten(part.members, depth + 1);
                paint_cel(canvas, layer, {}, group.width, group.height, [&](int x, int y) { return group.at(x, y); });
            } else if (const AsepriteFile::Cel& cel = frame_->cels.at(part.layer); cel.content.tiles) {
                paint_tilemap(canvas, layer, cel);
            } else {
                paint_image(canvas, layer, cel);
            }
        }
        return canvas;
    }

    void paint_image(Pixels& canvas, const AsepriteFile::Layer& layer, const AsepriteFile::Cel& cel) const {
        const Vec2i size = cel.content.size;
        const std::size_t depth = file_.bytes_per_pixel, stride = size.x * depth;
        const Bytes pixels = unpack(cel.content.data, cel.content.is_compressed, stride * size.y);
        paint_cel(canvas, layer, cel, size.x, size.y,
                  [&](int x, int y) { return color_of(&pixels[y * stride + x * depth], layer); });
    }

    void paint_tilemap(Pixels& canvas, const AsepriteFile::Layer& layer, const AsepriteFile::Cel& cel) {
        const AsepriteFile::Tileset& tileset = tileset_of(layer);
        const Vec2i tile = tileset.tile_size, cells = cel.content.size;
        const std::size_t depth = file_.bytes_per_pixel, stride = tile.x * depth;
        Bytes& pixels = tiles_[*layer.tileset];
        if (pixels.empty()) pixels = unpack(*tileset.data, true, stride * tile.y * tileset.count);

        const AsepriteFile::TileBits bits = *cel.content.tiles;
        const Bytes map = unpack(cel.content.data, true, static_cast<std::size_t>(cells.x) * cells.y * bits.bytes);
        const std::string_view entries(reinterpret_cast<const char*>(map.data()), map.size());
        const auto color_at = [&](int x, int y) {
            const std::size_t cell = static_cast<std::size_t>(y / tile.y) * cells.x + x / tile.x;
            const std::uint64_t entry = little_endian(entries, cell * bits.bytes, bits.bytes);
            const auto id = static_cast<std::size_t>(entry & bits.id);
            int column = entry & bits.flip_x ? tile.x - 1 - x % tile.x : x % tile.x;
            int row = entry & bits.flip_y ? tile.y - 1 - y % tile.y : y % tile.y;
            if (entry & bits.swap_axes) std::swap(column, row);
            const bool is_empty = id >= tileset.count || (id == 0 && tileset.first_is_empty);
            if (is_empty || column >= tile.x || row >= tile.y) return Color{0, 0, 0, 0};
            return color_of(&pixels[(id * tile.y + row) * stride + column * depth], layer);
        };
        paint_cel(canvas, layer, cel, std::int64_t{cells.x} * tile.x, std::int64_t{cells.y} * tile.y, color_at);
    }

    const AssetSource& source_;
    const AsepriteFile& file_;
    const AsepriteFile::Frame* frame_ = nullptr;
    /// The pixels of each tileset that was needed so far, by its id.
    std::map<std::uint32_t, Bytes> tiles_;
};

Vec2i aseprite_grid_size(const AssetSource& source, const AsepriteFile& file) {
    const std::int64_t side = aseprite_grid_side(file);
    return checked_image_size(source, side * file.size.x, side * file.size.y);
}

} // namespace

int aseprite_grid_side(const AsepriteFile& file) {
    int side = 1;
    while (side * side < std::ssize(file.frames)) ++side;
    return side;
}

Pixels render_aseprite_file(const AssetSource& source, const AsepriteFile& file) {
    const Vec2i size = aseprite_grid_size(source, file);
    AsepriteRenderer renderer(source, file);
    if (file.frames.size() == 1) return renderer.render(file.frames.front());

    Pixels grid = blank_pixels(size);
    const int columns = aseprite_grid_side(file);
    for (int index = 0; index < std::ssize(file.frames); ++index) {
        Pixels frame = renderer.render(file.frames[index]);
        const Vec2i corner{index % columns * frame.width, index / columns * frame.height};
        for (int y = 0; y < frame.height; ++y)
            std::copy_n(&frame.at(0, y), frame.width, &grid.at(corner.x, corner.y + y));
    }
    return grid;
}

constexpr ImageFormat aseprite_image_reader{
    [](const AssetSource& source) { return ImageHeader{aseprite_grid_size(source, read_aseprite_file(source))}; },
    [](const AssetSource& source, Vec2i) { return render_aseprite_file(source, read_aseprite_file(source)); }};

} // namespace reprise::detail
