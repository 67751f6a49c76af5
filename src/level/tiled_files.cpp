#include "level/tiled.hpp"

#include <fmt/core.h>

namespace reprise::detail {

std::optional<Node> TiledFiles::open(Node file, std::string_view what) {
    std::unique_ptr<Document>& document = documents_[path_from(file.source(), file.text())];
    if (document) return document->root();
    if (!missing_.finds(file.source(), file, what)) return {};
    document = std::make_unique<Document>(file.source().sibling(file.text(), what, file.line()));
    expect_room_for(*document);
    return document->root();
}

std::shared_ptr<const Tileset> TiledFiles::tileset(Node node) {
    const Node file = node["source"];
    if (!file) return std::make_shared<const Tileset>(read_tileset(node, *this));

    const auto [entry, is_new] = tilesets_.try_emplace(path_from(file.source(), file.text()));
    std::shared_ptr<const Tileset>& known = entry->second;
    if (known) return known;
    if (!is_new) file.fail(fmt::format("the tileset \"{}\" needs itself, through a template", file.text()));
    if (file.text().starts_with(":/")) {
        // These come with the editor, for its own automapping rules.
        file.warn("Tiled's built-in tilesets are not supported; their tiles are not drawn");
        constexpr std::size_t built_in_tiles = 16;
        return known = std::make_shared<const Tileset>(
                   Tileset{.tiles = std::vector(built_in_tiles, TileKind{.source = {0, 0, 32, 32}})});
    }
    const std::optional<Node> found = open(file, "tileset");
    if (!found) return known = std::make_shared<const Tileset>();
    const Node root = *found;
    if (root.is_xml() ? root.key() != "tileset" : root["type"].text("tileset") != "tileset" || root["layers"])
        file.fail(fmt::format("\"{}\" is not a tileset", file.text()));
    return known = std::make_shared<const Tileset>(read_tileset(root, *this));
}

std::optional<ImageFile> TiledFiles::image_of(Node owner) {
    const Node image = owner["image"];
    const Node file = owner.is_xml() ? image["source"] : image;
    if ((owner.is_xml() && image["data"]) || file.text("").starts_with("data:")) {
        budget.warn_once(image, "images inside the file are not supported and are not drawn; save them as files");
        const Node width = owner.is_xml() ? image["width"] : owner["imagewidth"];
        const Node height = owner.is_xml() ? image["height"] : owner["imageheight"];
        return ImageFile{.size = {width.integer(0, max_tile_side, 0), height.integer(0, max_tile_side, 0)}};
    }
    if (file.text("").empty()) return {};

    const Node key = owner.is_xml() ? image["trans"] : owner["transparentcolor"];
    const std::string name = fmt::format("{}\n{}", path_from(file.source(), file.text()), key.text(""));
    const auto known = images_.find(name);
    if (known != images_.end()) return known->second;
    if (!missing_.finds(file.source(), file, "image")) return {};
    return images_[name] = read_image_file(file.source(), file, key.color());
}

} // namespace reprise::detail
