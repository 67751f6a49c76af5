#include "render/renderer.hpp"

#include "core/internal.hpp"
#include "render/atlas.hpp"
#include "render/batcher.hpp"
#include "render/lit_pass.hpp"
#include "render/mask_stack.hpp"
#include "render/radix_sort.hpp"
#include "render/text_renderer.hpp"
#include "render/triangle_batcher.hpp"
#include "render/window_blitter.hpp"

#include <cmath>
#include <map>
#include <optional>

namespace reprise {

namespace {

/// A larger picture is captured in parts.
constexpr int max_capture_side = 4096;

void undo_premultiplication(Pixels& pixels) {
    for (Color& color : pixels.colors) {
        if (color.a == 255 || color.a == 0) continue;
        for (std::uint8_t* channel : {&color.r, &color.g, &color.b})
            *channel = static_cast<std::uint8_t>(std::min(255, (*channel * 255 + color.a / 2) / color.a));
    }
}

Vec2i whole_pixels(Vec2 v) { return {static_cast<int>(v.x), static_cast<int>(v.y)}; }

} // namespace

Rect letterbox(Vec2i logical, Vec2i drawable, Scaling scaling) {
    const Vec2 room = Vec2(drawable) / Vec2(logical);
    float scale = std::min(room.x, room.y);
    if (scaling != Scaling::smooth && scale >= 1) scale = std::floor(scale);
    const Vec2i size = whole_pixels(Vec2(logical) * scale + Vec2{0.5f, 0.5f});
    return Rect::at(Vec2(whole_pixels(Vec2(drawable - size) / 2)), Vec2(size));
}

namespace detail {

/// The OpenGL objects of a `Renderer`, and the drawing of a list with them.
struct GlRenderer {
    /// The texture of a `RenderTarget`.
    struct UserTarget {
        UserTarget(const gl::Api& api, Vec2i size, std::optional<TextureFilter> own_filter) : target(api, size) {
            target.texture.own_filter = own_filter;
        }

        gl::RenderTexture target;
        TextureRegion whole{&target.texture, Rect::at({}, Vec2(target.texture.size))};
    };

    gl::RenderTexture& frame_of(Vec2i size) {
        if (!frame || frame->texture.size != size) frame.emplace(gl, size);
        return *frame;
    }

    void draw(const DrawList& list, const DrawTarget& screen) {
        atlas.begin_frame();
        batcher.begin_frame();
        light_stats = {};
        find_textures(list);
        screen.target->clear(list.background);
        for (const std::uint32_t index : list.order) {
            const DrawPass& pass = list.passes[index];
            if (pass.is_mask) continue;
            draw_pass(list, pass,
                      pass.target ? DrawTarget{&targets.at(list.slots[*pass.target].image).target} : screen);
        }
        batcher.end_frame();
    }

    void find_textures(const DrawList& list) {
        slots.resize(list.slots.size());
        for (const std::uint32_t index : list.used_slots) {
            const TextureSlot& slot = list.slots[index];
            if (!slot.is_target) {
                slots[index] = atlas.image(slot.image, slot.repeat).regions;
                continue;
            }
            const auto old = targets.find(slot.image);
            if (old != targets.end() && old->second.target.texture.size != slot.size()) targets.erase(old);
            const TextureFilter filter = filters.of(slot.image);
            const std::optional own_filter = filter == filters.usual() ? std::nullopt : std::optional(filter);
            slots[index] = {&targets.try_emplace(slot.image, gl, slot.size(), own_filter).first->second.whole, 1};
        }
    }

    std::span<const TextureRegion> find_effect_image(Image image) {
        if (const auto found = targets.find(image); found != targets.end()) return {&found->second.whole, 1};
        if (assets.path_of(image.id).empty()) return {};
        return atlas.image(image, false).regions;
    }

    void draw_pass(const DrawList& list, const DrawPass& pass, const DrawTarget& destination) {
        if (pass.clear) destination.target->clear(*pass.clear);
        draw_runs(list, pass, sorter.sorted(pass.runs), destination, 0);
        destination.target->texture.has_stale_mipmaps = true;
    }

