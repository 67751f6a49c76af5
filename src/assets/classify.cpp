#include "assets/classify.hpp"

#include "core/internal.hpp"

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <cctype>
#include <set>

namespace reprise {
namespace {

struct ExtensionsOfKind {
    AssetKind kind;
    std::string_view extensions;
};

constexpr ExtensionsOfKind kinds_by_extension[] = {
    {AssetKind::image, ".png.jpg.jpeg.webp.bmp.tga.gif."},
    {AssetKind::font, ".ttf.otf.ttc."},
    {AssetKind::sound, ".wav.ogg.oga.opus.mp3.flac."},
    {AssetKind::music, ".mod.xm.s3m.it.mptm."},
    {AssetKind::sheet, ".sheet.aseprite.ase."},
    {AssetKind::map, ".tmx.tmj.world.ldtk.tsx.tsj."},
    {AssetKind::shader, ".glsl.frag."},
    {AssetKind::demo, ".rec."},
    {AssetKind::data, ".json."},
};

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

std::string lower_case_extension(std::string_view path) {
    return lower_case(path.substr(without_extension(path).size()));
}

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

/// Gathers the keys of a document's outermost object, and builds nothing.
struct OuterKeys final : nlohmann::json::json_sax_t {
    bool key(std::string& name) override {
        if (depth == 1) keys.insert(name);
        at_type = depth == 1 && name == "type";
        return true;
    }
    bool start_object(std::size_t) override { return nest(1); }
    bool end_object() override { return nest(-1); }
    bool start_array(std::size_t) override { return nest(1); }
    bool end_array() override { return nest(-1); }
    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const std::string&) override { return true; }
    bool string(std::string& text) override {
        if (at_type) type = text;
        return true;
    }
    bool binary(binary_t&) override { return true; }
    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception&) override { return false; }

    bool nest(int change) {
        depth += change;
        // An outermost list has no keys, and no loader goes much deeper than this.
        return depth < 1024 && (depth < 2 || !keys.empty());
    }

    std::set<std::string> keys;
    std::string type; ///< The value of the key "type".
    bool at_type = false;
    int depth = 0;
};

/// A damaged file is judged by the keys before the damage, so that its own loader can say what is wrong.
AssetKind kind_of_json(std::string_view text) {
    // Any loader will refuse such a file, so its start is enough.
    if (detail::has_too_many_values(text)) text = text.substr(0, 1 << 16);
    OuterKeys outer;
    const detail::StrictCommas json(text);
    const bool whole = nlohmann::json::sax_parse(json.text(), &outer, nlohmann::json::input_format_t::json, true, true);
    const auto has = [&](const char* key) { return outer.keys.contains(key); };
    if (has("layers") && (has("tilewidth") || has("orientation") || has("infinite"))) return AssetKind::map;
    if (has("jsonVersion") && has("defs")) return AssetKind::map;
    if (has("frames") && (has("meta") || !whole)) return AssetKind::sheet;
    if (has("tilewidth") && (has("tilecount") || has("image") || has("tiles"))) return AssetKind::map;
    const bool object_template = has("object") && outer.type == "template";
    const bool ldtk_level = has("layerInstances");
    return object_template || ldtk_level ? AssetKind::other : AssetKind::data;
}

/// Only the root's name counts, so the file's start is enough, and damage after it is left to the loader.
AssetKind kind_of_xml(std::string_view text) {
    pugi::xml_document start;
    start.load_buffer(text.data(), std::min<std::size_t>(text.size(), 1 << 16));
    return equal_ignoring_case(start.document_element().name(), "TextureAtlas") ? AssetKind::sheet : AssetKind::other;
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

bool is_tracker_module(std::string_view path) { return kind_by_extension(path) == AssetKind::music; }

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
