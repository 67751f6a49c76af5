#include "render/mask_stack.hpp"

#include <algorithm>

namespace reprise::detail {

void MaskStack::apply(const DrawList& list, const DrawPass& pass, const DrawRun& run, std::size_t first_level,
                      const TextureRegion& white, DrawMask draw) {
    std::array<std::uint32_t, max_levels> wanted{};
    std::size_t end = first_level;
    const auto want = [&](std::uint32_t mask) {
        if (end == max_levels) fail("masks lie more than {} deep in each other", max_levels);
        wanted[end++] = mask;
    };
    for (const LayerMask& layers : pass.layer_masks)
        if (layers.covers(run)) want(layers.mask);
    const auto own = static_cast<std::ptrdiff_t>(end);
    for (std::uint32_t mask = list.states[run.state].mask; mask != no_mask; mask = list.masks[mask].outer) want(mask);
    std::reverse(wanted.begin() + own, wanted.begin() + static_cast<std::ptrdiff_t>(end));

    for (std::size_t index = first_level; index < end; ++index) {
        Level& level = levels_[index];
        if (index < valid_ && level.mask == wanted[index]) continue;
        batcher_.flush();
        const DrawTarget destination = batcher_.destination();
        const bool was_erasing = batcher_.is_erasing();
        batcher_.set_erasing(false);

        const MaskCommand& mask = list.masks[wanted[index]];
        const DrawPass& its_pass = list.passes[mask.pass];
        level.mask = wanted[index];
        valid_ = index + 1;
        draw(its_pass, level.sorter.sorted(its_pass.runs), cleared(level, destination, mask.area), index + 1);
        if (index > first_level) multiply(mask, held_at(list, index - 1), white);
        valid_ = index + 1;

        batcher_.set_erasing(was_erasing);
        batcher_.set_destination(destination);
    }
    batcher_.set_mask(end > first_level ? held_at(list, end - 1) : BatchMask{});
}

BatchMask MaskStack::held_at(const DrawList& list, std::size_t level) const {
    const Level& held = levels_[level];
    return {held.target ? &held.target->texture : nullptr, list.masks[held.mask].mode == MaskMode::outside};
}

DrawTarget MaskStack::cleared(Level& level, const DrawTarget& destination, Rect area) {
    const Vec2i size = destination.target->texture.size, room = level.target ? level.target->texture.size : Vec2i{};
    if (size.x > room.x || size.y > room.y)
        level.target.emplace(gl_, Vec2i{std::max(size.x, room.x), std::max(size.y, room.y)});
    const DrawTarget target{&*level.target, destination.scale, destination.corner};
    target.target->clear({.a = 0}, destination.pixels_of(area));
    return target;
}

void MaskStack::multiply(const MaskCommand& mask, BatchMask outer, const TextureRegion& white) {
    // Wherever the outer mask hides, this one is made to hide too: by erasing it or, if it is inverted, by filling it.
    const DrawState state{.clip = mask.area, .blend = mask.mode == MaskMode::outside ? Blend::alpha : Blend::erase};
    batcher_.set_mask({outer.texture, !outer.is_inverted});
    batcher_.set_style({&state});
    batcher_.add({corners_of(mask.area.grown(1)), white.area}, {&white, 1});
    batcher_.flush();
}

void MaskStack::each_texture(FunctionRef<void(const gl::Texture&)> visit) const {
    for (const Level& level : levels_)
        if (level.target) visit(level.target->texture);
}

} // namespace reprise::detail
