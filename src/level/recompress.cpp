#include "level/recompress.hpp"

#include "level/tiled.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

std::string encode_base64(std::string_view bytes) {
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        const std::uint64_t bits = big_endian(bytes, at, count) << 8 * (3 - count);
        for (std::size_t digit = 0; digit < 4; ++digit)
            text += digit <= count ? base64_digits[bits >> (18 - 6 * digit) & 63] : '=';
    }
    return text;
}

/// A node whose text is to change.
struct NodeReplacement {
    Node node;
    std::string text;
};

std::vector<NodeReplacement> zlib_edits(Node root) {
    MissingFiles missing;
    TiledFiles files(missing);
    const PackedMap map = read_tiled_map(root, files);
    std::vector<NodeReplacement> edits;
    for (const auto& [layer, index] : map.tile_layers) {
        const std::optional<ZstdLayer> found = unpack_zstd_layer(layer, map.level);
        if (!found) continue;
        edits.push_back({found->compression, "zlib"});
        for (const auto& [data, bytes] : found->patches)
            edits.push_back({data, encode_base64(zlib_compress(bytes, CompressionLevel::normal))});
    }
    return edits;
}

std::string with_edits(std::string_view file, const std::vector<NodeReplacement>& edits) {
    std::map<std::size_t, std::pair<std::size_t, std::string_view>> by_offset;
    for (const NodeReplacement& edit : edits) {
        const std::optional<std::string_view> old = edit.node.spelling();
        if (!old) edit.node.fail("cannot convert the layer from Zstandard; in Tiled, set Tile Layer Format to zlib");
        by_offset[old->data() - file.data()] = {old->size(), edit.text};
    }
    std::string edited;
    std::size_t copied = 0;
    for (const auto& [offset, change] : by_offset) {
        const std::string_view old = file.substr(offset, change.first);
        edited.append(file.substr(copied, offset - copied)).append(change.second);
        edited.append(std::ranges::count(old, '\n'), '\n');
        copied = offset + old.size();
    }
    return edited.append(file.substr(copied));
}

} // namespace

std::optional<std::string> map_without_zstd(const AssetSource& source) {
    std::optional<Document> document;
    std::vector<NodeReplacement> edits;
    try {
        expect_room_for(document.emplace(source));
        edits = zlib_edits(document->root());
    } catch (const Error&) {
        return std::nullopt; // If it is a map, loading it gives the same error, to someone who can report it.
    }
    if (edits.empty()) return std::nullopt;
    return with_edits(source.bytes(), edits);
}

} // namespace reprise::detail
