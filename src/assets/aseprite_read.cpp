#include "assets/aseprite.hpp"
#include "assets/image_format.hpp"
#include "assets/loader_support.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reprise::detail {
namespace {

constexpr std::size_t max_aseprite_layers = 1 << 16;
constexpr std::size_t max_aseprite_group_depth = 64;

/// Reads the fields of the file, or of a frame or chunk in it, and fails at its end.
class AsepriteFields {
public:
    AsepriteFields(const AssetSource& source, std::string_view bytes) : source_(source), rest_(bytes) {}

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) {
            if (offset() + rest_.size() == source_.bytes().size()) fail_as_cut_short(source_);
            fail("a field runs past the end of its chunk");
        }
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }
    std::string_view rest() { return take(rest_.size()); }
    /// A frame or a chunk, which begins with a size that counts itself.
    AsepriteFields block() {
        const std::uint32_t size = u32();
        if (size < sizeof size) fail("a chunk has no size");
        return {source_, take(size - sizeof size)};
    }

    std::uint8_t u8() { return static_cast<std::uint8_t>(take(1).front()); }
    int u16() { return static_cast<int>(little_endian(take(2), 0, 2)); }
    int i16() { return static_cast<std::int16_t>(u16()); }
    std::uint32_t u32() { return static_cast<std::uint32_t>(little_endian(take(4), 0, 4)); }
    float coordinate() { return static_cast<float>(static_cast<std::int32_t>(u32())); }
    Rect rect() { return {coordinate(), coordinate(), coordinate(), coordinate()}; }
    std::string_view text() { return take(u16()); }

    [[noreturn]] void fail(std::string_view cause) const {
        source_.fail(fmt::format("at byte {}: {}", offset(), cause));
    }

private:
    std::size_t offset() const { return static_cast<std::size_t>(rest_.data() - source_.bytes().data()); }

    const AssetSource& source_;
    std::string_view rest_;
};

class AsepriteReader {
public:
    AsepriteFile read(const AssetSource& source) {
        if (!has_aseprite_signature(source.bytes())) source.fail("not an Aseprite file, or its header is damaged");
        AsepriteFields fields(source, source.bytes());
        AsepriteFields header(source, fields.take(128));
        header.take(6);
        frame_count_ = header.u16();
        if (frame_count_ == 0) header.fail("the sprite has no frames");
        const Vec2i size{header.u16(), header.u16()};
        file_.size = checked_image_size(source, size.x, size.y);
        const int depth = header.u16();
        if (depth != 8 && depth != 16 && depth != 32)
            header.fail(fmt::format("the colour depth is {} bits; expected 8, 16 or 32", depth));
        file_.bytes_per_pixel = depth / 8;
        const std::uint32_t flags = header.u32();
        has_layer_opacity_ = flags & 1;
        file_.composes_groups = flags & 2;
        const int default_milliseconds = header.u16();
        header.take(8);
        file_.transparent_index = header.u8();

        file_.palettes.emplace_back().fill(Color::rgb(0));
        for (int frame = 0; frame < frame_count_; ++frame) read_frame(fields.block(), default_milliseconds);
        return std::move(file_);
    }

private:
    enum class Chunk {
        old_palette = 0x0004,
        old_six_bit_palette = 0x0011,
        layer = 0x2004,
        cel = 0x2005,
        tags = 0x2018,
        palette = 0x2019,
        user_data = 0x2020,
        slice = 0x2022,
        tileset = 0x2023
    };

    void read_frame(AsepriteFields fields, int default_milliseconds) {
        if (fields.u16() != 0xf1fa) fields.fail("expected the start of a frame");
        const auto short_count = static_cast<std::uint32_t>(fields.u16());
        const int milliseconds = fields.u16();
        fields.take(2);
        const std::uint32_t long_count = fields.u32();
        file_.frames.push_back({milliseconds > 0 ? milliseconds : default_milliseconds, file_.palettes.size() - 1});
        frame_has_own_palette_ = false;

        Chunk previous{};
        for (std::uint32_t left = long_count > 0 ? long_count : short_count; left > 0; --left) {
            AsepriteFields chunk = fields.block();
            const auto type = static_cast<Chunk>(chunk.u16());
            switch (type) {
            case Chunk::old_palette: read_old_palette(chunk, 255); break;
            case Chunk::old_six_bit_palette: read_old_palette(chunk, 63); break;
            case Chunk::palette: read_palette(chunk); break;
            case Chunk::layer: read_layer(chunk); break;
            case Chunk::cel: read_cel(chunk); break;
            case Chunk::tags: read_tags(chunk); break;
            case Chunk::slice: read_slice(chunk); break;
            case Chunk::tileset: read_tileset(chunk); break;
            case Chunk::user_data:
                if (previous == Chunk::slice && (chunk.u32() & 1)) file_.slices.back().data = chunk.text();
                break;
            }
            previous = type;
        }
    }