    /// Draws sorted runs of `pass`. The levels of `masks` below `mask_level` are in use.
    void draw_runs(const DrawList& list, const DrawPass& pass, std::span<const DrawRun> runs,
                   const DrawTarget& destination, std::size_t mask_level) {
        const auto draw_mask = [&](const DrawPass& its_pass, std::span<const DrawRun> its_runs,
                                   const DrawTarget& target,
                                   std::size_t level) { draw_runs(list, its_pass, its_runs, target, level); };
        const TextureRegion& white = slots[white_slot].front();
        const bool has_layer_masks = !pass.layer_masks.empty();
        batcher.set_destination(destination);
        masks.forget(mask_level);
        for (auto next = runs.begin(); next != runs.end();) {
            const auto first = next++;
            const DrawRun run = *first;
            const DrawState& state = list.states[run.state];
            const auto with_those_alike = [&] {
                while (next != runs.end() && next->state == run.state && next->kind == run.kind &&
                       (!has_layer_masks || next->layer == run.layer))
                    ++next;
                return std::span(first, next);
            };
            if (!list.masks.empty()) masks.apply(list, pass, run, mask_level, white, draw_mask);
            switch (run.kind) {
            case DrawRun::Kind::quads:
                batcher.set_style({.state = &state, .sharp = sharp, .mipmaps = !sharp, .soft_edges = !sharp});
                batcher.add(with_those_alike(), list.quads.data(), slots);
                break;
            case DrawRun::Kind::shape: triangles.draw_shapes(list, with_those_alike(), white, sharp); break;
            case DrawRun::Kind::mesh: triangles.draw_meshes(list, with_those_alike(), slots, sharp); break;
            case DrawRun::Kind::quad_union:
                if (run.count == 0) break;
                batcher.flush();
                batcher.set_style({&state, sharp, false, destination.target->new_stencil_values(1), StencilWrite::all});
                batcher.add({first, next}, list.quads.data(), slots);
                break;
            case DrawRun::Kind::text: texts.draw(list, list.texts[run.first], state, destination); break;
            case DrawRun::Kind::filter: draw_filter(state, destination); break;
            case DrawRun::Kind::lighting: draw_lighting(list, pass, {runs.begin(), next}, destination); break;
            }
        }
        batcher.flush();
    }

    /// The last of `runs` lights the others.
    void draw_lighting(const DrawList& list, const DrawPass& pass, std::span<const DrawRun> runs,
                       const DrawTarget& destination) {
        const auto erase = [&](std::span<const DrawRun> erased, const DrawTarget& target) {
            batcher.bind();
            batcher.set_erasing(true);
            draw_runs(list, pass, erased, target, 0);
            batcher.set_erasing(false);
        };
        batcher.flush();
        const DrawRun& run = runs.back();
        list.lights->draw(run.first, {gl, atlas, list, slots, runs.first(runs.size() - 1), list.states[run.state],
                                      destination, sharp, erase, light_resources, light_stats, pass.layer_masks});
        batcher.bind();
        batcher.set_destination(destination);
        masks.forget(0);
    }

    void draw_filter(const DrawState& state, const DrawTarget& destination) {
        const Rect area = destination.pixels_of(state.clip);
        if (area.empty()) return;
        batcher.flush();

        // A texture cannot be read while it is drawn to.
        const Vec2i size = destination.target->texture.size;
        const Vec2i room = filter_input ? filter_input->size : Vec2i{};
        if (size.x > room.x || size.y > room.y)
            filter_input.emplace(gl, Vec2i{std::max(size.x, room.x), std::max(size.y, room.y)});
        gl.bind_framebuffer(GL_FRAMEBUFFER, destination.target->framebuffer);
        gl.bind_texture(GL_TEXTURE_2D, filter_input->name);
        gl.copy_tex_sub_image_2d(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size.x, size.y);

        const TextureRegion copy{&*filter_input, area};
        const Rect on_screen =
            Rect::at((area.position() + destination.corner) / destination.scale, area.size() / destination.scale);
        batcher.set_style({&state, sharp, true});
        batcher.add({corners_of(on_screen), area}, {&copy, 1});
        batcher.flush();
    }

