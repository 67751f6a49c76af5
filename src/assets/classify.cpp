#include "assets/document.hpp"
#include "assets/mounts.hpp"
#include "assets/xml_format.hpp"
#include "core/internal.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace reprise {
namespace {

constexpr std::pair<AssetKind, std::string_view> kinds_by_extension[] = {
    {AssetKind::image, ".png.jpg.jpeg.webp.bmp.tga.gif."},
    {AssetKind::font, ".ttf.otf.ttc.otc.fnt.fonts."},
    {AssetKind::sound, ".wav.ogg.oga.opus.mp3.flac."},
    {AssetKind::music, ".mod.xm.s3m.it.mptm."},
    {AssetKind::sheet, ".sheet.aseprite.ase."},
    {AssetKind::map, ".tmx.tmj.world.ldtk.tsx.tsj."},
    {AssetKind::shader, ".glsl.frag."},
    {AssetKind::demo, ".rec."},
    {AssetKind::data, ".json."},
};

AssetKind kind_by_extension(std::string_view path) {
    const std::string extension = lower_case_extension(path);
    for (const auto& [kind, extensions] : kinds_by_extension) {
        if (!extension.empty() && extensions.find(extension + '.') != std::string_view::npos) return kind;
    }
    return AssetKind::other;
}

bool has_word(std::string_view path, std::string_view word) {
    const auto is_letter = [&](std::size_t at) { return at < path.size() && path[at] >= 'a' && path[at] <= 'z'; };
    for (std::size_t at = path.find(word); at != std::string_view::npos; at = path.find(word, at + 1)) {
        if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
    }
    return false;
}

/// A damaged file is judged by the keys before the damage, so that its own loader can say what is wrong.
AssetKind kind_of_json(std::string_view text) {
    if (detail::trim_space(text).starts_with('[')) return AssetKind::data;
    // Any loader will refuse such a file, so its start is enough.
    if (detail::has_too_many_values(text)) text = text.substr(0, 1 << 16);
    std::set<std::string, std::less<>> outer_keys;
    bool is_template = false, whole = true;
    try {
        detail::scan_json(text, {.max_depth = detail::max_value_json_depth}, [&](const detail::JsonToken& token) {
            if (token.depth != 1) return;
            outer_keys.emplace(token.key);
            if (token.key == "type") is_template = token.text == "template";
        });
    } catch (const Error&) {
        whole = false;
    }
    const auto has = [&](const char* key) { return outer_keys.contains(key); };
    if (has("layers") && (has("tilewidth") || has("orientation") || has("infinite"))) return AssetKind::map;
    if (has("jsonVersion") && has("defs")) return AssetKind::map;
    if (has("frames") && (has("meta") || !whole)) return AssetKind::sheet;
    if (has("tilewidth") && (has("tilecount") || has("image") || has("tiles"))) return AssetKind::map;
    const bool object_template = has("object") && is_template;
    const bool ldtk_level = has("layerInstances");
    return object_template || ldtk_level ? AssetKind::other : AssetKind::data;
}

AssetKind kind_of_xml(std::string_view text) {
    // A program has the reader if any of its own assets is named so.
    if (!detail::linked_xml) return AssetKind::other;
    const auto root = detail::linked_xml->root_name(text);
    if (equal_ignoring_case(root, "TextureAtlas")) return AssetKind::sheet;
    return root == "font" && text.find("<common") != text.npos ? AssetKind::font : AssetKind::other;
}

} // namespace

std::string_view detail::name_of(AssetKind kind) {
    constexpr std::string_view names[] = {"image", "sheet",  "font", "sound", "music",
                                          "map",   "shader", "data", "demo",  "file"};
    return names[static_cast<int>(kind)];
}

std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view without_extension(std::string_view path) {
    const std::string_view name = file_name_of(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? path : path.substr(0, path.size() - name.size() + dot);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
}

std::string lower_case_extension(std::string_view path) {
    return lower_case(path.substr(without_extension(path).size()));
}

bool is_tracker_module(std::string_view path) { return kind_by_extension(path) == AssetKind::music; }

bool defines_tiled_classes(std::string_view path) {
    const std::string_view name = file_name_of(path);
    return name.ends_with(".tiled-project") || equal_ignoring_case(name, "propertytypes.json") ||
           equal_ignoring_case(name, "objecttypes.json") || equal_ignoring_case(name, "objecttypes.xml");
}

AssetKind classify(const Mounts& mounts, const std::string& path) {
    const AssetKind kind = kind_by_extension(path);
    if (kind == AssetKind::sound && has_word(lower_case(path), "music")) return AssetKind::music;
    const std::string extension = lower_case_extension(path);
    try {
        if (extension == ".json") return kind_of_json(mounts.read(path));
        if (extension == ".xml") return kind_of_xml(mounts.read(path));
        // Adobe's colour swatches have this extension too.
        if (extension == ".ase" && mounts.read(path).starts_with("ASEF")) return AssetKind::other;
    } catch (const Error&) {
        return kind; // Loading it will give the same error, to someone who can report it.
    }
    return kind;
}

} // namespace reprise