    /// A frame changes the palette for itself and those after it.
    AsepriteFile::Palette& palette_to_change() {
        if (!frame_has_own_palette_) {
            file_.frames.back().palette = file_.palettes.size();
            file_.palettes.push_back(file_.palettes.back());
            frame_has_own_palette_ = true;
        }
        return file_.palettes.back();
    }

    void read_old_palette(AsepriteFields& chunk, int brightest) {
        if (has_new_palette_) return;
        AsepriteFile::Palette& palette = palette_to_change();
        const auto channel = [&] { return static_cast<std::uint8_t>((chunk.u8() * 255 + brightest / 2) / brightest); };
        std::size_t index = 0;
        for (int packets = chunk.u16(); packets > 0; --packets) {
            index += chunk.u8();
            const int count = chunk.u8();
            for (int left = count > 0 ? count : 256; left > 0; --left, ++index) {
                const Color color{channel(), channel(), channel()};
                if (index < palette.size()) palette[index] = color;
            }
        }
    }

    void read_palette(AsepriteFields& chunk) {
        has_new_palette_ = true;
        AsepriteFile::Palette& palette = palette_to_change();
        chunk.take(4);
        const std::uint32_t first = chunk.u32(), last = chunk.u32();
        chunk.take(8);
        // A palette can be longer, but no pixel can name the rest.
        for (std::uint32_t index = first; index <= last && index < palette.size(); ++index) {
            const bool has_name = chunk.u16() & 1;
            palette[index] = {chunk.u8(), chunk.u8(), chunk.u8(), chunk.u8()};
            if (has_name) chunk.text();
        }
    }

    void read_layer(AsepriteFields& chunk) {
        constexpr int visible = 1, background = 8, reference = 64;
        constexpr int group = 1, tilemap = 2;
        if (file_.layers.size() == max_aseprite_layers)
            chunk.fail(fmt::format("the sprite has more than the limit of {} layers", max_aseprite_layers));
        const int flags = chunk.u16(), type = chunk.u16();
        const auto depth = static_cast<std::size_t>(chunk.u16());
        chunk.take(4);
        const int blend = chunk.u16(), opacity = chunk.u8();
        chunk.take(3);
        const std::string_view name = chunk.text();
        if (type > tilemap || blend > static_cast<int>(AsepriteBlend::divide))
            chunk.fail(fmt::format("layer \"{}\" has an unknown type or blend mode; export a sprite sheet", name));
        if (depth > max_aseprite_group_depth)
            chunk.fail(fmt::format("groups are nested deeper than the limit of {}", max_aseprite_group_depth));
        if (depth > open_groups_.size()) chunk.fail(fmt::format("layer \"{}\" lies in a group that is missing", name));

        open_groups_.resize(depth);
        const bool group_is_shown = open_groups_.empty() || file_.layers[open_groups_.back()].shown;
        AsepriteFile::Layer layer{.shown = group_is_shown && (flags & visible) && !(flags & reference),
                                  .is_background = (flags & background) != 0,
                                  .is_group = type == group,
                                  .groups = open_groups_};
        if (!layer.is_background) {
            layer.blend = static_cast<AsepriteBlend>(blend);
            if (has_layer_opacity_) layer.opacity = opacity;
        }
        if (type == tilemap) layer.tileset = chunk.u32();
        if (layer.is_group) open_groups_.push_back(static_cast<int>(file_.layers.size()));
        file_.layers.push_back(std::move(layer));
    }

    void read_cel(AsepriteFields& chunk) {
        const int layer = chunk.u16();
        if (layer >= std::ssize(file_.layers) || file_.layers[layer].is_group)
            chunk.fail(fmt::format("a cel lies on layer {}, which is missing or a group", layer));
        AsepriteFile::Cel cel{.position = {chunk.i16(), chunk.i16()}, .opacity = chunk.u8()};
        const int type = chunk.u16();
        cel.z_index = chunk.i16();
        chunk.take(5);
        cel.content = read_cel_content(chunk, type, layer);
        if (cel.content.tiles && !file_.layers[layer].tileset) chunk.fail("a cel of tiles lies on a layer of pixels");
        file_.frames.back().cels[layer] = cel;
    }

