#include "inspector/views.hpp"

#include "inspector/picking.hpp"
#include "inspector/widgets.hpp"

#include <reprise/core/error.hpp>

namespace reprise::inspector {
namespace {

/// Another click on the same place picks the next entity beneath.
void pick(ViewContext& context, Vec2 point) {
    const std::vector<Entity> found = entities_at(context.playback.simulation(), point);
    const auto next = static_cast<std::size_t>(std::ranges::find(found, context.entity) - found.begin()) + 1;
    context.select(found.empty() ? Entity{} : found[next < found.size() ? next : 0]);
}

} // namespace

void draw_selection(ViewContext& context, Rect picture, Vec2i screen_size, bool picking) try {
    const Vec2 corner = picture.position(), end = corner + picture.size(), zoom = picture.size() / Vec2(screen_size);
    if (picking && ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        pick(context, (from_imgui(ImGui::GetIO().MousePos) - corner) / zoom);
    }
    const std::vector<Corners> outlines = outlines_of(context.playback.simulation(), context.entity);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRect(to_imgui(corner - Vec2{1, 1}), to_imgui(end + Vec2{1, 1}), packed(palette::control));
    list.PushClipRect(to_imgui(corner), to_imgui(end), true);
    for (const Corners& outline : outlines) {
        std::array<ImVec2, 4> points;
        std::ranges::transform(outline, points.begin(), [&](Vec2 point) { return to_imgui(corner + point * zoom); });
        // With exact types, since ImGui 1.92.8 also takes the last two in the other order.
        constexpr ImDrawFlags closed = ImDrawFlags_Closed;
        list.AddPolyline(points.data(), points.size(), IM_COL32(0, 0, 0, 160), closed, 4.0f);
        list.AddPolyline(points.data(), points.size(), packed(palette::past), closed, 2.0f);
    }
    list.PopClipRect();
} catch (const Error& error) {
    // An inactive entity is not drawn, so an error in its sprite shows only here.
    wrapped(error.what(), palette::error);
}

} // namespace reprise::inspector
