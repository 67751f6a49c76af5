#include "light/surfaces.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/sprite/sheet.hpp>

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

constexpr Color unlit_surface{128, 128, 255, 255};

bool glows(const DrawState& state) { return state.blend == Blend::add || state.blend == Blend::screen; }

/// As in the renderer's vertex shader.
bool is_upright(const Corners& c) {
    return (c[0].y == c[1].y && c[1].x == c[2].x && c[2].y == c[3].y && c[3].x == c[0].x) ||
           (c[0].x == c[1].x && c[1].y == c[2].y && c[2].x == c[3].x && c[3].y == c[0].y);
}

/// The middles of the outer texels, beyond which the renderer does not read either.
std::array<float, 4> limits_of(Rect source, int mipmap) {
    const auto side = static_cast<float>(1 << mipmap);
    const auto limits = [&](float start, float size) {
        const float middle = std::floor(start + size / 2) + 0.5f;
        if (mipmap > 0)
            return std::pair{(std::ceil(start / side) + 0.5f) * side,
                             (std::floor((start + size) / side) - 0.5f) * side};
        return size < 1 ? std::pair{middle, middle} : std::pair{start + 0.5f, start + size - 0.5f};
    };
    const auto [left, right] = limits(source.x, source.width);
    const auto [top, bottom] = limits(source.y, source.height);
    return {left, top, right, bottom};
}

/// The first level at which a pixel covers little more than the two texels a side that a filter reads.
int mipmap_of(const QuadCommand& quad, float zoom) {
    const float texels = std::max(quad.source.width / distance(quad.corners[0], quad.corners[1]),
                                  quad.source.height / distance(quad.corners[0], quad.corners[3]));
    // A whole texel must lie within the source. Past 16, an image and its map may lie differently on the atlas's grid.
    const float most = std::min({texels / zoom / 1.2f, quad.source.width / 2, quad.source.height / 2, 16.0f});
    int level = 0;
    while (static_cast<float>(2 << level) <= most) ++level;
    return level;
}

} // namespace

Vec2i downscaled(Rect area, int downscale) {
    return {(static_cast<int>(area.width) + downscale - 1) / downscale,
            (static_cast<int>(area.height) + downscale - 1) / downscale};
}

/// The drawing of one view.
class SurfaceRenderer::Job {
public:
    Job(SurfaceRenderer& renderer, const FrameLights& frame, const LitView& view, const LitPass& pass)
        : stream_(renderer.stream_), quads_(renderer.quads_), assets_(frame.assets), pass_(pass),
          maps_(std::span(frame.normal_maps).subspan(view.first_map, view.map_count)),
          has_lights_(view.light_count > 0) {}

    /// Notes in `surfaces` what a run needs.
    void look_at(const DrawRun& run, Surfaces& surfaces) const {
        if (!is_textured(run)) return;
        if (glows(pass_.list.states[run.state])) surfaces.has_unlit = true;
        if (has_lights_ && map_of_image(run)) surfaces.has_normals = true;
        for (const SurfaceRange& range : ranges_of(run))
            (range.unlit ? surfaces.has_unlit : surfaces.has_normals) |= range.unlit || has_lights_;
    }

    void draw(std::span<const DrawRun> runs, const DrawTarget& target) {
        target_ = target;
        quads_.clear();
        for (auto next = runs.begin(); next != runs.end();) {
            const auto first = next++;
            if (!only_covers(*first)) {
                if (is_textured(*first)) add(*first);
                continue;
            }
            while (next != runs.end() && only_covers(*next)) ++next;
            flush();
            pass_.erase({first, next}, target);
        }
        flush();
    }

private:
    /// Whether it is made of quads that hide or outshine what is beneath.
    bool is_textured(const DrawRun& run) const {
        const DrawState& state = pass_.list.states[run.state];
        const bool is_masked =
            state.mask != no_mask ||
            std::ranges::any_of(pass_.layer_masks, [&](const LayerMask& mask) { return mask.covers(run); });
        return run.kind == DrawRun::Kind::quads && !is_masked && (state.blend == Blend::alpha || glows(state));
    }

