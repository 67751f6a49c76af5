#include "inspector/views.hpp"

#include "core/internal.hpp"
#include "inspector/widgets.hpp"
#include "sim/internal.hpp"

#include <fmt/core.h>

namespace reprise::inspector {
namespace {

constexpr std::size_t most_effects = 200;
/// Of a longer chain of causes, the first and the last so many are shown.
constexpr std::size_t chain_ends = 20;

/// A pale colour that tells a type from its neighbours in a list.
Color color_of(const detail::TypeInfo& type) {
    constexpr Color colors[] = {Color::rgb(0x8cc8ff), Color::rgb(0x9fe0a8), Color::rgb(0xf5cf87), Color::rgb(0xd7b4ff),
                                Color::rgb(0x86e1dc), Color::rgb(0xffb3a0), Color::rgb(0xf7aed6)};
    return colors[static_cast<std::uint64_t>(asset_id(type.short_name)) % std::size(colors)];
}

std::string route_of(const LoggedEvent& event) {
    if (!event.to) return event.from ? name_of(event.from) + " >" : "";
    return (event.from ? name_of(event.from) + " > " : "> ") + name_of(event.to);
}

std::string outcome_of(const LoggedEvent& event) {
    if (event.state == LoggedEvent::State::pending) return fmt::format("Pending in {}", event.scene);
    if (event.state == LoggedEvent::State::begun) return fmt::format("Tick {}: a listener threw", event.tick);
    return fmt::format("Tick {} in {}, heard by {}", event.tick, event.scene,
                       event.listeners == 0 ? "nobody" : std::to_string(event.listeners));
}

class EventsView {
public:
    explicit EventsView(ViewContext& context) : context_(context) {}

    void draw() {
        refresh();
        const float details_width = std::min(ImGui::GetContentRegionAvail().x * 0.42f, 380.f);
        ImGui::BeginChild("lists", {-details_width, 0});
        if (ImGui::BeginTabBar("events")) {
            for (const bool pending : {false, true}) {
                const std::string title = pending ? fmt::format("Pending ({})###pending", pending_.size()) : "Events";
                if (!ImGui::BeginTabItem(title.c_str())) continue;
                draw_filters();
                refresh();
                draw_list(pending ? shown_pending_ : shown_, pending);
                ImGui::EndTabItem();
            }
            ImGui::EndTabBar();
        }
        ImGui::EndChild();
        ImGui::SameLine(0, 10);
        ImGui::BeginChild("selected");
        refresh();
        draw_selected();
        ImGui::EndChild();
    }

private:
    /// What the lists were made from.
    struct ListKey {
        std::uint64_t log_revision = 0;
        Tick tick = 0;
        std::uint32_t restores = 0;
        Entity entity{};
        EventId event = 0;

        friend bool operator==(const ListKey&, const ListKey&) = default;
    };

    void refresh() {
        const Playback& playback = context_.playback;
        const ListKey key{playback.log().revision(), playback.tick(), playback.simulation().restores(), context_.entity,
                          context_.event ? context_.event->id : 0};
        if (key == list_key_) return;
        list_key_ = key;

        std::vector<std::optional<bool>> type_passes(detail::all_types().size() + 1);
        const auto is_shown = [&](const LoggedEvent& event) {
            std::optional<bool>& passed = type_passes[event.type->index];
            if (!passed) {
                seen_.insert(event.type);
                passed = !hidden_.contains(event.type) && passes(filter_, event.type->short_name);
            }
            if (only_entity_ && context_.entity && event.to != context_.entity && event.from != context_.entity)
                return false;
            return *passed && (!only_unheard_ || event.listeners == 0);
        };
        shown_.clear();
        for (const auto& [tick, events] : playback.log().ticks()) {
            for (const LoggedEvent& event : events) {
                if (event.id == key.event && event.state != context_.event->state) context_.event = event;
                if (is_shown(event)) shown_.push_back(&event);
            }
        }
        pending_ = pending_events(playback.simulation());
        shown_pending_.clear();
        for (const LoggedEvent& event : pending_) {
            if (is_shown(event)) shown_pending_.push_back(&event);
        }
        if (!context_.event) return;
        causes_ = playback.log().causes_of(*context_.event);
        effects_ = playback.log().effects_of(key.event, pending_, most_effects);
    }

