#pragma once

#include "level/loading.hpp"

#include <reprise/assets/pixels.hpp>

#include <map>

namespace reprise::detail {

/// The definitions of an LDtk project, which its levels refer to by `uid`.
class LdtkDefinitions {
public:
    struct Atlas {
        LevelTileset entry{};
        Image image{};
        /// The image's path among the assets, or else why it cannot be shown.
        std::string path{};
        std::string lack{};
        std::optional<AssetSource> file{};
        int columns = 0, rows = 0, padding = 0, pitch = 1;
    };

    LdtkDefinitions(Node defs, LevelBudget& budget, MissingFiles& missing);

    /// Each fails at `uid` if the project has no such definition.
    const Atlas& atlas(Node uid) const;
    Node layer(Node uid) const;
    /// Empty if the project has no such definition: an entity says all but how its picture is fitted.
    std::optional<Node> entity(Node uid) const;
    /// The tileset of an entity's or a field's tile. LDtk keeps those when it is deleted: that gives a warning, and
    /// null.
    const Atlas* atlas_of_picture(Node tile) const;
    /// Every tileset, by rising first id.
    const std::vector<LevelTileset>& tilesets() const { return tilesets_; }
    /// The file that paths count from, even in a level that has a file of its own.
    const AssetSource& project() const { return project_; }
    /// An image of `size` that repeats `source`, but for the `borders` (top, right, bottom, left), which keep to its
    /// edges. Empty once such images would take too much memory.
    Image tiled_image(const Atlas& atlas, Rect source, Vec2 size, const std::array<int, 4>& borders);

private:
    void read_atlas(Node node, LevelBudget& budget, MissingFiles& missing);

    const AssetSource& project_;
    std::map<int, Atlas> atlases_;
    std::map<int, Node> layers_, entities_;
    std::vector<LevelTileset> tilesets_;
    std::map<std::string, Pixels> atlas_pixels_;
    std::map<std::string, Image> tiled_images_;
    double tiled_pixels_ = 0;
};

/// The fields of a level or an entity. Points count in the cells of `layer`.
Properties read_ldtk_fields(Node owner, const LevelLayer& layer, const LdtkDefinitions& definitions);

LevelObject read_ldtk_entity(Node node, const LevelLayer& layer, LdtkDefinitions& definitions, LevelBudget& budget);

LevelLayer read_ldtk_layer(Node node, LdtkDefinitions& definitions, LevelBudget& budget);

/// A list of two numbers.
Vec2 ldtk_pair(Node list);

} // namespace reprise::detail