    /// Whether it is flat and lit, with an outline that only the renderer can draw.
    bool only_covers(const DrawRun& run) const {
        const DrawState& state = pass_.list.states[run.state];
        if (state.blend != Blend::alpha || run.kind == DrawRun::Kind::filter || run.kind == DrawRun::Kind::lighting)
            return false;
        return !is_textured(run) || (state.effect.shader && ranges_of(run).empty() && !map_of_image(run));
    }

    std::span<const SurfaceRange> ranges_of(const DrawRun& run) const {
        const std::vector<SurfaceRange>& all = pass_.list.surfaces;
        return {std::ranges::upper_bound(all, run.first, {}, &SurfaceRange::end),
                std::ranges::lower_bound(all, run.first + run.count, {}, &SurfaceRange::first)};
    }

    const NormalMap* map_of_image(const DrawRun& run) const {
        const auto map = std::ranges::find(maps_, pass_.list.slots[run.slot].image, &NormalMap::of);
        return map == maps_.end() ? nullptr : &*map;
    }

    /// None if the map names no image.
    std::span<const TextureRegion> regions_of(const NormalMap& map, std::uint32_t slot_index) {
        const Image image = map.sheet ? assets_.get(map.sheet).image : map.image;
        if (!image) return {};
        if (image == last_map_.image && slot_index == last_map_.slot) return last_map_.regions;
        const TextureSlot& slot = pass_.list.slots[slot_index];
        const Pixels& pixels = assets_.get(image);
        if (slot.size() != Vec2i{pixels.width, pixels.height}) {
            const bool is_file = slot.image && !slot.is_target;
            fail("{}: a normal map must be as large as its image, but it has {} x {} pixels and {} has {} x {}",
                 assets_.path_of(image.id), pixels.width, pixels.height,
                 is_file ? assets_.path_of(slot.image.id) : "the sprite's image", slot.size().x, slot.size().y);
        }
        last_map_ = {image, slot_index, pass_.atlas.image(image, slot.repeat).regions};
        return last_map_.regions;
    }

    void add(const DrawRun& run) {
        const DrawState& state = pass_.list.states[run.state];
        const Affine view = view_in(target_, state, pass_.sharp);
        const Rect clip = target_.pixels_of(state.clip);
        const NormalMap* shared_map = map_of_image(run);
        const std::span<const TextureRegion> regions = pass_.slots[run.slot];
        std::span<const SurfaceRange> ranges = ranges_of(run);
        for (std::uint32_t index = run.first; index < run.first + run.count; ++index) {
            if (!ranges.empty() && ranges.front().end <= index) ranges = ranges.subspan(1);
            const SurfaceRange* own = !ranges.empty() && ranges.front().first <= index ? ranges.data() : nullptr;
            const bool has_own_map = own && !own->normal_map.of && (own->normal_map.image || own->normal_map.sheet);
            const NormalMap* map = has_own_map ? &own->normal_map : shared_map;
            const auto normals = map ? regions_of(*map, run.slot) : std::span<const TextureRegion>{};
            const QuadCommand& whole = pass_.list.quads[index];
            for (std::size_t part = 0; part < regions.size(); ++part) {
                const QuadCommand quad = regions.size() == 1 ? whole : whole.cut_to(regions[part].area);
                if (quad.source.empty()) continue;
                const TextureRegion* normal = part < normals.size() ? &normals[part] : nullptr;
                use(clip, regions[part].texture, normal ? normal->texture : nullptr);
                const int mipmap = pass_.sharp ? 0 : mipmap_of(quad, length(view.x));
                LightQuad& added = quads_.emplace_back(flat_quad(quad, regions[part], view, mipmap));
                if (normal) set_normals(added, *map, normal->shift - regions[part].shift);
                if (own && own->unlit) added.c[3] = 1;
                if (glows(state)) set_glow(added, quad.tint);
                added.c[3] += static_cast<float>(4 * mipmap);
                has_mipmaps_ = has_mipmaps_ || mipmap > 0;
            }
        }
    }

