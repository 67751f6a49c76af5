#include "level/tiled.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reprise::detail {
namespace {

enum class Encoding { none, csv, base64 };
enum class Compression { none, zlib, gzip, zstd };

std::string decode_base64(Node data) {
    std::string bytes;
    unsigned bits = 0;
    int count = 0;
    for (const char character : data.text()) {
        const std::size_t digit = base64_digits.find(character);
        if (digit == std::string_view::npos) {
            if (character == '=' || trim_space({&character, 1}).empty()) continue;
            data.fail(fmt::format("not valid base64: it holds \"{}\"", character));
        }
        bits = bits << 6 | static_cast<unsigned>(digit);
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes += static_cast<char>(bits >> count);
        }
    }
    return bytes;
}

/// Unpacks no more than `size` bytes, however many the data claims.
std::string unpack(Node data, const std::string& packed, Compression compression, std::size_t size) {
    // Exporters mix up the names of zlib and gzip, so the data's own mark counts.
    CompressedFormat format = packed.starts_with("\x1f\x8b") ? CompressedFormat::gzip : CompressedFormat::zlib;
    std::string_view name = compression == Compression::gzip ? "gzip" : "zlib";
    if (compression == Compression::zstd) {
        format = CompressedFormat::zstd;
        name = "zstd";
    }
    std::string bytes(size, '\0');
    const Decompressed result = decompress(packed, format, std::as_writable_bytes(std::span(bytes)));
    switch (result.status) {
    case Decompressed::Status::ok: break;
    case Decompressed::Status::too_large: data.fail("the packed data holds more tiles than the layer has cells");
    case Decompressed::Status::damaged: data.fail(fmt::format("the {} data is broken or cut short", name));
    case Decompressed::Status::no_decoder:
        data.fail("the layer is compressed with Zstandard, which this build cannot read; in Tiled, set the map's Tile "
                  "Layer Format to zlib, or use `reprise pack --target windows` in a build that can");
    }
    bytes.resize(result.size);
    return bytes;
}

std::vector<std::uint32_t> gids_from_base64(Node data, Compression compression, std::size_t count) {
    std::string bytes = decode_base64(data);
    if (count == 0) return {};
    if (compression != Compression::none) bytes = unpack(data, bytes, compression, count * 4);
    if (bytes.size() % 4 != 0) data.fail(fmt::format("holds {} bytes, but a tile takes four", bytes.size()));
    std::vector<std::uint32_t> gids(bytes.size() / 4);
    for (std::size_t at = 0; at < bytes.size(); ++at)
        gids[at / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[at])} << at % 4 * 8;
    return gids;
}

std::vector<std::uint32_t> gids_from_csv(Node data) {
    std::vector<std::uint32_t> gids;
    for (std::string_view rest = trim_space(data.text()); !rest.empty();) {
        const std::size_t comma = std::min(rest.find(','), rest.size());
        const std::string_view field = trim_space(rest.substr(0, comma));
        const auto gid = number_in<std::uint32_t>(field);
        if (!gid)
            data.fail(
                fmt::format("value {} should be a tile's id, but is \"{}\"", gids.size() + 1, field.substr(0, 24)));
        gids.push_back(*gid);
        rest.remove_prefix(std::min(comma + 1, rest.size()));
    }
    return gids;
}

/// The data of one rectangle of a tile layer.
struct Patch {
    Node holder, data;
    CellArea area;
};

/// Has a tile layer's encoding and its chunks.
Node format_of(Node layer) { return layer.is_xml() ? layer["data"] : layer; }

Encoding encoding_of(Node layer) { return format_of(layer)["encoding"].choice<Encoding>({"xml", "csv", "base64"}); }

Compression compression_of(Node layer) {
    return format_of(layer)["compression"].choice<Compression>({"none", "zlib", "gzip", "zstd"});
}

