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

Assets assets_beside_program() {
    for (const char* ending : {"-assets", "-assets.zip"}) {
        const std::string path = program_file().string() + ending;
        // A link that leads nowhere is found too, so that the message can name it.
        if (std::filesystem::exists(std::filesystem::symlink_status(path))) return Assets{path};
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
