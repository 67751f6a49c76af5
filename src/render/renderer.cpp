#include "render/renderer.hpp"

#include "core/internal.hpp"
#include "render/atlas.hpp"
#include "render/batcher.hpp"
#include "render/radix_sort.hpp"
#include "render/window_blitter.hpp"
#include "text/internal.hpp"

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

/// Executes draw lists with OpenGL.
class GlRenderer {
public:
    GlRenderer(const Assets& assets, Scaling scaling)
        : assets_(assets), scaling_(scaling), atlas_(assets), batcher_(assets) {}

    void show(const FrameCanvas& canvas, Vec2i drawable, Rect area) {
        const DrawList& list = canvas.draw_list();
        const Rect box = letterbox(list.size, area.empty() ? drawable : whole_pixels(area.size()), scaling_);
        if (box.empty()) return; // A minimised window.

        const Vec2i corner = whole_pixels(area.position() + box.position()), shown = whole_pixels(box.size());
        const bool is_fine = scaling_ == Scaling::smooth || (scaling_ == Scaling::subpixel && shown.x > list.size.x);
        const Vec2i size = is_fine ? shown : list.size;
        gl::RenderTexture& frame = frame_of(size);
        shown_scale_ = static_cast<float>(size.x) / static_cast<float>(list.size.x);
        draw(list, {&frame, shown_scale_});

        if (!blitter_) blitter_.emplace();
        blitter_->blit(frame.texture, drawable, corner, shown);
    }

