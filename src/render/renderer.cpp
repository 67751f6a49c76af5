#include "render/renderer.hpp"

#include "core/internal.hpp"
#include "render/atlas.hpp"
#include "render/batcher.hpp"
#include "render/lit_pass.hpp"
#include "render/radix_sort.hpp"
#include "render/text_renderer.hpp"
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
        UserTarget(const gl::Api& api, Vec2i size) : target(api, size) {}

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
            slots[index] = {&targets.try_emplace(slot.image, gl, slot.size()).first->second.whole, 1};
        }
    }

    void draw_pass(const DrawList& list, const DrawPass& pass, const DrawTarget& destination) {
        if (pass.clear) destination.target->clear(*pass.clear);
        draw_runs(list, sorter.sorted(pass.runs), destination);
    }

    void draw_runs(const DrawList& list, std::span<const DrawRun> runs, const DrawTarget& destination) {
        batcher.set_destination(destination);
        for (auto next = runs.begin(); next != runs.end();) {
            const auto first = next++;
            const DrawRun run = *first;
            const DrawState& state = list.states[run.state];
            switch (run.kind) {
            case DrawRun::Kind::quads:
                batcher.set_style({&state, sharp});
                while (next != runs.end() && next->state == run.state && next->kind == run.kind) ++next;
                batcher.add({first, next}, list.quads.data(), slots);
                break;
            case DrawRun::Kind::quad_union:
                if (run.count == 0) break;
                batcher.flush();
                batcher.set_style({&state, sharp, false, destination.target->new_stencil_values(1), StencilWrite::all});
                batcher.add({first, next}, list.quads.data(), slots);
                break;
            case DrawRun::Kind::text: texts.draw(list, list.texts[run.first], state, destination); break;
            case DrawRun::Kind::filter: draw_filter(state, destination); break;
            case DrawRun::Kind::lighting: draw_lighting(list, {runs.begin(), next}, destination); break;
            }
        }
        batcher.flush();
    }

    /// The last of `runs` lights the others.
    void draw_lighting(const DrawList& list, std::span<const DrawRun> runs, const DrawTarget& destination) {
        const auto erase = [&](std::span<const DrawRun> erased, const DrawTarget& target) {
            batcher.bind();
            batcher.set_erasing(true);
            draw_runs(list, erased, target);
            batcher.set_erasing(false);
        };
        batcher.flush();
        const DrawRun& run = runs.back();
        list.lights->draw(run.first, {gl, atlas, list, slots, runs.first(runs.size() - 1), list.states[run.state],
                                      destination, sharp, erase, light_resources, light_stats});
        batcher.bind();
        batcher.set_destination(destination);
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
    gl::Api gl{};
    Atlas atlas{gl, assets};
    Batcher batcher{gl, assets};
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

Renderer::Renderer(const Assets& assets, Scaling scaling)
    : scaling_(scaling), state_(new detail::GlRenderer{assets, scaling != Scaling::smooth}) {}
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
        stats.texture_bytes += sizeof(Color) * texture.size.x * texture.size.y;
    };
    stats.quads += state_->light_stats.quads;
    stats.draw_calls += state_->light_stats.draw_calls;
    stats.textures += state_->light_stats.textures;
    stats.texture_bytes += state_->light_stats.texture_bytes;
    state_->atlas.each_texture(count);
    for (const auto& [image, user] : state_->targets) count(user.target.texture);
    return stats;
}

void Renderer::clear_targets() { state_->targets.clear(); }

} // namespace reprise
