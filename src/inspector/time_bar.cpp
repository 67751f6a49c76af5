#include "inspector/views.hpp"

#include "inspector/widgets.hpp"

#include <fmt/core.h>

#include <cmath>

namespace reprise::inspector {
namespace {

constexpr double slowest = 1.0 / 16, fastest = 16;

enum class Icon { step_back, play, pause, step_forward };

bool icon_button(const char* id, Icon icon, std::string_view help) {
    const bool clicked = ImGui::Button(id, {ImGui::GetFrameHeight() + 10, 0});
    const Vec2 middle = (from_imgui(ImGui::GetItemRectMin()) + from_imgui(ImGui::GetItemRectMax())) / 2;
    const auto at = [&](float x, float y) { return ImVec2{std::floor(middle.x) + x, std::floor(middle.y) + y}; };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
    const auto bar = [&](float left, float right) { list.AddRectFilled(at(left, -5), at(right, 5), ink); };
    switch (icon) {
    case Icon::step_back:
        bar(-5, -3);
        list.AddTriangleFilled(at(5, -5), at(5, 5), at(-2, 0), ink);
        break;
    case Icon::play: list.AddTriangleFilled(at(-4, -6), at(6, 0), at(-4, 6), ink); break;
    case Icon::pause:
        bar(-4, -1);
        bar(2, 5);
        break;
    case Icon::step_forward:
        list.AddTriangleFilled(at(-5, -5), at(2, 0), at(-5, 5), ink);
        bar(3, 5);
        break;
    }
    tooltip(help);
    ImGui::SameLine(0, 3);
    return clicked;
}

std::string speed_text(double speed) { return speed < 1 ? fmt::format("1/{}x", 1 / speed) : fmt::format("{}x", speed); }

std::string clock_text(Tick tick, const Playback& playback) {
    const auto rate = static_cast<Tick>(playback.simulation().options().ticks_per_second);
    return fmt::format("{}:{:02}.{}", tick / rate / 60, tick / rate % 60, tick * 10 / rate % 10);
}

void draw_buttons(Playback& playback) {
    ImGui::PushButtonRepeat(true);
    if (icon_button("##back", Icon::step_back, "One tick back (F6)")) playback.step(-1);
    ImGui::PopButtonRepeat();
    if (icon_button("##play", playback.paused ? Icon::play : Icon::pause, "Pause or play (F2)"))
        playback.paused = !playback.paused;
    ImGui::PushButtonRepeat(true);
    if (icon_button("##forward", Icon::step_forward, "One tick on (F7)")) playback.step(1);
    ImGui::PopButtonRepeat();

    ImGui::SameLine(0, 10);
    ImGui::SetNextItemWidth(70);
    if (ImGui::BeginCombo("##speed", speed_text(playback.speed).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (int power = std::ilogb(slowest); power <= std::ilogb(fastest); ++power) {
            const double speed = std::ldexp(1, power);
            if (ImGui::Selectable(speed_text(speed).c_str(), speed == playback.speed)) playback.speed = speed;
        }
        ImGui::EndCombo();
    }
    tooltip("Slower (Page Down) or faster (Page Up)");
}

void draw_tick_field(Playback& playback) {
    ImGui::SameLine(0, 10);
    label("Tick", palette::faint);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(70);
    const std::string shown = std::to_string(playback.target_tick());
    char digits[19]{};
    shown.copy(digits, sizeof digits - 1);
    const auto only_digits = [](ImGuiInputTextCallbackData* typed) {
        return typed->EventChar < '0' || typed->EventChar > '9' ? 1 : 0;
    };
    const ImGuiInputTextFlags flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll |
                                      ImGuiInputTextFlags_CallbackCharFilter;
    if (ImGui::InputText("##tick", digits, sizeof digits, flags, only_digits) && digits[0] != 0)
        playback.seek(std::stoull(digits));
    tooltip("The tick that runs next. Type one to go there.");
    ImGui::SameLine();
    label(clock_text(playback.target_tick(), playback), palette::faint);
}

void draw_track(Playback& playback) {
    const Timeline& timeline = playback.timeline();
    constexpr float inset = 6, height = 20;
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos()) + Vec2{inset, 0};
    const float width = std::max(ImGui::GetContentRegionAvail().x - 2 * inset, 1.f);
    ImGui::InvisibleButton("track", {width + 2 * inset, height});

    const auto length = static_cast<double>(std::max<Tick>(playback.last() - timeline.first(), 1));
    const double along = std::clamp((ImGui::GetIO().MousePos.x - corner.x) / width, 0.f, 1.f);
    const Tick pointed = std::min(timeline.first() + static_cast<Tick>(std::llround(along * length)), playback.last());
    if (ImGui::IsItemActive()) playback.seek(pointed);
    tooltip(fmt::format("Tick {} at {}", pointed, clock_text(pointed, playback)));

    const auto at = [&](Tick tick, float y) {
        const double part = std::min(static_cast<double>(tick - timeline.first()) / length, 1.0);
        return ImVec2{corner.x + std::round(width * static_cast<float>(part)), corner.y + y};
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto fill = [&](Tick end, Color color) {
        list.AddRectFilled(at(timeline.first(), 6), at(end, 12), packed(color), 3);
    };
    const Color color = timeline.in_past() ? palette::past : palette::accent;
    fill(timeline.first() + static_cast<Tick>(length), palette::control);
    fill(timeline.present(), color.faded(0.3f));
    fill(playback.tick(), color);
    // Thousands of snapshots share a few hundred pixels.
    for (auto mark = timeline.snapshots().begin(); mark != timeline.snapshots().end();
         mark = timeline.snapshots().upper_bound(mark->first + static_cast<Tick>(3 * length / width))) {
        list.AddLine(at(mark->first, 15), at(mark->first, 18), packed(palette::faint.faded(0.6f)));
    }
    list.AddCircleFilled(at(playback.target_tick(), 9), inset,
                         packed(playback.at_end() && !playback.error().empty() ? palette::error : palette::text));
}

void draw_messages(ViewContext& context) {
    const Playback& playback = context.playback;
    if (!playback.error().empty()) wrapped(playback.error(), palette::error);
    if (const auto tick = playback.timeline().divergence()) {
        wrapped(fmt::format(
                    "By tick {} the game ran differently from the first time. Either an asset has changed since, or "
                    "the game has state outside the world, which --verify finds.",
                    *tick),
                palette::past);
    }
}

} // namespace

void draw_status(const Playback& playback) {
    if (playback.seeking()) return label("Seeking", palette::past);
    const std::string pace = playback.paused       ? ", paused"
                             : playback.speed == 1 ? ""
                                                   : ", " + speed_text(playback.speed);
    if (playback.timeline().in_past()) {
        const Tick ticks = playback.timeline().present() - playback.tick();
        return label(fmt::format("{} {} back{}", ticks, ticks == 1 ? "tick" : "ticks", pace), palette::past);
    }
    if (playback.at_end()) return label("Ended; F1 leaves", playback.error().empty() ? palette::faint : palette::error);
    label((playback.replaying() ? "Recording" : "Live") + pace, playback.replaying() ? palette::accent : palette::live);
}

void draw_time_bar(ViewContext& context) {
    Playback& playback = context.playback;
    draw_buttons(playback);
    draw_tick_field(playback);
    ImGui::SameLine(0, 14);
    ImGui::BeginDisabled(!playback.can_take_over());
    if (ImGui::Button("Take over")) context.take_over();
    ImGui::EndDisabled();
    tooltip("Drop all that follows this tick, and play or edit from here (F8)");
    ImGui::SameLine(0, 14);
    draw_status(playback);
    if (const std::size_t edits = playback.edits().count(); edits > 0 && playback.paused) {
        ImGui::SameLine(0, 14);
        label(fmt::format("{} {} for the next tick", edits, edits == 1 ? "edit waits" : "edits wait"), palette::past);
    }
    ImGui::SameLine();
    const Timeline& timeline = playback.timeline();
    right_aligned(fmt::format("{} of {}", bytes_text(timeline.memory()), bytes_text(timeline.memory_cap())),
                  palette::faint);
    tooltip(
        fmt::format("The input and {} snapshots, which are marked under the timeline. --rewind-memory sets the cap.",
                    timeline.snapshots().size()));
    draw_track(playback);
    draw_messages(context);
}

bool use_time_key(ViewContext& context, Control key) {
    Playback& playback = context.playback;
    switch (key) {
    case Control::f2: playback.paused = !playback.paused; break;
    case Control::f6: playback.step(-1); break;
    case Control::f7: playback.step(1); break;
    case Control::f8: context.take_over(); break;
    case Control::page_down: playback.speed = std::max(playback.speed / 2, slowest); break;
    case Control::page_up: playback.speed = std::min(playback.speed * 2, fastest); break;
    default: return false;
    }
    return true;
}

} // namespace reprise::inspector
