#pragma once

#include <reprise/events.hpp>
#include <reprise/events/detail/json.hpp>

#include <ostream>
#include <vector>

namespace reprise {

/// Writes a line of JSON for each event that a queue delivers, in the format that `reprise trace` reads.
class EventTrace {
public:
    /// `out` must outlive this. Source files are named relative to the folder `project` if they lie in it.
    EventTrace(EventQueue& queue, std::ostream& out, std::string_view project = {})
        : out_(out), project_(project),
          watching_(queue.on_any([this, &queue](const EventView& event) { write(event, queue.now()); })) {
        if (!project_.empty() && project_.back() != '/') project_ += '/';
    }

    EventTrace(const EventTrace&) = delete;
    EventTrace& operator=(const EventTrace&) = delete;

    /// Writes the fields of these types too, which must be aggregates of at most 32 fields. Others' `fields` are empty.
    template <class... Events>
    void show_fields() {
        static_assert((std::is_aggregate_v<Events> && ...),
                      "show_fields takes structs with public fields and no constructor");
        (field_writers_.push_back(&try_fields<Events>), ...);
    }

private:
    template <class Event>
    static bool try_fields(std::string& line, const EventView& view) {
        const auto* event = view.as<Event>();
        if (event) detail::events::append_json(line, *event);
        return event != nullptr;
    }

    void write(const EventView& event, Tick tick) {
        using namespace detail::events;
        const Envelope& envelope = event.envelope();
        line_ = R"({"id":)";
        append_json(line_, envelope.id);
        line_ += R"(,"tick":)";
        append_json(line_, tick);
        line_ += R"(,"type":)";
        append_json_text(line_, detail::without_scopes(event.type_name(), scratch_));
        line_ += R"(,"cause":)";
        envelope.cause != 0 ? append_json(line_, envelope.cause) : append_json(line_, nullptr);
        line_ += R"(,"source":)";
        append_json_text(line_, source_of(event.source()));
        line_ += R"(,"fields":)";
        append_fields(event);
        line_ += "}\n";
        out_ << line_;
    }

    /// Empty for an event that was queued before the trace began.
    std::string_view source_of(SourceLine source) {
        if (!source.file) return {};
        scratch_ = source.file;
        if (scratch_.starts_with(project_)) scratch_.erase(0, project_.size());
        scratch_ += ':';
        detail::events::append_json_number(scratch_, source.line);
        return scratch_;
    }

    void append_fields(const EventView& event) {
        for (const auto write_fields : field_writers_) {
            if (write_fields(line_, event)) return;
        }
        line_ += "{}";
    }

    std::ostream& out_;
    std::string project_;
    std::string line_;
    std::string scratch_;
    std::vector<bool (*)(std::string&, const EventView&)> field_writers_;
    Subscription watching_;
};

} // namespace reprise
