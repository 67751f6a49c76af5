#include "level/property_values.hpp"
#include "level/tiled.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace reprise::detail {
namespace {

constexpr std::string_view class_use_names[] = {"property", "map", "layer", "object", "tile", "tileset"};

/// Before Tiled 1.9 there were object types, for objects and tiles, and classes that did not say what they were for.
bool is_class_for(Node type, ClassUse use) {
    if (!type["members"]) return use == ClassUse::object || use == ClassUse::tile;
    const auto names_use = [&](Node name) { return name.text() == class_use_names[static_cast<int>(use)]; };
    return !type["useAs"] || std::ranges::any_of(type["useAs"].items(), names_use);
}

/// A project above the assets folder names a file as "assets/hero.png", which gives "../assets/hero.png". As an asset
/// it is "hero.png".
void make_asset_path(const AssetSource& map, Property& property) {
    for (Property& item : property.items) make_asset_path(map, item);
    if (property.kind != PropertyKind::file || !property.text.starts_with("../")) return;
    std::string_view rest = property.text;
    int climbed = 0;
    for (; rest.starts_with("../"); ++climbed) rest.remove_prefix(3);
    for (; climbed > 0; --climbed) rest.remove_prefix(rest.find('/') + 1);
    if (std::string path(rest); asset_file_exists(map, path)) property.text = std::move(path);
}

/// In JSON the members of a class are bare values. One that no longer fits its type stays as it is.
void restore_member_type(const std::string& origin, std::string_view type, Property& member) {
    if (member.kind == PropertyKind::text && (type == "color" || type == "file")) {
        if (member.text.empty()) {
            member.kind = PropertyKind::none;
        } else if (type == "file") {
            member.kind = PropertyKind::file;
            member.text = resolve_asset_path(origin, member.text);
        } else if (const std::optional<Color> color = parse_color(member.text)) {
            member = {.name = member.name, .kind = PropertyKind::color, .color = *color};
        }
    } else if (member.kind == PropertyKind::integer && type == "float") {
        member.kind = PropertyKind::real;
    } else if (member.kind == PropertyKind::integer && type == "object") {
        if (member.number != 0) member.text = fmt::format("{}", member.number);
        member.kind = member.number != 0 ? PropertyKind::object : PropertyKind::none;
        member.number = 0;
    }
}

} // namespace

void TiledClasses::look_from(const AssetSource& map) {
    map_ = map;
    project_ = nullptr;
}

Properties TiledClasses::set_on(Node owner) {
    Properties properties = read_properties(owner);
    for (Property& property : properties.all) complete(owner, owner.source().path(), property, 0);
    return properties;
}

Properties TiledClasses::with_defaults(Node place, ClassUse use, std::string_view name, Properties own) {
    const Class* found = find(use, name);
    if (!found) return own;
    Properties defaults;
    for (const auto& [member_name, member] : *found) defaults.all.push_back(default_of(place, member, 0));
    return overlaid(defaults, std::move(own));
}

const TiledClasses::Class* TiledClasses::find(ClassUse use, std::string_view name) {
    if (name.empty() || !map_) return nullptr;
    if (!project_) {
        const auto depth = static_cast<int>(std::ranges::count(map_->path(), '/'));
        std::string folder = "./";
        project_ = &project_in(folder);
        for (int climbed = 0; project_->empty() && climbed < depth + max_project_height; ++climbed)
            project_ = &project_in(folder += "../");
    }
    if (const auto found = project_->find({use, std::string(name)}); found != project_->end())
        return found->second.get();
    // A class is typed by hand, and finds its prefab in any case.
    for (const auto& [key, members] : *project_)
        if (key.first == use && same_name(key.second, name)) return members.get();
    return nullptr;
}

const TiledClasses::Project& TiledClasses::project_in(const std::string& relative) {
    const auto [entry, is_new] = projects_.try_emplace(path_from(*map_, relative));
    Project& project = entry->second;
    if (!is_new) return project;

    std::vector<std::string> names = map_->siblings_in(relative);
    std::erase_if(names, [](const std::string& name) { return name.starts_with('.') || !defines_tiled_classes(name); });
    // An export may be older than its project, so the project's classes go first.
    std::ranges::stable_partition(names, [](const std::string& name) { return name.ends_with(".tiled-project"); });
    for (const std::string& name : names) {
        const Document document(map_->sibling(relative + name));
        expect_room_for(document);
        read_classes(document.root(), project);
    }
    return project;
}

void TiledClasses::read_classes(Node root, Project& project) {
    const bool is_export = root.kind() == NodeKind::list;
    for (const Node type : is_export ? root.items() : root.all("propertyTypes", "objecttype")) {
        if (type["type"].text("class") != "class") continue;
        const auto members = std::make_shared<Class>();
        for (const Node node : type.all(type["members"] ? "members" : "properties", "property"))
            members->emplace(node["name"].text(),
                             Member{std::string(node["type"].text("")), read_property(node), root.source().path()});
        for (int index = 0; index < std::ssize(class_use_names); ++index)
            if (const auto use = static_cast<ClassUse>(index); is_class_for(type, use))
                project.emplace(std::pair{use, std::string(type["name"].text())}, members);
    }
}

void TiledClasses::complete(Node place, const std::string& origin, Property& value, int depth) {
    const Class* found = value.kind == PropertyKind::group ? find(ClassUse::property, value.type) : nullptr;
    if (!found) {
        for (Property& item : value.items) complete(place, origin, item, depth);
        return;
    }
    if (depth == max_class_depth)
        place.fail(
            fmt::format("the project's class \"{}\" holds itself, or classes are nested deeper than the limit of {}",
                        value.type, max_class_depth));
    for (Property& item : value.items) {
        if (const auto member = found->find(item.name); member != found->end()) {
            restore_member_type(origin, member->second.type, item);
            if (item.type.empty()) item.type = member->second.fallback.type;
        }
        complete(place, origin, item, depth + 1);
    }
    Properties defaults;
    for (const auto& [name, member] : *found)
        if (std::ranges::find(value.items, name, &Property::name) == value.items.end())
            defaults.all.push_back(default_of(place, member, depth + 1));
    value.items = overlaid(defaults, {std::move(value.items)}).all;
}

Property TiledClasses::default_of(Node place, const Member& member, int depth) {
    Property value = member.fallback;
    budget_.spend_on(place, Properties{{value}});
    value.is_default = true;
    complete(place, member.origin, value, depth);
    make_asset_path(*map_, value);
    return value;
}

} // namespace reprise::detail