    Pixels capture(const FrameCanvas& canvas) {
        const DrawList& list = canvas.draw_list();
        const std::size_t count = static_cast<std::size_t>(list.size.x) * static_cast<std::size_t>(list.size.y);
        if (count > Pixels::max_count)
            fail("a picture of {} x {} pixels is too large; the limit is {} in all", list.size.x, list.size.y,
                 Pixels::max_count);
        Pixels pixels{list.size.x, list.size.y, std::vector<Color>(count)};

        const int side = std::min(max_capture_side, gl::max_texture_side());
        gl::RenderTexture& frame = frame_of({std::min(side, pixels.width), std::min(side, pixels.height)});
        for (int y = 0; y < pixels.height; y += side) {
            for (int x = 0; x < pixels.width; x += side) {
                draw(list, {&frame, 1, Vec2(Vec2i{x, y})});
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

    RenderStats stats() const {
        RenderStats stats{batcher_.quad_count(), batcher_.call_count()};
        const auto count = [&](const gl::Texture& texture) {
            ++stats.textures;
            stats.texture_bytes += sizeof(Color) * texture.size.x * texture.size.y;
        };
        atlas_.each_texture(count);
        for (const auto& [image, user] : targets_) count(user.target.texture);
        return stats;
    }

    float shown_scale() const { return shown_scale_; }
    void clear_targets() { targets_.clear(); }

private:
    /// The texture of a `RenderTarget`.
    struct UserTarget {
        explicit UserTarget(Vec2i size) : target(size) {}

        gl::RenderTexture target;
        TextureRegion whole{&target.texture, Rect::at({}, Vec2(target.texture.size))};
    };

    gl::RenderTexture& frame_of(Vec2i size) {
        if (!frame_ || frame_->texture.size != size) frame_.emplace(size);
        return *frame_;
    }

    void draw(const DrawList& list, const DrawTarget& screen) {
        atlas_.begin_frame();
        batcher_.begin_frame();
        find_textures(list);
        screen.target->clear(list.background);
        for (const std::uint32_t index : list.order) {
            const DrawPass& pass = list.passes[index];
            draw_pass(list, pass,
                      pass.target ? DrawTarget{&targets_.at(list.slots[*pass.target].image).target} : screen);
        }
        batcher_.end_frame();
    }

    void find_textures(const DrawList& list) {
        slots_.resize(list.slots.size());
        for (const std::uint32_t index : list.used_slots) {
            const TextureSlot& slot = list.slots[index];
            if (!slot.is_target) {
                slots_[index] = atlas_.image(slot.image, slot.repeat).regions;
                continue;
            }
            const auto old = targets_.find(slot.image);
            if (old != targets_.end() && old->second.target.texture.size != slot.size()) targets_.erase(old);
            slots_[index] = {&targets_.try_emplace(slot.image, slot.size()).first->second.whole, 1};
        }
    }

    void draw_pass(const DrawList& list, const DrawPass& pass, const DrawTarget& destination) {
        if (pass.clear) destination.target->clear(*pass.clear);
        batcher_.set_destination(destination);
        const std::span<const DrawRun> runs = sorter_.sorted(pass.runs);
        for (auto next = runs.begin(); next != runs.end();) {
            const auto first = next++;
            const DrawRun run = *first;
            const DrawState& state = list.states[run.state];
            switch (run.kind) {
            case DrawRun::Kind::quads:
                batcher_.set_style({&state, sharp_});
                while (next != runs.end() && next->state == run.state && next->kind == run.kind) ++next;
                batcher_.add({first, next}, list.quads.data(), slots_);
                break;
            case DrawRun::Kind::quad_union:
                if (run.count == 0) break;
                batcher_.flush();
                batcher_.set_style({&state, sharp_});
                destination.target->begin_stencil();
                batcher_.add({first, next}, list.quads.data(), slots_);
                batcher_.flush();
                glDisable(GL_STENCIL_TEST);
                break;
            case DrawRun::Kind::text:
                draw_text(list.text_of(list.texts[run.first]), list.texts[run.first], state, destination.scale);
                break;
            case DrawRun::Kind::filter: draw_filter(state, destination); break;
            }
        }
        batcher_.flush();
    }

    void draw_text(std::string_view text, const TextCommand& command, const DrawState& state, float scale) {
        const TextStyle& style = command.style;
        const TextLayout layout(assets_, style);
        const Affine& transform = command.transform;
        const float zoom = length(state.to_screen.x) * scale * std::max(length(transform.x), length(transform.y));
        const float raster_size = layout.face().raster_size(layout.size() * zoom);
        // Outlines look best just as they were rasterized, even if that is up to half a pixel off in size.
        const bool fits = style.font && std::abs(raster_size - layout.size() * zoom) <= 0.5f;
        const float stretch = fits ? 1 / zoom : layout.size() / raster_size;
        const bool is_undistorted = transform.x.y == 0 && transform.x.x == transform.y.y;
        batcher_.set_style({&state, (fits && is_undistorted) || !style.font});

        const auto draw_glyphs = [&](Vec2 shift, Color color, int outline) {
            if (color.a == 0) return;
            layout.place(text, [&](Glyph glyph, Vec2 pen) {
                const AtlasEntry& entry = atlas_.glyph(style.font, layout.face(), glyph, raster_size, outline);
                if (entry.regions.empty()) return;
                const Rect source = entry.regions[0].area;
                Corners corners = corners_of(Rect::at(shift + pen + entry.offset * stretch, source.size() * stretch));
                for (Vec2& corner : corners) corner = transform(corner);
                batcher_.add({corners, source, color}, entry.regions);
            });
        };
        // The built-in font's own pixels grow with its size, and its shadow and outline with them.
        const int outline_width = style.font ? std::clamp(static_cast<int>(std::lround(1 / stretch)), 1, 16) : 1;
        const int outline = style.outline.a > 0 ? outline_width : 0;
        const float drop = static_cast<float>(outline_width) * stretch;
        const Color opacity{.a = style.color.a};
        draw_glyphs({drop, drop}, style.shadow * opacity, outline);
        draw_glyphs({}, style.outline * opacity, outline);
        draw_glyphs({}, style.color, 0);
    }

    void draw_filter(const DrawState& state, const DrawTarget& destination) {
        const Rect area = destination.pixels_of(state.clip);
        if (area.empty()) return;
        batcher_.flush();

        // A texture cannot be read while it is drawn to.
        const Vec2i size = destination.target->texture.size;
        const Vec2i room = filter_input_ ? filter_input_->size : Vec2i{};
        if (size.x > room.x || size.y > room.y)
            filter_input_.emplace(Vec2i{std::max(size.x, room.x), std::max(size.y, room.y)});
        glBindFramebuffer(GL_FRAMEBUFFER, destination.target->framebuffer);
        glBindTexture(GL_TEXTURE_2D, filter_input_->name);
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size.x, size.y);

        const TextureRegion copy{&*filter_input_, area};
        const Rect on_screen =
            Rect::at((area.position() + destination.corner) / destination.scale, area.size() / destination.scale);
        batcher_.set_style({&state, sharp_, true});
        batcher_.add({corners_of(on_screen), area}, {&copy, 1});
        batcher_.flush();
    }

    const Assets& assets_;
    Scaling scaling_;
    bool sharp_ = scaling_ != Scaling::smooth;
    Atlas atlas_;
    Batcher batcher_;
    RunSorter sorter_;
    std::vector<std::span<const TextureRegion>> slots_;
    std::map<Image, UserTarget> targets_;
    std::optional<gl::Texture> filter_input_;
    std::optional<gl::RenderTexture> frame_;
    std::optional<WindowBlitter> blitter_;
    float shown_scale_ = 1;
};

} // namespace detail

Renderer::Renderer(const Assets& assets, Scaling scaling)
    : state_(std::make_unique<detail::GlRenderer>(assets, scaling)) {}
Renderer::~Renderer() = default;

void Renderer::show(const detail::FrameCanvas& canvas, Vec2i drawable, Rect area) {
    state_->show(canvas, drawable, area);
}
Pixels Renderer::capture(const detail::FrameCanvas& canvas) { return state_->capture(canvas); }
float Renderer::shown_scale() const { return state_->shown_scale(); }
void Renderer::clear_targets() { state_->clear_targets(); }
RenderStats Renderer::stats() const { return state_->stats(); }

} // namespace reprise
