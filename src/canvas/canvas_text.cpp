#include <reprise/canvas/canvas.hpp>

#include "canvas/draw_list_builder.hpp"
#include "canvas/fast_trig.hpp"
#include "canvas/frame_canvas.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

/// Nothing if it would show nothing.
std::optional<detail::Affine> unmirrored(const Transform& transform) {
    const Vec2 scale{std::abs(transform.scale.x), std::abs(transform.scale.y)};
    if (!std::isnormal(scale.x * scale.y) || !std::isfinite(transform.rotation)) return std::nullopt;
    const Vec2 right = detail::fast_from_angle(transform.rotation), down{-right.y, right.x};
    return detail::Affine{right * scale.x, down * scale.y, transform.position};
}

} // namespace

void Canvas::text(std::string_view text, Vec2 position, const TextStyle& style) {
    builder_->add_text(text, false, {.offset = position}, style);
}

void Canvas::text(const RichText& text, Vec2 position, const TextStyle& style) {
    builder_->add_text(Describe<RichText>::get_text(text), true, {.offset = position}, style);
}

std::string_view Canvas::language() const { return builder_->list.languages[builder_->language]; }

void detail::FrameCanvas::transformed_text(std::string_view text, const Transform& transform, const TextStyle& style) {
    if (const std::optional map = unmirrored(transform)) builder_->add_text(text, false, *map, style);
}

void detail::FrameCanvas::transformed_text(const RichText& text, const Transform& transform, const TextStyle& style) {
    if (const std::optional map = unmirrored(transform))
        builder_->add_text(Describe<RichText>::get_text(text), true, *map, style);
}

void detail::FrameCanvas::set_language(std::string_view tag) {
    std::vector<std::string>& known = builder_->list.languages;
    builder_->language = static_cast<std::uint32_t>(std::ranges::find(known, tag) - known.begin());
    if (builder_->language == known.size()) known.emplace_back(tag);
}

void detail::DrawListBuilder::add_text(std::string_view text, bool is_rich, const Affine& transform,
                                       const TextStyle& style) {
    if (hidden_ || text.empty()) return;
    start_run(DrawRun::Kind::text, list.texts.size(), state_index());
    list.texts.push_back({list.characters.size(), text.size(), transform, style, time, language, is_rich});
    list.characters += text;
}

} // namespace reprise
