#pragma once

#include <reprise/core/math.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Writes the parts of an Aseprite file, field by field as its specification lists them.
namespace reprise::test::ase {

/// A little-endian number.
inline std::string number(std::int64_t value, int bytes) {
    std::string text;
    for (int index = 0; index < bytes; ++index) text += static_cast<char>(value >> (8 * index));
    return text;
}
inline std::string word(std::int64_t value) { return number(value, 2); }
inline std::string dword(std::int64_t value) { return number(value, 4); }
inline std::string zeros(std::size_t count) { return std::string(count, '\0'); }
inline std::string text(std::string_view letters) { return word(std::ssize(letters)).append(letters); }

inline std::string rgba(const std::vector<Color>& colors) {
    std::string bytes;
    for (const Color color : colors)
        bytes += number(color.r, 1) + number(color.g, 1) + number(color.b, 1) + number(color.a, 1);
    return bytes;
}

/// A zlib stream of one stored block.
inline std::string zlib(const std::string& bytes) {
    std::uint32_t low = 1, high = 0;
    for (const unsigned char byte : bytes) {
        low = (low + byte) % 65521;
        high = (high + low) % 65521;
    }
    const std::string checksum = word(low) + word(high);
    return "\x78\x01\x01" + word(std::ssize(bytes)) + word(~std::ssize(bytes)) + bytes +
           std::string(checksum.rbegin(), checksum.rend());
}

inline std::string chunk(int type, const std::string& data) { return dword(std::ssize(data) + 6) + word(type) + data; }

struct Layer {
    static constexpr int visible = 1, background = 8, reference = 64;
    static constexpr int group = 1, tilemap = 2;

    int flags = visible, type = 0, depth = 0, blend = 0, opacity = 255;
};

inline std::string layer(Layer layer = {}) {
    return chunk(0x2004, word(layer.flags) + word(layer.type) + word(layer.depth) + zeros(4) + word(layer.blend) +
                             number(layer.opacity, 1) + zeros(3) + text("Layer") +
                             (layer.type == Layer::tilemap ? dword(0) : ""));
}

struct Cel {
    int layer = 0;
    Vec2i at{};
    int opacity = 255, z_index = 0;
};

inline std::string cel_of_type(int type, Cel cel, const std::string& content) {
    return chunk(0x2005, word(cel.layer) + word(cel.at.x) + word(cel.at.y) + number(cel.opacity, 1) + word(type) +
                             word(cel.z_index) + zeros(5) + content);
}
inline std::string cel(Cel cel, Vec2i size, const std::string& pixels) {
    return cel_of_type(2, cel, word(size.x) + word(size.y) + zlib(pixels));
}
/// A cel that is one row high.
inline std::string row(Cel place, const std::vector<Color>& colors) {
    return cel(place, {static_cast<int>(colors.size()), 1}, rgba(colors));
}
inline std::string link(Cel cel, int frame) { return cel_of_type(1, cel, word(frame)); }

inline constexpr std::uint32_t flip_x = 0x80000000, flip_y = 0x40000000, swap_axes = 0x20000000;

/// A tilemap that is one tile high.
inline std::string tile_row(Cel cel, const std::vector<std::uint32_t>& tiles) {
    std::string entries;
    for (const std::uint32_t tile : tiles) entries += dword(tile);
    return cel_of_type(3, cel,
                       word(std::ssize(tiles)) + word(1) + word(32) + dword(0x1fffffff) + dword(flip_x) +
                           dword(flip_y) + dword(swap_axes) + zeros(10) + zlib(entries));
}

inline std::string tileset(Vec2i tile, int count, const std::string& pixels) {
    return chunk(0x2023, dword(0) + dword(6) + dword(count) + word(tile.x) + word(tile.y) + word(1) + zeros(14) +
                             text("Tiles") + dword(std::ssize(zlib(pixels))) + zlib(pixels));
}

inline std::string palette(int first, const std::vector<Color>& colors) {
    std::string data = dword(256) + dword(first) + dword(first + std::ssize(colors) - 1) + zeros(8);
    for (const Color color : colors) data += word(1) + rgba({color}) + text("Ink");
    return chunk(0x2019, data);
}

struct Tag {
    const char* name = "";
    int from = 0, to = 0, direction = 0, repeat = 0;
};

inline std::string tags(const std::vector<Tag>& all) {
    std::string data = word(std::ssize(all)) + zeros(8);
    for (const Tag& tag : all)
        data +=
            word(tag.from) + word(tag.to) + number(tag.direction, 1) + word(tag.repeat) + zeros(10) + text(tag.name);
    return chunk(0x2018, data);
}

/// Each key is its frame and its bounds, then a centre if `flags` has 1, then a pivot if it has 2.
inline std::string slice(std::string_view name, int flags, const std::vector<std::vector<int>>& keys) {
    std::string data = dword(std::ssize(keys)) + dword(flags) + zeros(4) + text(name);
    for (const std::vector<int>& key : keys)
        for (const int field : key) data += dword(field);
    return chunk(0x2022, data);
}

inline std::string user_text(std::string_view letters) { return chunk(0x2020, dword(1) + text(letters)); }

inline std::string frame(const std::vector<std::string>& chunks, int milliseconds = 100) {
    std::string data =
        word(0xf1fa) + word(std::ssize(chunks)) + word(milliseconds) + zeros(2) + dword(std::ssize(chunks));
    for (const std::string& one : chunks) data += one;
    return dword(std::ssize(data) + 4) + data;
}

struct Header {
    static constexpr int layer_opacity = 1, composed_groups = 2;

    Vec2i size{1, 1};
    int depth = 32, flags = layer_opacity, transparent_index = 0;
};

/// A frame with no duration of its own shows for 70 ms.
inline std::string file(Header header, const std::vector<std::string>& frames) {
    std::string data = word(0xa5e0) + word(std::ssize(frames)) + word(header.size.x) + word(header.size.y) +
                       word(header.depth) + dword(header.flags) + word(70) + zeros(8) +
                       number(header.transparent_index, 1) + zeros(99);
    for (const std::string& one : frames) data += one;
    return dword(std::ssize(data) + 4) + data;
}

} // namespace reprise::test::ase
