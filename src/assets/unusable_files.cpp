#include "assets/assets_internals.hpp"
#include "assets/load.hpp"
#include "assets/tools.hpp"
#include "core/internal.hpp"

#include <algorithm>

namespace reprise {
namespace {

constexpr std::pair<std::string_view, std::string_view> advice_by_extension[] = {
    {" .psd .psb .xcf .kra .ora .pdn .clip .procreate .pxo .pyxel .piskel .afphoto .afdesign ",
     "export it as PNG, and keep this file outside the assets"},
    {" .svg .svgz .ai .eps .swf ", "export it as PNG, at the size at which it is drawn"},
    {" .qoi .tif .tiff .avif .heic .jxl .jfif .ico .dds .ktx .ktx2 .pvr .basis .exr .hdr .pcx .pbm .pgm .ppm .apng ",
     "convert it to PNG"},
    {" .bdf .pcf .fon ", "convert it to BMFont's .fnt, or use the .ttf or .otf font that it was made from"},
    {" .woff .woff2 .eot ", "convert it to .ttf or .otf"},
    {" .m4a .aac .wma .aif .aiff .aifc .caf .au .ac3 .amr .ape .wv .weba ", "convert it to Ogg Vorbis or WAV"},
    {" .mid .midi .aup3 .flp .mmp .mmpz .sfxr .bfxrsound ", "render it to Ogg Vorbis or WAV"},
    {" .mp4 .m4v .mov .webm .mkv .avi .ogv ", "export its frames as a sprite sheet, and its sound as Ogg Vorbis"},
    {" .atlas .plist ", "export the atlas as JSON"},
    {" .ogmo .oel .oep ", "make the level in Tiled or LDtk"},
    {" .fs .fsh .hlsl .wgsl .gdshader .shader ", "write it as a .glsl file that defines \"vec4 shade(vec2 uv)\""},
    {" .vert .vs .vsh ", "the engine supplies the vertex shader, so remove it"},
    {" .mo .xliff .xlf ", "give the translations as a .po file"},
    {" .xlsx .xls .ods ", "save it as CSV, in UTF-8"},
    {" .pot ", "it is a template, so keep it outside the assets"},
    {" .zip .7z .rar .tar .gz ", "unpack it"},
};

/// Notes, the parts of maps, and what editors and file managers leave. Only parts of maps are .json and of no kind.
constexpr std::string_view expected_extensions =
    " .txt .md .rst .url .tx .tj .ldtkl .json .tiled-session .tps .import .meta ";
constexpr std::string_view expected_names[] = {
    "license", "licence",     "copying", "copyright",    "readme",  "read me",   "credits",
    "authors", "attribution", "notice",  "contributors", "patents", "changelog",
};

bool is_among(std::string_view extension, std::string_view list) {
    return list.find(fmt::format(" {} ", extension)) != std::string_view::npos;
}

/// Nothing for a file that is expected beside assets.
std::optional<std::string> advice_for(std::string_view path) {
    const std::string name = lower_case(file_name_of(path));
    const std::string extension = name.substr(without_extension(name).size());
    for (const auto& [extensions, advice] : advice_by_extension)
        if (is_among(extension, extensions))
            return fmt::format("the engine cannot use {} files; {}", extension, advice);

    const auto is_in_name = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    if (is_among(extension, expected_extensions) || std::ranges::any_of(expected_names, is_in_name) ||
        without_extension(name) == "ofl" || name == "thumbs.db" || name == "desktop.ini" || defines_tiled_classes(name))
        return {};
    const char* as_catalog = is_among(extension, " .csv .tsv ")
                                 ? R"(. A catalog's header has a column "source", and languages such as "de")"
                                 : "";
    return fmt::format("{}; load it as a type of your own, or move it out of the assets{}",
                       extension.empty() ? "the engine tells a file's kind by its extension, and this has none"
                                         : fmt::format("the engine cannot use this {} file", extension),
                       as_catalog);
}

bool holds_lfs_pointer(const FileTree& tree, const std::string& path) {
    const std::optional<FileStamp> stamp = tree.stamp(path);
    try {
        return stamp && stamp->size < detail::max_lfs_pointer_size && detail::is_lfs_pointer(tree.read(path));
    } catch (const Error&) {
        return false;
    }
}

/// Whether a map looks for its classes in that file's folder.
bool is_above_a_map(std::string_view path, const Assets& assets) {
    const std::string_view folder = path.substr(0, path.size() - file_name_of(path).size());
    return std::ranges::any_of(assets.list(), [&](const AssetInfo& file) {
        const bool is_tileset = file.path.ends_with(".tsx") || file.path.ends_with(".tsj");
        return file.kind == AssetKind::map && !is_tileset && file.path.starts_with(folder);
    });
}

} // namespace

std::vector<std::string> unusable_files(const std::string& folder, const Assets& assets) {
    const std::shared_ptr<const FileTree> tree = open_file_tree(folder);
    const std::vector<detail::FileHash> read = detail::internals(assets).hashes();
    std::vector<std::string> messages;
    for (const AssetInfo& file : assets.list()) {
        const auto tell = [&](std::string_view advice) {
            messages.push_back(fmt::format("{}: {}", tree->display(file.path), advice));
        };
        if (defines_tiled_classes(file.path) && !is_above_a_map(file.path, assets) && is_above_a_map("", assets))
            tell("no map gets its classes from this file; move it to the maps' folder, or to one above");
        if (file.kind != AssetKind::other || std::ranges::binary_search(read, file.path, {}, &detail::FileHash::path))
            continue;
        if (holds_lfs_pointer(*tree, file.path)) {
            tell(detail::lfs_pointer_advice(file.path));
        } else if (const std::optional<std::string> advice = advice_for(file.path)) {
            tell(*advice);
        }
    }
    return messages;
}

} // namespace reprise
