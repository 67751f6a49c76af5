#include "level/loading.hpp"

#include <reprise/assets/pixels.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace reprise {
namespace detail {
namespace {

std::size_t bytes_in(const std::vector<Property>& properties) {
    std::size_t bytes = 0;
    for (const Property& property : properties)
        bytes += sizeof property + property.name.size() + property.type.size() + property.text.size() +
                 bytes_in(property.items);
    return bytes;
}

/// An LDtk level with a file of its own names files from its project's folder, where its lines mean nothing.
int line_in(const AssetSource& base, Node file) { return base.path() == file.source().path() ? file.line() : 0; }

} // namespace

void LevelBudget::spend_cells(Node place, CellArea area) {
    constexpr int side = Cells<Tile>::block_side;
    const Vec2i span =
        Cells<Tile>::block_of({area.right() - 1, area.bottom() - 1}) - Cells<Tile>::block_of({area.x, area.y});
    if (!area.empty()) cells_ += std::int64_t{span.x + side} * (span.y + side);
    if (cells_ > max_level_cells)
        place.fail(fmt::format("with these {}x{} cells, the layers hold more than the limit of {} cells", area.width,
                               area.height, max_level_cells));
}

void LevelBudget::spend_tiles(Node place, std::int64_t count) {
    tiles_ += count;
    if (tiles_ > max_level_tiles)
        place.fail(fmt::format("the tilesets hold more than the limit of {} tiles", max_level_tiles));
}

void LevelBudget::spend_on(Node place, const Properties& properties) { spend_bytes(place, bytes_in(properties.all)); }

void LevelBudget::spend_on(Node place, const LevelObject& object) {
    spend_on(place, object.properties);
    spend_bytes(place, object.name.size() + object.type.size() + object.text.text.size() +
                           object.outline.size() * sizeof(Vec2));
}

void LevelBudget::spend_on(Node place, const LevelLayer& layer) {
    spend_on(place, layer.properties);
    spend_bytes(place, sizeof layer + layer.name.size());
    for (const std::string& group : layer.groups) spend_bytes(place, sizeof(std::string) + group.size());
    for (const GridValue& value : layer.legend) spend_bytes(place, sizeof value + value.name.size());
}

void LevelBudget::spend_bytes(Node place, std::size_t bytes) {
    bytes_ += static_cast<std::int64_t>(bytes);
    if (bytes_ > max_object_bytes)
        place.fail(
            fmt::format("layers, objects and properties take more than the limit of {} MB", max_object_bytes >> 20));
}

void LevelBudget::warn_once(Node place, const std::string& message) {
    if (warned_.insert(message).second) place.warn(message);
}

void expect_room_for(const Document& document) {
    const std::size_t layers = document.count("layers", "layer") + document.count("layerInstances", "group") +
                               document.count("", "objectgroup") + document.count("", "imagelayer");
    const std::size_t objects = document.count("objects", "object") + document.count("entityInstances", "");
    const std::size_t properties = document.count("properties", "property") + document.count("value", "item") +
                                   document.count("fieldInstances", "") + document.count("__value", "");
    LevelBudget().spend_bytes(document.root(), layers * sizeof(LevelLayer) + objects * sizeof(LevelObject) +
                                                   properties * sizeof(Property));
}

bool MissingFiles::finds(const AssetSource& base, Node file, std::string_view what) {
    constexpr std::size_t most_named = 50;
    if (base.has_sibling(file.text())) return true;
    if (!paths_.insert(path_from(base, file.text())).second) return false;
    try {
        base.sibling(file.text(), what, line_in(base, file));
    } catch (const Error& error) {
        if (!message_.empty()) message_ += error_separator;
        message_ += error.what();
    }
    if (paths_.size() == most_named) report();
    return false;
}

void MissingFiles::report() const {
    if (!message_.empty()) throw Error(message_);
}

ImageFile read_image_file(const AssetSource& base, Node file, std::optional<Color> key) {
    const int line = line_in(base, file);
    const AssetSource image = base.sibling(file.text(), "image", line);
    if (!key) return {base.handle<Pixels>(file.text(), "image", line), Pixels::measure(image)};

    Pixels pixels = Pixels::load(image);
    const Vec2i size{pixels.width, pixels.height};
    key->a = 255;
    std::replace(pixels.colors.begin(), pixels.colors.end(), *key, Color{0, 0, 0, 0});
    return {image.derive(fmt::format("without {:02x}{:02x}{:02x}", key->r, key->g, key->b), std::move(pixels)), size};
}

std::string path_from(const AssetSource& source, std::string_view relative) {
    return resolve_asset_path(source.path(), relative);
}

std::string stem_of(std::string_view path) { return std::filesystem::path(path).stem().string(); }

std::vector<Vec2> outline_of(Rect box) {
    return {box.position(), {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
}

constexpr LevelFormat tiled_reader{read_tiled};
constexpr LevelFormat ldtk_reader{read_ldtk};

} // namespace detail

Level Level::load(const AssetSource& source) {
    const detail::Document document(source);
    detail::expect_room_for(document);
    const detail::Node root = document.root();
    const bool ldtk = !root.is_xml() && (root["jsonVersion"] || root["defs"] || root["layerInstances"]);
    const detail::LevelFormat& format =
        ldtk ? require_reader(detail::linked_ldtk, detail::OptionalFormat::ldtk, source)
             : require_reader(detail::linked_tiled, detail::OptionalFormat::tiled, source);
    detail::MissingFiles missing;
    try {
        Level level = format.read(root, missing);
        missing.report();
        return level;
    } catch (const Error&) {
        // A later error may only follow from a missing file.
        missing.report();
        throw;
    }
}

} // namespace reprise