    LightQuad flat_quad(const QuadCommand& quad, const TextureRegion& region, const Affine& view, int mipmap) const {
        const Rect source = Rect::at(quad.source.position() + region.shift, quad.source.size());
        LightQuad flat{.a = {source.x, source.y, source.width, source.height},
                       .c = {0, 0, quad.tint.a / 255.0f, 0},
                       .d = limits_of(source, mipmap)};
        const bool snaps = pass_.sharp && view.x.y == 0 && view.y.x == 0 && is_upright(quad.corners);
        for (std::size_t i = 0; i < flat.corners.size(); ++i)
            flat.corners[i] = snaps ? snapped(view(quad.corners[i])) : view(quad.corners[i]);
        return flat;
    }

    /// The corners tell how the image is turned and flipped on the screen.
    static void set_normals(LightQuad& quad, const NormalMap& map, Vec2 shift) {
        const float strength = std::isfinite(map.strength) ? map.strength : 0;
        const Vec2 red = normalized(quad.corners[1] - quad.corners[0]) * strength;
        const Vec2 green = normalized(quad.corners[3] - quad.corners[0]) * (map.green_down ? strength : -strength);
        quad.b = {red.x, red.y, green.x, green.y};
        quad.c[0] = shift.x;
        quad.c[1] = shift.y;
    }

    static void set_glow(LightQuad& quad, Color tint) {
        quad.c[2] *= std::max({tint.r, tint.g, tint.b}) / 255.0f;
        quad.c[3] = 2;
    }

    /// A flat quad goes with any normal map's texture.
    void use(Rect clip, const gl::Texture* image, const gl::Texture* normals) {
        if (clip != clip_ || image != textures_[0] || (normals && textures_[1] && normals != textures_[1])) flush();
        clip_ = clip;
        textures_ = {image, normals ? normals : textures_[1]};
    }

    void flush() {
        if (quads_.empty()) return;
        if (!textures_[1]) textures_[1] = textures_[0];
        pass_.gl.blend_func(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        stream_.draw(quads_,
                     {target_.target, clip_, surface_shader, textures_, pass_.sharp ? GL_NEAREST : GL_LINEAR,
                      std::exchange(has_mipmaps_, false)},
                     pass_.stats);
        quads_.clear();
        textures_ = {};
    }

    struct FoundMap {
        Image image{};
        std::uint32_t slot = 0;
        std::span<const TextureRegion> regions{};
    };

    QuadStream& stream_;
    std::vector<LightQuad>& quads_;
    const Assets& assets_;
    const LitPass& pass_;
    std::span<const NormalMap> maps_;
    bool has_lights_;
    DrawTarget target_;
    Rect clip_;
    bool has_mipmaps_ = false;
    std::array<const gl::Texture*, 2> textures_{};
    FoundMap last_map_;
};

Surfaces SurfaceRenderer::draw(const FrameLights& frame, const LitView& view, const LitPass& pass, Rect area,
                               int downscale) {
    Job job(*this, frame, view, pass);
    Surfaces surfaces{.has_unlit = !view.lights_backdrop};
    const auto layer_of = [](const DrawRun& run) { return run.layer + lowest_layer; };
    // An empty buffer is flat and lit, so drawing can start with the first run that is not.
    auto first = std::ranges::lower_bound(pass.beneath, view.lighting.first_layer, {}, layer_of);
    for (auto run = first; run != pass.beneath.end(); ++run) {
        job.look_at(*run, surfaces);
        if (!surfaces.has_normals && !surfaces.has_unlit) ++first;
    }
    if (!surfaces.has_normals && !surfaces.has_unlit) return {};

    surfaces.downscale = surfaces.has_unlit ? 1 : downscale;
    // The light map reads the middle of each of its squares, and the last of those may reach beyond the view.
    const Vec2i size = downscaled(area, downscale) * (downscale / surfaces.downscale);
    gl::RenderTexture& buffer = with_room(buffer_, pass.gl, size);
    surfaces.texture = &buffer.texture;
    stream_.clear(buffer, size, view.lights_backdrop ? Color{0, 0, 0, 0} : unlit_surface);
    const auto shrink = static_cast<float>(surfaces.downscale);
    job.draw({first, pass.beneath.end()},
             {&buffer, pass.destination.scale / shrink, (pass.destination.corner + area.position()) / shrink});
    return surfaces;
}

} // namespace reprise::detail
