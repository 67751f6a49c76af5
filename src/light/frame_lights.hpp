#pragma once

#include "canvas/internal.hpp"
#include "light/casters.hpp"

#include <vector>

namespace reprise::detail {

/// A point or spot light as this frame shows it, in the world.
struct PlacedLight {
    Entity entity{};
    Vec2 center{};
    float radius = 0, height = 0;
    std::array<float, 3> color{}; ///< With its intensity; 1 is white.
    Vec2 direction{1, 0};
    float half_spread = pi, feather = 0;
    bool shadows = false;
    float source_radius = 0;
    std::size_t first_edge = 0, edge_count = 0; ///< In `FrameLights::edges`.

    /// The box around all that it shines on, after a map that keeps angles.
    Rect bounds(const Affine& map = {}) const;
};

/// The lighting of what one camera shows.
struct LitView {
    Lighting lighting{};
    std::optional<std::uint32_t> target{};
    Rect viewport{};
    bool lights_backdrop = true; ///< What was there before its camera drew anything.
    std::size_t first_light = 0, light_count = 0;
    std::size_t first_map = 0, map_count = 0;
};

struct FrameLights final : LightList {
    explicit FrameLights(const Assets& its_assets) : assets(its_assets) {}

    void clear() override;
    void draw(std::uint32_t index, const LitPass& pass) const override;

    const Assets& assets;
    std::vector<LitView> views;
    std::vector<PlacedLight> lights;
    std::vector<ShadowEdge> edges;      ///< Each is relative to its light.
    std::vector<NormalMap> normal_maps; ///< Those that have an `of`.
    Casters casters;
};

} // namespace reprise::detail
