#include "render/renderer.hpp"

#include "canvas/internal.hpp"
#include "core/internal.hpp"
#include "render/painter.hpp"
#include "render/projector.hpp"

#include <cmath>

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

struct Renderer::State {
    gl::Target& frame_of(Vec2i size) {
        if (!frame || frame->texture.size != size) frame.emplace(size);
        return *frame;
    }

    Scaling scaling;
    detail::Painter painter;
    std::optional<gl::Target> frame{};
    std::optional<detail::Projector> projector{};
    float shown_scale = 1;
};

Renderer::Renderer(const Assets& assets, Scaling scaling) : state_(new State{scaling, {assets, scaling}}) {}
Renderer::~Renderer() = default;

void Renderer::show(const detail::FrameCanvas& canvas, Vec2i drawable, Rect area) {
    const detail::DrawList& list = canvas.draw_list();
    const Rect box = letterbox(list.size, area.empty() ? drawable : whole_pixels(area.size()), state_->scaling);
    if (box.empty()) return; // A minimised window.

    const Vec2i corner = whole_pixels(area.position() + box.position()), shown = whole_pixels(box.size());
    const bool is_fine =
        state_->scaling == Scaling::smooth || (state_->scaling == Scaling::subpixel && shown.x > list.size.x);
    const Vec2i size = is_fine ? shown : list.size;
    gl::Target& frame = state_->frame_of(size);
    state_->shown_scale = static_cast<float>(size.x) / static_cast<float>(list.size.x);
    state_->painter.paint(list, {&frame, state_->shown_scale});

    if (!state_->projector) state_->projector.emplace();
    state_->projector->project(frame.texture, drawable, corner, shown);
}

Pixels Renderer::capture(const detail::FrameCanvas& canvas) {
    const detail::DrawList& list = canvas.draw_list();
    const std::size_t count = static_cast<std::size_t>(list.size.x) * static_cast<std::size_t>(list.size.y);
    if (count > Pixels::max_count)
        fail("a picture of {} x {} pixels is too large; the limit is {} in all", list.size.x, list.size.y,
             Pixels::max_count);
    Pixels pixels{list.size.x, list.size.y, std::vector<Color>(count)};

    const int side = std::min(max_capture_side, gl::max_texture_side());
    gl::Target& frame = state_->frame_of({std::min(side, pixels.width), std::min(side, pixels.height)});
    for (int y = 0; y < pixels.height; y += side) {
        for (int x = 0; x < pixels.width; x += side) {
            state_->painter.paint(list, {&frame, 1, Vec2(Vec2i{x, y})});
            glBindFramebuffer(GL_FRAMEBUFFER, frame.framebuffer);
            glPixelStorei(GL_PACK_ROW_LENGTH, pixels.width);
            glReadPixels(0, 0, std::min(side, pixels.width - x), std::min(side, pixels.height - y), GL_RGBA,
                         GL_UNSIGNED_BYTE, &pixels.at(x, y));
            glPixelStorei(GL_PACK_ROW_LENGTH, 0);
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    undo_premultiplication(pixels);
    return pixels;
}

float Renderer::shown_scale() const { return state_->shown_scale; }
void Renderer::clear_targets() { state_->painter.clear_targets(); }
RenderStats Renderer::stats() const { return state_->painter.stats(); }

} // namespace reprise
