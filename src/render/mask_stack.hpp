#pragma once

#include "render/batcher.hpp"
#include "render/radix_sort.hpp"

#include <array>
#include <optional>

namespace reprise::detail {

/// Keeps the masks that are in force in textures, one for each level of nesting. A level holds its own mask multiplied
/// by all beneath it, so a shader reads only the last. A mask's own runs may be masked too, and use the levels above.
class MaskStack {
public:
    /// Draws the sorted runs of a mask's pass, whose own masks start at that level.
    using DrawMask = FunctionRef<void(const DrawPass&, std::span<const DrawRun>, const DrawTarget&, std::size_t level)>;

    MaskStack(const gl::Api& gl, Batcher& batcher) : gl_(gl), batcher_(batcher) {}

    /// Call it when the levels from this one on are to serve another destination.
    void forget(std::size_t level) { valid_ = std::min(valid_, level); }
    /// Gives the batcher the masks of `run`, and draws those that the levels from `first_level` on do not hold yet.
    void apply(const DrawList& list, const DrawPass& pass, const DrawRun& run, std::size_t first_level,
               const TextureRegion& white, DrawMask draw);

    void each_texture(FunctionRef<void(const gl::Texture&)> visit) const;

private:
    static constexpr std::size_t max_levels = 8;

    struct Level {
        std::uint32_t mask = no_mask;
        std::optional<gl::RenderTexture> target{};
        RunSorter sorter{};
    };

    BatchMask held_at(const DrawList& list, std::size_t level) const;
    /// An empty texture that matches `destination` pixel for pixel.
    DrawTarget cleared(Level& level, const DrawTarget& destination, Rect area);
    void multiply(const MaskCommand& mask, BatchMask outer, const TextureRegion& white);

    const gl::Api& gl_;
    Batcher& batcher_;
    std::array<Level, max_levels> levels_{};
    std::size_t valid_ = 0; ///< So many levels hold what their `mask` says.
};

} // namespace reprise::detail
