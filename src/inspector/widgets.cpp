#include "inspector/widgets.hpp"

#include "inspector/gui.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace reprise::inspector {
namespace {

float width_of(std::string_view text) { return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x; }

} // namespace

void label(std::string_view text, Color color) {
    if (text.empty()) text = "";
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopStyleColor();
}

void wrapped(std::string_view text, Color color) {
    ImGui::PushTextWrapPos();
    label(text, color);
    ImGui::PopTextWrapPos();
}

void right_aligned(std::string_view text, Color color) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.f, ImGui::GetContentRegionAvail().x - width_of(text)));
    label(text, color);
}

void heading(std::string_view text) {
    ImGui::Spacing();
    label(text, palette::faint);
    ImGui::Separator();
}

bool link(std::string_view text) {
    label(text, palette::accent);
    if (ImGui::IsItemHovered()) {
        const ImVec2 end = ImGui::GetItemRectMax();
        ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, end.y}, end, packed(palette::accent));
    }
    return ImGui::IsItemClicked();
}

bool row(int id, bool selected) {
    ImGui::PushID(id);
    const float left = ImGui::GetCursorPosX();
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, packed(selected ? palette::chosen : palette::hovered));
    ImGui::Selectable("##row", selected, ImGuiSelectableFlags_SpanAllColumns);
    ImGui::PopStyleColor();
    // On the press, for a list that moves would have another line there by the release.
    const bool clicked = ImGui::IsItemClicked();
    ImGui::PopID();
    ImGui::SameLine();
    ImGui::SetCursorPosX(left);
    return clicked;
}

bool toggle(const char* text, bool on) {
    ImGui::PushStyleColor(ImGuiCol_Button, packed(on ? palette::chosen : palette::control));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(on ? palette::chosen : palette::hovered));
    const bool clicked = ImGui::Button(text);
    ImGui::PopStyleColor(2);
    return clicked;
}

void tooltip(std::string_view text) {
    if (!pointer_rests() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(width_of("0") * 60);
    label(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void filter_field(ImGuiTextFilter& filter, const char* prompt, float width) {
    ImGui::SetNextItemWidth(width);
    ImGui::PushID(prompt);
    if (ImGui::InputTextWithHint("##filter", prompt, filter.InputBuf, sizeof filter.InputBuf)) filter.Build();
    ImGui::PopID();
    tooltip("Parts of names, with commas between them. A leading minus leaves a name out.");
}

bool passes(const ImGuiTextFilter& filter, std::string_view text) {
    return !filter.IsActive() || filter.PassFilter(std::string{text}.c_str());
}

void line_plot(std::string_view title, std::span<const float> values) {
    label(title, palette::faint);
    if (!values.empty()) {
        ImGui::SameLine();
        label(fmt::format("{:.4g}, at most {:.4g}", values.back(), std::ranges::max(values)));
    }
    const float floor = values.empty() ? 0 : std::min(0.f, std::ranges::min(values));
    ImGui::PushID(values.data());
    ImGui::PlotLines("##curve", values.data(), static_cast<int>(values.size()), 0, nullptr, floor, FLT_MAX,
                     {ImGui::GetContentRegionAvail().x, 44});
    ImGui::PopID();
}

bool begin_list(const char* id, std::initializer_list<ListColumn> columns, float height) {
    const ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable |
                                  ImGuiTableFlags_NoBordersInBody | ImGuiTableFlags_PadOuterX;
    if (!ImGui::BeginTable(id, static_cast<int>(columns.size()), flags, {0, height})) return false;
    for (const ListColumn& column : columns) {
        const auto sizing = column.width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch;
        ImGui::TableSetupColumn(column.title, sizing, column.width * width_of("0"));
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::PushStyleColor(ImGuiCol_Text, packed(palette::faint));
    ImGui::TableHeadersRow();
    ImGui::PopStyleColor();
    return true;
}

std::string bytes_text(std::size_t bytes) {
    const double kilobytes = static_cast<double>(bytes) / 1024;
    if (kilobytes < 1) return fmt::format("{} B", bytes);
    return kilobytes < 1024 ? fmt::format("{:.0f} KB", kilobytes) : fmt::format("{:.1f} MB", kilobytes / 1024);
}

} // namespace reprise::inspector