    void draw_filters() {
        const auto settings = [&] {
            return std::tuple{std::string{filter_.InputBuf}, hidden_.size(), only_entity_, only_unheard_};
        };
        const auto before = settings();
        filter_field(filter_, "Filter by type", std::max(ImGui::GetContentRegionAvail().x - 270, 80.f));
        ImGui::SameLine();
        if (toggle("Types", !hidden_.empty() || !context_.playback.breakpoints.empty())) ImGui::OpenPopup("types");
        tooltip("Hide types, or pause when one is delivered");
        ImGui::SameLine();
        only_entity_ ^= toggle("This entity", only_entity_);
        tooltip("Only events to or from the selected entity");
        ImGui::SameLine();
        only_unheard_ ^= toggle("Unheard", only_unheard_);
        tooltip("Only events that no listener heard");
        if (ImGui::BeginPopup("types")) {
            draw_types();
            ImGui::EndPopup();
        }
        if (settings() == before) return;
        list_key_.reset();
        scrolled_at_.reset();
    }

    void draw_types() {
        filter_field(type_search_, "Find a type, even one not sent yet", 340);
        std::vector<const detail::TypeInfo*> types;
        for (const detail::TypeInfo* type : detail::all_types()) {
            const bool known = seen_.contains(type) || context_.playback.breakpoints.contains(type);
            const bool sought = type_search_.IsActive() && type->kind == detail::Kind::structure;
            if ((known || sought) && passes(type_search_, type->short_name)) types.push_back(type);
        }
        std::ranges::sort(types, {}, &detail::TypeInfo::short_name);
        if (!begin_list("types", {{"Show", 4}, {"Break", 5}, {"Type"}}, 220)) return;
        for (const detail::TypeInfo* type : types) {
            ImGui::PushID(type);
            ImGui::TableNextColumn();
            if (bool shown = !hidden_.contains(type); ImGui::Checkbox("##show", &shown) && hidden_.erase(type) == 0)
                hidden_.insert(type);
            ImGui::TableNextColumn();
            if (bool breaks = context_.playback.breakpoints.contains(type); ImGui::Checkbox("##break", &breaks))
                toggle_breakpoint(*type);
            ImGui::TableNextColumn();
            label(type->short_name, color_of(*type));
            tooltip(type->name);
            ImGui::PopID();
        }
        ImGui::EndTable();
    }

    void draw_list(const std::vector<const LoggedEvent*>& events, bool pending) {
        const ListColumn time = pending ? ListColumn{"Ticks left", 10} : ListColumn{"Tick", 5};
        if (!begin_list(pending ? "pending" : "log", {time, {"Type", 17}, {"From > to", 11}, {"Fields"}})) return;
        each_in_view(events.size(), [&](std::size_t i) { draw_list_row(*events[i], pending); });
        if (!pending) scroll_log();
        ImGui::EndTable();
    }

    void draw_list_row(const LoggedEvent& event, bool pending) {
        const bool to_come =
            !pending && event.tick >= context_.playback.tick() && event.state != LoggedEvent::State::begun;
        const float opacity = to_come ? 0.45f : 1;
        ImGui::TableNextColumn();
        if (row(static_cast<int>(event.id), context_.event && context_.event->id == event.id)) context_.event = event;
        right_aligned(std::to_string(pending ? event.ticks_left : event.tick), palette::faint.faded(opacity));
        ImGui::TableNextColumn();
        label(event.type->short_name,
              event.state == LoggedEvent::State::begun ? palette::error : color_of(*event.type).faded(opacity));
        ImGui::TableNextColumn();
        label(route_of(event), palette::faint.faded(opacity));
        ImGui::TableNextColumn();
        label(context_.summary(*event.type, event.value().get()), palette::text.faded(opacity));
    }

    /// Keeps the newest event in view as time moves, and the selected one when that is asked for.
    void scroll_log() {
        const Tick now = context_.playback.tick();
        const bool moved = std::exchange(scrolled_at_, now) != now;
        const bool reveal = std::exchange(context_.reveal_event, false) && context_.event;
        const float line = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
        const auto scroll_to = [&](auto place, float part_of_view) {
            ImGui::SetScrollY(static_cast<float>(place - shown_.begin() + 1) * line -
                              ImGui::GetWindowHeight() * part_of_view);
        };
        if (reveal) {
            const auto selected = std::ranges::find(shown_, context_.event->id, &LoggedEvent::id);
            if (selected != shown_.end()) return scroll_to(selected, 0.5f);
        }
        if (moved) scroll_to(std::ranges::lower_bound(shown_, now, {}, &LoggedEvent::tick), 0.7f);
    }

