#pragma once

#include <reprise/render/scaling.hpp>
#include <reprise/render/stats.hpp>

#include "render/atlas.hpp"
#include "render/batcher.hpp"
#include "render/radix_sort.hpp"

#include <map>
#include <optional>

namespace reprise::detail {

/// Carries out a `DrawList`.
class Painter {
public:
    Painter(const Assets& assets, Scaling scaling);

    void paint(const DrawList& list, const Destination& screen);
    void clear_targets() { targets_.clear(); }
    RenderStats stats() const;

private:
    struct UserTarget {
        explicit UserTarget(Vec2i size) : target(size) {}

        gl::Target target;
        Piece whole{&target.texture, Rect::at({}, Vec2(target.texture.size))};
    };

    void find_textures(const DrawList& list);
    void paint_pass(const DrawList& list, const DrawPass& pass, const Destination& destination);
    void paint_text(std::string_view text, const TextCommand& command, const DrawState& state, float scale);
    void paint_filter(const DrawState& state, const Destination& destination);

    const Assets& assets_;
    bool sharp_;
    Atlas atlas_;
    Batcher batcher_;
    RunSorter sorter_;
    std::vector<std::span<const Piece>> slots_;
    std::map<Image, UserTarget> targets_;
    std::optional<gl::Texture> filter_input_;
};

} // namespace reprise::detail
