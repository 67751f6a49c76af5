#include "inspector/views.hpp"

#include "inspector/widgets.hpp"
#include "sim/internal.hpp"

#include <fmt/core.h>

namespace reprise::inspector {
namespace {

struct ProfileLine {
    std::string name;
    std::string detail;
    CallTimes times;
};

ProfileLine line_of(const detail::Rule& system, const CallTimes& times) {
    constexpr std::string_view stages[] = {"input", "update", "physics", "late", "settle"};
    const std::string source = detail::source_text(system.source);
    // The file with its folder tells the engine's systems from the game's.
    const std::size_t folder = source.rfind('/', source.rfind('/') - 1);
    const std::string name{system.options.name.empty() ? source.substr(folder + 1) : system.options.name.view()};
    return {name, fmt::format("{}, in the stage {}", source, stages[static_cast<std::size_t>(system.options.stage)]),
            times};
}

/// Shades `share` of the current cell's width, behind what is written next.
void draw_share(double share) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x * static_cast<float>(std::min(share, 1.0));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width, corner.y + ImGui::GetTextLineHeight()},
                                              packed(palette::chosen), 2);
}

void draw_profile(const char* title, std::vector<ProfileLine> lines, const CallTimes& ticks, float height) {
    std::ranges::sort(lines, std::greater{}, [](const ProfileLine& line) { return line.times.seconds; });
    if (!begin_list(title, {{title}, {"Mean \u00b5s", 7}, {"Most \u00b5s", 7}, {"Calls", 5}}, height)) return;
    const auto count = static_cast<double>(std::max<std::uint64_t>(ticks.calls, 1));
    for (const auto& [name, detail, times] : lines) {
        ImGui::TableNextColumn();
        if (ticks.seconds > 0) draw_share(times.seconds / ticks.seconds);
        label(name);
        tooltip(detail);
        ImGui::TableNextColumn();
        right_aligned(fmt::format("{:.1f}", times.seconds * 1e6 / count));
        tooltip("In a tick, on average");
        ImGui::TableNextColumn();
        right_aligned(fmt::format("{:.0f}", times.longest * 1e6), palette::faint);
        tooltip("The longest single call");
        ImGui::TableNextColumn();
        right_aligned(std::to_string(times.calls), palette::faint);
    }
    ImGui::EndTable();
}

} // namespace

void draw_time_view(Timings& timings, const RenderStats& frame, double frame_seconds) {
    label("Frame", palette::faint);
    ImGui::SameLine();
    wrapped(fmt::format("{} draw {}, {} quads, {:.2f} ms to submit", frame.draw_calls,
                        frame.draw_calls == 1 ? "call" : "calls", frame.quads, frame_seconds * 1000));
    line_plot("Tick, in ms", timings.recent);
    if (ImGui::Button("Reset")) timings = {};
    ImGui::SameLine();
    label(fmt::format("{} ticks measured", timings.ticks.calls), palette::faint);

    std::vector<ProfileLine> systems, events;
    for (const auto& [system, times] : timings.systems) systems.push_back(line_of(*system, times));
    for (const auto& [type, times] : timings.events)
        events.push_back({std::string{type->short_name}, std::string{type->name}, times});
    draw_profile("System", std::move(systems), timings.ticks, std::floor(ImGui::GetContentRegionAvail().y / 2));
    draw_profile("Listeners of", std::move(events), timings.ticks, 0);
}

void draw_assets_view(const Assets& assets, const RenderStats& frame) {
    std::vector<AssetMemory> lines = assets.memory();
    std::ranges::sort(lines, [](const AssetMemory& a, const AssetMemory& b) {
        return std::tie(b.bytes, a.path) < std::tie(a.bytes, b.path);
    });
    const std::size_t loaded = lines.size();
    std::size_t total = 0;
    for (const AssetMemory& line : lines) total += line.bytes;
    for (const AssetInfo& file : assets.list()) {
        if (file.kind != AssetKind::other && !assets.is_loaded(file.id)) lines.push_back({file.path});
    }

    label(fmt::format("{} of {} loaded, in {}", loaded, lines.size(), bytes_text(total)));
    label(fmt::format("{} of video memory in {} {}", bytes_text(frame.texture_bytes), frame.textures,
                      frame.textures == 1 ? "texture" : "textures"));
    if (!begin_list("assets", {{"Asset"}, {"Memory", 10}})) return;
    each_in_view(lines.size(), [&](std::size_t i) {
        ImGui::TableNextColumn();
        if (total > 0) draw_share(static_cast<double>(lines[i].bytes) / static_cast<double>(total));
        label(lines[i].path, i < loaded ? palette::text : palette::faint);
        ImGui::TableNextColumn();
        right_aligned(i < loaded ? bytes_text(lines[i].bytes) : "not loaded",
                      i < loaded ? palette::text : palette::faint);
    });
    ImGui::EndTable();
}

} // namespace reprise::inspector
