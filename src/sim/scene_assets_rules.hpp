#pragma once

namespace reprise {
class Rulebook;
}

namespace reprise::detail {

/// Loads and frees each scene's `SceneAssets`.
void add_scene_assets_rules(Rulebook& book);

} // namespace reprise::detail
