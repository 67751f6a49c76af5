#pragma once

#include <reprise/assets/assets.hpp>

namespace reprise::cli {

/// The arguments of the `reprise map` commands.
struct MapOptions {
    std::string file{};
    std::string level{};
    /// The PNG to write.
    std::string picture{};
    bool objects = false;
};

void render_map(Assets& assets, Map map, const MapOptions& options);

/// Returns when the window is closed.
void view_map(Assets& assets, Map map, const MapOptions& options);

} // namespace reprise::cli
