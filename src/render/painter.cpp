#include "render/painter.hpp"

#include "text/internal.hpp"

#include <cmath>

namespace reprise::detail {

Painter::Painter(const Assets& assets, Scaling scaling)
    : assets_(assets), sharp_(scaling != Scaling::smooth), atlas_(assets), batcher_(assets) {}

void Painter::paint(const DrawList& list, const Destination& screen) {
    atlas_.begin_frame();
    batcher_.begin_frame();
    find_textures(list);
    screen.target->clear(list.background);
    for (const std::uint32_t index : list.order) {
        const DrawPass& pass = list.passes[index];
        paint_pass(list, pass, pass.target ? Destination{&targets_.at(list.slots[*pass.target].image).target} : screen);
    }
    batcher_.end_frame();
}

void Painter::find_textures(const DrawList& list) {
    slots_.resize(list.slots.size());
    for (const std::uint32_t index : list.used_slots) {
        const TextureSlot& slot = list.slots[index];
        if (!slot.is_target) {
            slots_[index] = atlas_.image(slot.image, slot.repeat).pieces;
            continue;
        }
        const auto old = targets_.find(slot.image);
        if (old != targets_.end() && old->second.target.texture.size != slot.size()) targets_.erase(old);
        slots_[index] = {&targets_.try_emplace(slot.image, slot.size()).first->second.whole, 1};
    }
}

void Painter::paint_pass(const DrawList& list, const DrawPass& pass, const Destination& destination) {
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
            paint_text(list.text_of(list.texts[run.first]), list.texts[run.first], state, destination.scale);
            break;
        case DrawRun::Kind::filter: paint_filter(state, destination); break;
        }
    }
    batcher_.flush();
}

void Painter::paint_text(std::string_view text, const TextCommand& command, const DrawState& state, float scale) {
    const TextStyle& style = command.style;
    const TextLayout layout(assets_, style);
    const Affine& transform = command.transform;
    const float zoom = length(state.to_screen.x) * scale * std::max(length(transform.x), length(transform.y));
    const float painted_size = layout.face().painted_size(layout.size() * zoom);
    // Outlines look best just as they were painted, even if that is up to half a pixel off in size.
    const bool fits = style.font && std::abs(painted_size - layout.size() * zoom) <= 0.5f;
    const float stretch = fits ? 1 / zoom : layout.size() / painted_size;
    const bool is_undistorted = transform.x.y == 0 && transform.x.x == transform.y.y;
    batcher_.set_style({&state, (fits && is_undistorted) || !style.font});

    const auto paint_glyphs = [&](Vec2 shift, Color color, int rim) {
        if (color.a == 0) return;
        layout.place(text, [&](Glyph glyph, Vec2 pen) {
            const AtlasEntry& entry = atlas_.glyph(style.font, layout.face(), glyph, painted_size, rim);
            if (entry.pieces.empty()) return;
            const Rect source = entry.pieces[0].area;
            Corners corners = corners_of(Rect::at(shift + pen + entry.offset * stretch, source.size() * stretch));
            for (Vec2& corner : corners) corner = transform(corner);
            batcher_.add({corners, source, color}, entry.pieces);
        });
    };
    // The built-in font's own pixels grow with its size, and its shadow and rim with them.
    const int rim_width = style.font ? std::clamp(static_cast<int>(std::lround(1 / stretch)), 1, 16) : 1;
    const int rim = style.outline.a > 0 ? rim_width : 0;
    const float drop = static_cast<float>(rim_width) * stretch;
    const Color opacity{.a = style.color.a};
    paint_glyphs({drop, drop}, style.shadow * opacity, rim);
    paint_glyphs({}, style.outline * opacity, rim);
    paint_glyphs({}, style.color, 0);
}

void Painter::paint_filter(const DrawState& state, const Destination& destination) {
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

    const Piece copy{&*filter_input_, area};
    const Rect on_screen =
        Rect::at((area.position() + destination.corner) / destination.scale, area.size() / destination.scale);
    batcher_.set_style({&state, sharp_, true});
    batcher_.add({corners_of(on_screen), area}, {&copy, 1});
    batcher_.flush();
}

RenderStats Painter::stats() const {
    RenderStats stats{batcher_.quad_count(), batcher_.call_count()};
    const auto count = [&](const gl::Texture& texture) {
        ++stats.textures;
        stats.texture_bytes += sizeof(Color) * texture.size.x * texture.size.y;
    };
    atlas_.each_texture(count);
    for (const auto& [image, user] : targets_) count(user.target.texture);
    return stats;
}

} // namespace reprise::detail
