#include "inspector/game_view.hpp"

#include "inspector/picking.hpp"
#include "inspector/widgets.hpp"

#include <reprise/core/error.hpp>

namespace reprise::inspector {

void GameView::show(Vec2i drawable, Rect area, float fraction) {
    const Stopwatch time;
    error_.clear();
    try {
        presenter_.compose(fraction);
        presenter_.show(drawable, area);
    } catch (const Error& error) {
        if (!context_.playback.watched) throw;
        error_ = error.what();
        context_.playback.paused = true;
    }
    seconds_ += (time.seconds() - seconds_) / 16;
}

void GameView::draw(Rect area, float scale, bool picking) {
    const Vec2i room{static_cast<int>(area.width), static_cast<int>(area.height)};
    const Rect box = letterbox(screen_.size, room, screen_.scaling);
    try {
        if (error_.empty() && !box.empty()) {
            draw_selection(Rect::at((area.position() + box.position()) / scale, box.size() / scale), picking);
        }
    } catch (const Error& error) {
        // An inactive entity is not drawn, so an error in its sprite shows only here.
        wrapped(error.what(), palette::error);
    }
    if (error_.empty()) return;
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, IM_COL32_BLACK);
    wrapped("The game cannot be drawn: " + error_, palette::error);
}

void GameView::draw_selection(Rect picture, bool picking) {
    const Vec2 corner = picture.position(), end = corner + picture.size(), zoom = picture.size() / Vec2(screen_.size);
    if (picking && ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        pick((from_imgui(ImGui::GetIO().MousePos) - corner) / zoom);
    }
    const std::vector<Corners> outlines = outlines_of(context_.playback.simulation(), context_.entity);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRect(to_imgui(corner - Vec2{1, 1}), to_imgui(end + Vec2{1, 1}), packed(palette::control));
    list.PushClipRect(to_imgui(corner), to_imgui(end), true);
    for (const Corners& outline : outlines) {
        std::array<ImVec2, 4> points;
        std::ranges::transform(outline, points.begin(), [&](Vec2 point) { return to_imgui(corner + point * zoom); });
        list.AddPolyline(points.data(), points.size(), IM_COL32(0, 0, 0, 160), ImDrawFlags_Closed, 4);
        list.AddPolyline(points.data(), points.size(), packed(palette::past), ImDrawFlags_Closed, 2);
    }
    list.PopClipRect();
}

/// Another click on the same place picks the next entity beneath.
void GameView::pick(Vec2 point) {
    const std::vector<Entity> found = entities_at(context_.playback.simulation(), point);
    const auto next = static_cast<std::size_t>(std::ranges::find(found, context_.entity) - found.begin()) + 1;
    context_.select(found.empty() ? Entity{} : found[next < found.size() ? next : 0]);
}

} // namespace reprise::inspector