    AsepriteFile::CelContent read_cel_content(AsepriteFields& chunk, int type, int layer) const {
        constexpr int raw = 0, linked = 1, tilemap = 3;
        if (type > tilemap) chunk.fail(fmt::format("a cel is of the unknown type {}; export a sprite sheet", type));
        if (type == linked) {
            const int frame = chunk.u16();
            if (frame >= std::ssize(file_.frames) || !file_.frames[frame].cels.contains(layer))
                chunk.fail(fmt::format("a cel is linked to frame {}, which has none on its layer", frame));
            return file_.frames[frame].cels.at(layer).content;
        }
        AsepriteFile::CelContent content{.size = {chunk.u16(), chunk.u16()}, .is_compressed = type != raw};
        if (type == tilemap) {
            const int bits = chunk.u16();
            if (bits != 8 && bits != 16 && bits != 32)
                chunk.fail(fmt::format("a tile has {} bits; expected 8, 16 or 32", bits));
            content.tiles = {bits / 8, chunk.u32(), chunk.u32(), chunk.u32(), chunk.u32()};
            chunk.take(10);
        }
        content.data = chunk.rest();
        return content;
    }

    void read_tags(AsepriteFields& chunk) {
        const int count = chunk.u16();
        chunk.take(8);
        for (int index = 0; index < count; ++index) {
            AsepriteFile::Tag tag;
            // Aseprite keeps a tag that reaches past the last frame, and plays what there is.
            tag.from = std::min(chunk.u16(), frame_count_ - 1);
            tag.to = std::clamp(chunk.u16(), tag.from, frame_count_ - 1);
            tag.direction = chunk.u8();
            if (tag.direction > 3) chunk.fail(fmt::format("a tag has the unknown direction {}", tag.direction));
            tag.repeat = chunk.u16();
            chunk.take(10);
            tag.name = chunk.text();
            file_.tags.push_back(tag);
        }
    }

    void read_slice(AsepriteFields& chunk) {
        constexpr std::uint32_t has_center = 1, has_pivot = 2;
        const std::uint32_t count = chunk.u32(), flags = chunk.u32();
        chunk.take(4);
        SheetSlice slice{.name = std::string{chunk.text()}};
        for (std::uint32_t index = 0; index < count; ++index) {
            SliceKey key{static_cast<int>(std::min<std::uint32_t>(chunk.u32(), frame_count_)), chunk.rect()};
            // A key with no centre, among others that have one, holds an empty one.
            if (const Rect center = flags & has_center ? chunk.rect() : Rect{}; !center.empty()) key.center = center;
            if (flags & has_pivot) key.pivot = Vec2{chunk.coordinate(), chunk.coordinate()};
            slice.keys.push_back(key);
        }
        file_.slices.push_back(std::move(slice));
    }

    void read_tileset(AsepriteFields& chunk) {
        constexpr std::uint32_t has_link = 1, has_tiles = 2, first_is_empty = 4;
        const std::uint32_t id = chunk.u32(), flags = chunk.u32(), count = chunk.u32();
        AsepriteFile::Tileset tileset{{chunk.u16(), chunk.u16()}, count, (flags & first_is_empty) != 0};
        if (tileset.tile_size.x == 0 || tileset.tile_size.y == 0) chunk.fail("a tileset's tiles have no size");
        chunk.take(16);
        chunk.text();
        if (flags & has_link) chunk.take(8);
        if (flags & has_tiles) tileset.data = chunk.take(chunk.u32());
        file_.tilesets[id] = tileset;
    }

    AsepriteFile file_;
    int frame_count_ = 0;
    bool has_layer_opacity_ = false;
    bool has_new_palette_ = false;
    bool frame_has_own_palette_ = false;
    /// The groups that the next layer may lie in, from the outermost.
    std::vector<int> open_groups_;
};

} // namespace

bool has_aseprite_signature(std::string_view file) { return little_endian(file, 4, 2) == 0xa5e0; }

AsepriteFile read_aseprite_file(const AssetSource& source) { return AsepriteReader().read(source); }

} // namespace reprise::detail
