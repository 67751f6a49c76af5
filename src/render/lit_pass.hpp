#pragma once

#include "render/batcher.hpp"

#include <memory>

namespace reprise::detail {

/// The OpenGL objects of the module `light`. They last as long as the renderer, and so as long as its context.
struct LightResources {
    virtual ~LightResources() = default;
};

/// What a `DrawRun::Kind::lighting` is drawn with. It may leave OpenGL in any state.
struct LitPass {
    const gl::Api& gl;
    Atlas& atlas;
    const DrawList& list;
    std::span<const std::span<const TextureRegion>> slots;
    std::span<const DrawRun> beneath; ///< The runs that its pass has drawn so far, in order.
    const DrawState& state;
    const DrawTarget& destination;
    bool sharp;
    /// Draws some of those runs again, into another target, with `Blend::erase`.
    FunctionRef<void(std::span<const DrawRun>, const DrawTarget&)> erase;
    std::unique_ptr<LightResources>& resources;
    RenderStats& stats;
    std::span<const LayerMask> layer_masks;
};

} // namespace reprise::detail
