#pragma once

#include <string>

namespace reprise {

/// As a scene's state, loads a folder of assets when the scene is entered and frees it when the scene is left:
///
///     game.scene<Cave>().state(rp::SceneAssets{"cave"});
///
/// The folder stays if a scene below, or the next scene, names it too.
struct SceneAssets {
    static constexpr bool is_configuration = true;

    std::string folder{};
};

} // namespace reprise
