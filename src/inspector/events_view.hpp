#pragma once

#include "inspector/views.hpp"
#include "inspector/widgets.hpp"

#include <set>
#include <vector>

namespace reprise::inspector {

/// The log and the pending events, and beside them the selected event with its causes and effects.
class EventsView {
public:
    explicit EventsView(ViewContext& context) : context_(context) {}

    void draw();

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

    void refresh();
    void draw_filters();
    void draw_types();
    void draw_list(const std::vector<const LoggedEvent*>& events, bool pending);
    void draw_list_row(const LoggedEvent& event, bool pending);
    void scroll_log();
    void draw_selected();
    void draw_related_event(const LoggedEvent& event, int depth);
    void draw_causes_and_effects();
    void toggle_breakpoint(const detail::TypeInfo& type);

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

} // namespace reprise::inspector
