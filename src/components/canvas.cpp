#include <reprise/components/canvas.hpp>

#include "components/frame_canvas.hpp"
#include "components/placement.hpp"
#include "components/recorder.hpp"

namespace reprise {
namespace {

/// The four edges of three slices along one axis. The outer two shrink if there is no room for both.
std::array<float, 4> slice_edges(float start, float length, float near, float far) {
    const float shrink = near + far > length ? length / (near + far) : 1;
    return {start, start + near * shrink, start + length - far * shrink, start + length};
}

} // namespace

Canvas::Scope::Scope(Canvas& canvas) : canvas_(canvas) { canvas.recorder_->save_pen(); }
Canvas::Scope::~Scope() { canvas_.recorder_->restore_pen(); }

Canvas::Canvas(const Assets& assets, Vec2i size) : recorder_(std::make_unique<detail::Recorder>(assets, size)) {}
Canvas::~Canvas() = default;

void Canvas::quad(const Quad& quad) {
    const std::uint32_t slot = recorder_->slot_of(quad.image, quad.repeat && quad.image);
    recorder_->add({quad.corners, recorder_->source_in(slot, quad.source), quad.tint}, slot);
}

void Canvas::nine_slice(const NineSlice& panel, Rect area, Color tint) {
    if (area.empty()) return;
    const std::uint32_t slot = recorder_->slot_of(panel.image);
    const Rect source = recorder_->source_in(slot, panel.source);
    const auto from_x = slice_edges(source.x, source.width, panel.left, panel.right);
    const auto from_y = slice_edges(source.y, source.height, panel.top, panel.bottom);
    const auto to_x = slice_edges(area.x, area.width, panel.left, panel.right);
    const auto to_y = slice_edges(area.y, area.height, panel.top, panel.bottom);
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            const Rect part{from_x[x], from_y[y], from_x[x + 1] - from_x[x], from_y[y + 1] - from_y[y]};
            const detail::Corners corners{
                {{to_x[x], to_y[y]}, {to_x[x + 1], to_y[y]}, {to_x[x + 1], to_y[y + 1]}, {to_x[x], to_y[y + 1]}}};
            if (!part.empty()) recorder_->add({corners, part, tint}, slot);
        }
    }
}

void Canvas::text(std::string_view text, Vec2 position, const TextStyle& style) {
    recorder_->add_text(text, position, style);
}

void Canvas::set_space(Space space) {
    detail::Pen pen = recorder_->pen();
    pen.space = space;
    recorder_->set_pen(pen);
}

void Canvas::set_layer(int layer) {
    if (layer != recorder_->pen().layer) recorder_->set_layer(layer);
}

void Canvas::set_sort_y(std::optional<float> y) { recorder_->set_sort_y(y); }

void Canvas::set_blend(Blend blend) {
    if (blend == recorder_->pen().blend) return;
    detail::Pen pen = recorder_->pen();
    pen.blend = blend;
    recorder_->set_pen(pen);
}

void Canvas::set_effect(const Effect& effect) {
    if (!effect.shader && !recorder_->pen().effect.shader) return;
    detail::Pen pen = recorder_->pen();
    pen.effect = effect.shader ? effect : Effect{};
    recorder_->set_pen(pen);
}

void Canvas::clip(Rect area) {
    detail::Pen pen = recorder_->pen();
    const Rect on_screen = area.empty() ? Rect{} : recorder_->to_screen()(area);
    pen.clip = pen.clip ? detail::intersection(*pen.clip, on_screen) : on_screen;
    recorder_->set_pen(pen);
}

void Canvas::filter(const Effect& effect) { recorder_->add_filter(effect); }

void Canvas::draw_to(const RenderTarget& target, std::optional<Color> clear, FunctionRef<void()> draw) {
    const detail::Placement* const placement = placement_;
    recorder_->draw_to(target, clear, draw);
    placement_ = placement;
}

Vec2i Canvas::size() const { return recorder_->surface().size; }
Rect Canvas::visible() const { return recorder_->visible(); }
bool Canvas::shows(Rect area) const { return recorder_->shows(area); }
const Camera& Canvas::camera() const { return recorder_->camera(); }
const Assets& Canvas::assets() const { return recorder_->assets(); }
double Canvas::time() const { return recorder_->time(); }

Transform Canvas::interpolated(Entity entity, const Transform& transform) const {
    return placement_ ? placement_->anchor(entity, transform) : transform;
}

Vec2i Canvas::size_of(Image image) {
    const std::uint32_t slot = recorder_->slot_of(image);
    return recorder_->list().slots[slot].size();
}

void detail::FrameCanvas::begin_frame(Color background) { recorder_->begin_frame(background); }
void detail::FrameCanvas::look_through(const Camera& camera, bool last) { recorder_->look_through(camera, last); }
void detail::FrameCanvas::reset(int layer) { recorder_->set_pen({.layer = layer}); }
void detail::FrameCanvas::set_time(double seconds) { recorder_->set_time(seconds); }
float detail::FrameCanvas::pixel_scale() const {
    return recorder_->surface().target ? std::min(pixel_scale_, 1.0f) : pixel_scale_;
}
const detail::DrawList& detail::FrameCanvas::draw_list() const { return recorder_->list(); }

} // namespace reprise
