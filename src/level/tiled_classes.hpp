#pragma once

#include "level/loading.hpp"

#include <map>
#include <optional>

namespace reprise::detail {

/// What a class can be given to. A project may have classes of one name for different uses.
enum class ClassUse { property, map, layer, object, tile, tileset };

/// The classes of the Tiled project that a map belongs to. A map holds only the members that were set, and names no
/// project, so the nearest one at or above its folder is taken. None is read until a class is asked for.
class TiledClasses {
public:
    /// The map or tileset whose project the calls that follow use.
    void look_from(const AssetSource& map);

    /// The properties that `owner` sets. A value of a class has all its members, each with its type.
    Properties set_on(Node owner);
    /// `own` over the defaults of the class `name`, if there is one.
    Properties with_defaults(Node place, ClassUse use, std::string_view name, Properties own);
    /// Both, for a map, a layer or a tileset.
    Properties properties_of(Node owner, ClassUse use) {
        return with_defaults(owner, use, owner["class"].text(""), set_on(owner));
    }

private:
    struct Member {
        /// Tiled's name for its type, which an empty default does not show.
        std::string type;
        Property fallback;
        /// The path of the file that defines it, from which the files in its default count.
        std::string origin;
    };
    using Class = std::map<std::string, Member>;
    using Project = std::map<std::pair<ClassUse, std::string>, std::shared_ptr<const Class>>;

    const Class* find(ClassUse use, std::string_view name);
    const Project& project_in(const std::string& relative);
    static void read_classes(Node root, Project& project);
    /// `origin` is the path of the file that holds the value.
    void complete(Node place, const std::string& origin, Property& value, int depth);
    Property default_of(Node place, const Member& member, int depth);

    std::optional<AssetSource> map_;
    const Project* project_ = nullptr;
    /// By folder; empty for one that has none.
    std::map<std::string, Project> projects_;
    /// Nested classes multiply, so what they add is counted as it is made.
    LevelBudget budget_;
};

} // namespace reprise::detail