std::vector<Patch> patches_of(Node layer, const Level& level) {
    std::vector<Patch> patches;
    const auto add = [&](Node holder, Node data) {
        patches.push_back({holder,
                           data,
                           {holder["x"].integer(-max_level_side, max_level_side, 0),
                            holder["y"].integer(-max_level_side, max_level_side, 0),
                            holder["width"].integer(0, max_level_side, level.size.x),
                            holder["height"].integer(0, max_level_side, level.size.y)}});
    };
    for (const Node chunk : format_of(layer).all("chunks", "chunk")) add(chunk, chunk.is_xml() ? chunk : chunk["data"]);
    // An empty layer of an infinite map has a size, but no data.
    const Node data = layer["data"];
    const bool blank = !data || (data.is_xml() && trim_space(data.text()).empty() && !data["tile"]);
    if (patches.empty() && !(level.infinite && blank)) add(layer, data.required());
    return patches;
}

std::vector<std::uint32_t> read_gids(Node data, Encoding encoding, Compression compression, std::size_t count) {
    if (data.kind() == NodeKind::list) return data.wholes(UINT32_MAX);
    if (encoding == Encoding::base64) return gids_from_base64(data, compression, count);
    if (encoding == Encoding::csv) return gids_from_csv(data);
    if (!data.is_xml()) data.expected("a list of tile ids, as the layer names no encoding");
    std::vector<std::uint32_t> gids;
    for (const Node tile : data.all("", "tile"))
        gids.push_back(tile["gid"] ? static_cast<std::uint32_t>(tile["gid"].whole(0, UINT32_MAX)) : 0);
    return gids;
}

} // namespace

Tile tile_from_gid(std::uint32_t gid) { return {gid & 0x0fffffff, static_cast<std::uint8_t>(gid >> 28)}; }

void fail_unknown_tile(Node place, const Level& level, Tile tile, std::string_view what) {
    const LevelTileset* owner = level.tileset_of(tile);
    if (!owner) place.fail(fmt::format("{} has the tile id {}, which belongs to no tileset", what, tile.id));
    place.fail(fmt::format("{} has the tile id {}, but tileset \"{}\" (from id {}) has no tile {}", what, tile.id,
                           owner->tileset->name, owner->first_id, tile.id - owner->first_id));
}

void spend_on_cells(Node layer, const Level& level, LevelBudget& budget) {
    for (const Patch& patch : patches_of(layer, level)) budget.spend_cells(patch.holder, patch.area);
}

std::optional<ZstdLayer> unpack_zstd_layer(Node layer, const Level& level) {
    if (encoding_of(layer) != Encoding::base64 || compression_of(layer) != Compression::zstd) return std::nullopt;
    ZstdLayer found{format_of(layer)["compression"]};
    for (const auto& [holder, data, area] : patches_of(layer, level)) {
        const std::size_t size = static_cast<std::size_t>(area.width) * area.height * 4;
        if (size == 0 || data.kind() == NodeKind::list) continue;
        found.patches.emplace_back(data, unpack(data, decode_base64(data), Compression::zstd, size));
    }
    return found;
}

Cells<Tile> read_cells(Node layer, const Level& level) {
    const Encoding encoding = encoding_of(layer);
    const Compression compression = compression_of(layer);
    const std::string_view name = layer["name"].text("");
    Cells<Tile> cells;
    for (const auto& [holder, data, area] : patches_of(layer, level)) {
        const std::size_t count = static_cast<std::size_t>(area.width) * area.height;
        const std::vector<std::uint32_t> gids = read_gids(data, encoding, compression, count);
        if (gids.size() != count)
            data.fail(fmt::format("layer \"{}\" has {} tiles, but its {}x{} cells need {}", name, gids.size(),
                                  area.width, area.height, count));

        const std::uint32_t* gid = gids.data();
        Tile* block = nullptr; // the one last written to, which saves a lookup for each cell
        Vec2i corner;
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x) {
                const Tile tile = tile_from_gid(*gid++);
                if (!tile) continue;
                if (!level.kind_of(tile))
                    fail_unknown_tile(data, level, tile, fmt::format("cell {}, {} of layer \"{}\"", x, y, name));
                if (!block || corner != Cells<Tile>::block_of({x, y})) {
                    corner = Cells<Tile>::block_of({x, y});
                    block = &cells[corner];
                }
                block[Cells<Tile>::index_of({x, y})] = tile;
            }
    }
    return cells;
}

} // namespace reprise::detail
