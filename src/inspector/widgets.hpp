#pragma once

#include <reprise/core/math.hpp>

#include <imgui.h>

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

// The small parts that the inspector's views share.
namespace reprise::inspector {

namespace palette {
inline constexpr Color panel = Color::rgb(0x1b1e25), raised = Color::rgb(0x242832), control = Color::rgb(0x303642),
                       hovered = Color::rgb(0x3d4555), chosen = Color::rgb(0x2c5480);
inline constexpr Color text = Color::rgb(0xdde2ea), faint = Color::rgb(0x8992a3), accent = Color::rgb(0x6cb6ff),
                       live = Color::rgb(0x7ed491), past = Color::rgb(0xf2bd5b), error = Color::rgb(0xff7b72);
} // namespace palette

constexpr ImU32 packed(Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }
inline ImVec2 to_imgui(Vec2 v) { return {v.x, v.y}; }
inline Vec2 from_imgui(ImVec2 v) { return {v.x, v.y}; }

/// Text as it is: ImGui's own functions take "%" and "##" for markup.
void label(std::string_view text, Color color = palette::text);
void wrapped(std::string_view text, Color color = palette::text);
/// Text at the right of its cell.
void right_aligned(std::string_view text, Color color = palette::text);
void heading(std::string_view text);
/// Text that can be clicked.
bool link(std::string_view text);
/// A line that can be clicked over its whole width. What comes next is drawn on it.
bool row(int id, bool selected);
/// A button that stays down.
bool toggle(const char* text, bool on);
/// Explains the last item while the pointer rests on it.
void tooltip(std::string_view text);
void filter_field(ImGuiTextFilter& filter, const char* prompt, float width);
bool passes(const ImGuiTextFilter& filter, std::string_view text);
void line_plot(std::string_view title, std::span<const float> values);

struct ListColumn {
    const char* title;
    /// In characters; 0 takes the room that is left.
    float width = 0;
};
/// A table that scrolls under its headings. If true, end it with `ImGui::EndTable`.
bool begin_list(const char* id, std::initializer_list<ListColumn> columns, float height = 0);

/// Calls `draw(index)` for those of `count` lines that are in view.
template <class F>
void each_in_view(std::size_t count, F draw) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw(static_cast<std::size_t>(i));
    }
}

/// "512 B", "1.5 MB".
std::string bytes_text(std::size_t bytes);

} // namespace reprise::inspector