    void draw_selected() {
        if (!context_.event)
            return wrapped("Click an event to see what caused it, and what it caused.", palette::faint);
        // A click below may select another.
        const LoggedEvent event = *context_.event;
        Playback& playback = context_.playback;
        ImGui::AlignTextToFramePadding();
        label(event.type->short_name, color_of(*event.type));
        ImGui::SameLine();
        label(fmt::format("id {}", event.id), palette::faint);
        ImGui::SameLine(
            std::max(ImGui::GetContentRegionMax().x - 100, ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x + 6));
        ImGui::BeginDisabled(event.state == LoggedEvent::State::pending);
        if (ImGui::Button("Go to")) playback.seek(event.tick + 1);
        ImGui::EndDisabled();
        tooltip("Go to the end of its tick");
        ImGui::SameLine();
        if (toggle("Break", playback.breakpoints.contains(event.type))) toggle_breakpoint(*event.type);
        tooltip("Pause whenever an event of this type is delivered");

        label(outcome_of(event), palette::faint);
        if (event.source.file) {
            const std::string source = detail::source_text(event.source);
            ImGui::PushTextWrapPos();
            if (link(source)) ImGui::SetClipboardText(source.c_str());
            ImGui::PopTextWrapPos();
            tooltip("Where it was sent. A click copies this.");
        }
        for (bool on_line = false;
             const auto& [role, entity] : {std::pair{"From", event.from}, std::pair{"To", event.to}}) {
            if (!entity) continue;
            if (std::exchange(on_line, true)) ImGui::SameLine(0, 14);
            label(role, palette::faint);
            ImGui::SameLine();
            if (link(name_of(entity))) context_.select(entity);
        }
        draw_causes_and_effects();
        if (event.type->kind == detail::Kind::structure && event.type->fields.empty()) return;
        heading("Fields");
        show_fields(context_, "value", *event.type, event.value().get());
    }

    void draw_related_event(const LoggedEvent& event, int depth) {
        if (row(static_cast<int>(event.id), false)) context_.select(event);
        if (event.source.file) tooltip(detail::source_text(event.source));
        const bool pending = event.state == LoggedEvent::State::pending;
        label(fmt::format("{:>5}", pending ? fmt::format("+{}", event.ticks_left) : std::to_string(event.tick)),
              palette::faint);
        ImGui::SameLine(0, static_cast<float>(8 + 8 * depth));
        label(event.type->short_name, color_of(*event.type));
        ImGui::SameLine();
        label(context_.summary(*event.type, event.value().get()), palette::faint);
    }

    void draw_causes_and_effects() {
        const EventId first_cause = causes_.empty() ? context_.event->cause : causes_.front()->cause;
        heading("Causes, from the first");
        if (first_cause != 0) label(fmt::format("(event {} is not in the log)", first_cause), palette::faint);
        if (first_cause == 0 && causes_.empty()) label("None: input or a system sent it", palette::faint);
        for (std::size_t i = 0; i < causes_.size(); ++i) {
            if (i < chain_ends || i + chain_ends >= causes_.size()) {
                draw_related_event(*causes_[i], 0);
            } else if (i == chain_ends) {
                label(fmt::format("({} more)", causes_.size() - 2 * chain_ends), palette::faint);
            }
        }
        heading(effects_.size() < most_effects ? "Effects" : fmt::format("The first {} effects", most_effects));
        if (effects_.empty()) label("None", palette::faint);
        for (const EventLog::Effect& effect : effects_) draw_related_event(*effect.event, std::min(effect.depth, 8));
    }

    void toggle_breakpoint(const detail::TypeInfo& type) {
        if (context_.playback.breakpoints.erase(&type) == 0) context_.playback.breakpoints.insert(&type);
    }

    ViewContext& context_;
    ImGuiTextFilter filter_, type_search_;
    std::set<const detail::TypeInfo*> hidden_, seen_;
    bool only_entity_ = false;
    bool only_unheard_ = false;

    /// Nothing once a filter has changed.
    std::optional<ListKey> list_key_;
    std::vector<LoggedEvent> pending_;
    std::vector<const LoggedEvent*> shown_, shown_pending_, causes_;
    std::vector<EventLog::Effect> effects_;
    std::optional<Tick> scrolled_at_;
};

} // namespace

View make_events_view(ViewContext& context) {
    return [view = std::make_shared<EventsView>(context)] { view->draw(); };
}

} // namespace reprise::inspector
