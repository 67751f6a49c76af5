#include <reprise/canvas/canvas.hpp>

#include "canvas/draw_list_builder.hpp"
#include "canvas/fast_trig.hpp"
#include "canvas/frame_canvas.hpp"

#include <cmath>

namespace reprise {

void Canvas::text(std::string_view text, Vec2 position, const TextStyle& style) {
    builder_->add_text(text, {.offset = position}, style);
}

void detail::FrameCanvas::transformed_text(std::string_view text, const Transform& transform, const TextStyle& style) {
    const Vec2 scale{std::abs(transform.scale.x), std::abs(transform.scale.y)};
    if (!std::isnormal(scale.x * scale.y) || !std::isfinite(transform.rotation)) return;
    const Vec2 right = fast_from_angle(transform.rotation), down{-right.y, right.x};
    builder_->add_text(text, {right * scale.x, down * scale.y, transform.position}, style);
}

void detail::DrawListBuilder::add_text(std::string_view text, const Affine& transform, const TextStyle& style) {
    if (hidden_ || text.empty()) return;
    start_run(DrawRun::Kind::text, list.texts.size(), state_index());
    list.texts.push_back({list.characters.size(), text.size(), transform, style});
    list.characters += text;
}

} // namespace reprise
