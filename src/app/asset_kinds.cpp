#include "app/asset_kinds.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <reprise/assets/data.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/audio/clips.hpp>
#include <reprise/canvas/shader.hpp>
#include <reprise/core/detail/reflect.hpp>
#include <reprise/level/level.hpp>
#include <reprise/sprite/sheet.hpp>
#include <reprise/text/typeface.hpp>

#include <fmt/format.h>

namespace reprise {
namespace {

template <class... Contents>
struct ContentList {
    static void support(Assets& assets) { assets.support<Contents...>(); }

    static AssetId open(const Assets& assets, const detail::TypeInfo& handle, const std::string& file) {
        AssetId id{};
        ((id = &handle == &detail::type_of<Asset<Contents>>() ? assets.open<Contents>(file).id : id), ...);
        return id;
    }
};

using EngineContents = ContentList<Pixels, SpriteSheet, Typeface, SoundClip, MusicTrack, Level, ShaderSource, DataFile>;

/// The folder that a text file names. The build writes one beside a developer's program.
std::string folder_named_in(const std::filesystem::path& file) {
    const std::string text = read_file(file.string(), 1 << 20);
    const std::string_view line = utf8::without_bom(std::string_view{text}.substr(0, text.find_first_of("\r\n")));
    const std::filesystem::path folder = file.parent_path() / line;
    std::error_code unknown;
    if (line.empty() || !std::filesystem::is_directory(folder, unknown))
        fail("{}: it should name the folder of assets, but there is no folder {:?}", file.string(),
             line.substr(0, 999));
    return folder.string();
}

Assets assets_beside_program() {
    const std::filesystem::path program = program_file();
    const std::string path = (program.parent_path() / program_name(program)).string() + "-assets";
    if (std::filesystem::is_regular_file(path)) return Assets{folder_named_in(path)};
    for (const std::string& place : {path, path + ".zip"}) {
        // A link that leads nowhere is found too, so that the message can name it.
        if (std::filesystem::exists(std::filesystem::symlink_status(place))) return Assets{place};
    }
    return {};
}

} // namespace

Assets find_assets(const std::string& path) {
    Assets assets = path.empty() ? assets_beside_program() : Assets{path};
    EngineContents::support(assets);
    return assets;
}

AssetId open_asset(const Assets& assets, const detail::TypeInfo& handle, const std::string& file) {
    const AssetId id = EngineContents::open(assets, handle, file);
    if (id == AssetId{}) fail("a flag cannot open a {}; use a string, and `Assets::open`", handle.content);
    detail::internals(assets).offer(file);
    // A broken image of a map shows now, even if the run never draws it.
    assets.load(assets.path_of(id));
    return id;
}

} // namespace reprise