    const Assets& assets;
    bool sharp;
    ImageFilters filters;
    gl::Api gl{};
    Atlas atlas{gl, assets, filters};
    Batcher batcher{gl, assets, [this](Image image) { return find_effect_image(image); }};
    TriangleBatcher triangles{gl, batcher};
    MaskStack masks{gl, batcher};
    TextRenderer texts{assets, atlas, batcher};
    RunSorter sorter{};
    std::vector<std::span<const TextureRegion>> slots{};
    std::map<Image, UserTarget> targets{};
    std::optional<gl::Texture> filter_input{};
    std::optional<gl::RenderTexture> frame{};
    std::optional<WindowBlitter> blitter{};
    std::unique_ptr<LightResources> light_resources{};
    RenderStats light_stats{};
};

} // namespace detail

Renderer::Renderer(const Assets& assets, Scaling scaling, std::span<const ImageFilter> filters)
    : scaling_(scaling),
      state_(new detail::GlRenderer{assets, scaling != Scaling::smooth, {assets, scaling, filters}}) {}
Renderer::~Renderer() = default;

void Renderer::show(const detail::FrameCanvas& canvas, Vec2i drawable, Rect area) {
    const detail::DrawList& list = canvas.draw_list();
    const Rect box = letterbox(list.size, area.empty() ? drawable : whole_pixels(area.size()), scaling_);
    if (box.empty()) return; // A minimised window.

    const Vec2i corner = whole_pixels(area.position() + box.position()), shown = whole_pixels(box.size());
    const bool is_fine = scaling_ == Scaling::smooth || (scaling_ == Scaling::subpixel && shown.x > list.size.x);
    const Vec2i size = is_fine ? shown : list.size;
    gl::RenderTexture& frame = state_->frame_of(size);
    shown_scale_ = static_cast<float>(size.x) / static_cast<float>(list.size.x);
    state_->draw(list, {&frame, shown_scale_});

    if (!state_->blitter) state_->blitter.emplace(state_->gl);
    state_->blitter->blit(frame.texture, drawable, corner, shown);
}

Pixels Renderer::capture(const detail::FrameCanvas& canvas) {
    const detail::DrawList& list = canvas.draw_list();
    const std::size_t count = static_cast<std::size_t>(list.size.x) * static_cast<std::size_t>(list.size.y);
    if (count > Pixels::max_count)
        fail("a picture of {} x {} pixels is too large; the limit is {} in all", list.size.x, list.size.y,
             Pixels::max_count);
    Pixels pixels{list.size.x, list.size.y, std::vector<Color>(count)};

    const gl::Api& gl = state_->gl;
    const int side = std::min(max_capture_side, gl::max_texture_side(gl));
    gl::RenderTexture& frame = state_->frame_of({std::min(side, pixels.width), std::min(side, pixels.height)});
    for (int y = 0; y < pixels.height; y += side) {
        for (int x = 0; x < pixels.width; x += side) {
            state_->draw(list, {&frame, 1, Vec2(Vec2i{x, y})});
            gl.bind_framebuffer(GL_FRAMEBUFFER, frame.framebuffer);
            gl.pixel_storei(GL_PACK_ROW_LENGTH, pixels.width);
            gl.read_pixels(0, 0, std::min(side, pixels.width - x), std::min(side, pixels.height - y), GL_RGBA,
                           GL_UNSIGNED_BYTE, &pixels.at(x, y));
            gl.pixel_storei(GL_PACK_ROW_LENGTH, 0);
        }
    }
    gl.bind_framebuffer(GL_FRAMEBUFFER, 0);
    undo_premultiplication(pixels);
    return pixels;
}

RenderStats Renderer::stats() const {
    RenderStats stats = state_->batcher.stats();
    const auto count = [&](const gl::Texture& texture) {
        ++stats.textures;
        const std::size_t bytes = sizeof(Color) * texture.size.x * texture.size.y;
        stats.texture_bytes += texture.has_mipmaps ? bytes + bytes / 3 : bytes;
    };
    stats.quads += state_->light_stats.quads;
    stats.draw_calls += state_->light_stats.draw_calls;
    stats.textures += state_->light_stats.textures;
    stats.texture_bytes += state_->light_stats.texture_bytes;
    state_->atlas.each_texture(count);
    state_->masks.each_texture(count);
    for (const auto& [image, user] : state_->targets) count(user.target.texture);
    return stats;
}

void Renderer::clear_targets() { state_->targets.clear(); }

} // namespace reprise
