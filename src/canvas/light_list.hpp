#pragma once

#include <reprise/components/light.hpp>

#include <cstdint>

namespace reprise::detail {

struct LitPass;

/// The lights of a frame. The module `light` implements it, so that a game without lights links none of that.
class LightList {
public:
    virtual ~LightList() = default;
    virtual void clear() = 0;
    /// Executes the `DrawRun::Kind::lighting` whose `first` is `index`.
    virtual void draw(std::uint32_t index, const LitPass& pass) const = 0;
};

/// Quads that take light in a way of their own.
struct SurfaceRange {
    std::uint32_t first = 0, end = 0; ///< In `DrawList::quads`.
    NormalMap normal_map{};
    bool unlit = false;
};

} // namespace reprise::detail
