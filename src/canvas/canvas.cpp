#include <reprise/canvas/canvas.hpp>

#include "canvas/draw_list_builder.hpp"
#include "canvas/frame_canvas.hpp"

namespace reprise {
namespace {

/// The four edges of three slices along one axis. The outer two shrink if there is no room for both.
std::array<float, 4> slice_edges(float start, float length, float near, float far) {
    const float shrink = near + far > length ? length / (near + far) : 1;
    return {start, start + near * shrink, start + length - far * shrink, start + length};
}

} // namespace

Canvas::Scope::Scope(Canvas& canvas) : canvas_(canvas) {
    canvas.builder_->state_stack.push_back(canvas.builder_->canvas_state);
}
Canvas::Scope::~Scope() {
    canvas_.builder_->set_canvas_state(canvas_.builder_->state_stack.back());
    canvas_.builder_->state_stack.pop_back();
}

Canvas::Canvas(const Assets& assets, Vec2i size) : builder_(std::make_unique<detail::DrawListBuilder>(assets, size)) {}
Canvas::~Canvas() = default;

void Canvas::quad(const Quad& quad) {
    const std::uint32_t slot = builder_->slot_of(quad.image, quad.repeat && quad.image);
    const Rect source = builder_->source_in(slot, quad.source);
    builder_->add({.corners = quad.corners, .source = source, .tint = quad.tint, .is_joined = true}, slot);
}

void Canvas::nine_slice(const NineSlice& panel, Rect area, Color tint) {
    if (area.empty()) return;
    const std::uint32_t slot = builder_->slot_of(panel.image);
    const Rect source = builder_->source_in(slot, panel.source);
    const auto from_x = slice_edges(source.x, source.width, panel.left, panel.right);
    const auto from_y = slice_edges(source.y, source.height, panel.top, panel.bottom);
    const auto to_x = slice_edges(area.x, area.width, panel.left, panel.right);
    const auto to_y = slice_edges(area.y, area.height, panel.top, panel.bottom);
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            const Rect part{from_x[x], from_y[y], from_x[x + 1] - from_x[x], from_y[y + 1] - from_y[y]};
            const detail::Corners corners{
                {{to_x[x], to_y[y]}, {to_x[x + 1], to_y[y]}, {to_x[x + 1], to_y[y + 1]}, {to_x[x], to_y[y + 1]}}};
            if (!part.empty()) builder_->add({corners, part, tint}, slot);
        }
    }
}

void Canvas::set_space(Space space) {
    builder_->canvas_state.space = space;
    builder_->apply_state();
}

void Canvas::set_layer(int layer) {
    if (layer != builder_->canvas_state.layer) builder_->set_layer(layer);
}

void Canvas::set_sort_y(std::optional<float> y) { builder_->set_sort_y(y); }

void Canvas::set_blend(Blend blend) {
    if (blend == builder_->canvas_state.blend) return;
    builder_->canvas_state.blend = blend;
    builder_->apply_state();
}

void Canvas::set_effect(const Effect& effect) {
    if (!effect.shader && !builder_->canvas_state.effect.shader) return;
    builder_->canvas_state.effect = effect.shader ? effect : Effect{};
    builder_->use_targets_of(effect);
    builder_->apply_state();
}

void Canvas::clip(Rect area) {
    const Rect on_screen = area.empty() ? Rect{} : builder_->draw_state.to_screen(area);
    std::optional<Rect>& earlier = builder_->canvas_state.clip;
    earlier = earlier ? detail::intersection(*earlier, on_screen) : on_screen;
    builder_->apply_state();
}

void Canvas::mask(FunctionRef<void()> draw, MaskMode mode) {
    // A clip lasts at least as long as the mask, which need not be drawn beyond it.
    const Rect area = builder_->canvas_state.clip.value_or(Rect::at({}, Vec2(size())));
    const std::uint32_t index =
        builder_->add_mask({.outer = builder_->canvas_state.mask, .area = area, .mode = mode}, draw);
    builder_->canvas_state.mask = index;
    builder_->apply_state();
}

void Canvas::mask_layers(int first, int last, FunctionRef<void()> draw, MaskMode mode) {
    if (first > last) fail("mask_layers: the first layer, {}, is above the last, {}", first, last);
    const auto from_lowest = [](int layer) { return std::clamp(layer, lowest_layer, highest_layer) - lowest_layer; };
    const std::uint32_t index = builder_->add_mask({.area = Rect::at({}, Vec2(size())), .mode = mode}, draw);
    builder_->list.passes[builder_->pass_view.pass].layer_masks.push_back(
        {from_lowest(first), from_lowest(last), index});
}

void Canvas::filter(const Effect& effect) { builder_->add_filter(effect); }

void Canvas::draw_to(const RenderTarget& target, std::optional<Color> clear, FunctionRef<void()> draw) {
    builder_->draw_to(target, clear, draw);
}

Vec2i Canvas::size() const { return builder_->pass_view.size; }
Rect Canvas::visible() const { return builder_->visible; }
bool Canvas::shows(Rect area) const { return builder_->shows(area); }
const Camera& Canvas::camera() const { return builder_->camera; }
const Assets& Canvas::assets() const { return builder_->assets; }
double Canvas::time() const { return builder_->time; }

Transform Canvas::interpolated(Entity entity, const Transform& transform) const {
    return builder_->interpolation ? builder_->interpolation(entity, transform) : transform;
}

Vec2i Canvas::size_of(Image image) {
    const std::uint32_t slot = builder_->slot_of(image);
    return builder_->list.slots[slot].size();
}

void detail::FrameCanvas::begin_frame(Color background) { builder_->begin_frame(background); }
void detail::FrameCanvas::look_through(const Camera& camera, bool last) { builder_->look_through(camera, last); }
void detail::FrameCanvas::reset(int layer) { builder_->set_canvas_state({.layer = layer}); }
void detail::FrameCanvas::set_interpolation(Interpolation function) { builder_->interpolation = std::move(function); }
void detail::FrameCanvas::set_time(double seconds) {
    builder_->time = seconds;
    builder_->apply_state();
}
void detail::FrameCanvas::set_pixel_scale(float scale) {
    pixel_scale_ = scale;
    builder_->antialiases = scale == 0;
}
float detail::FrameCanvas::pixel_scale() const {
    return builder_->pass_view.target ? std::min(pixel_scale_, 1.0f) : pixel_scale_;
}

void detail::FrameCanvas::set_scale(float scale, Vec2 center) {
    builder_->canvas_state.scale = scale;
    builder_->canvas_state.scale_center = center;
    builder_->apply_state();
}

std::span<detail::QuadCommand> detail::FrameCanvas::quads() { return builder_->list.quads; }
const detail::DrawList& detail::FrameCanvas::draw_list() const { return builder_->list; }

} // namespace reprise
