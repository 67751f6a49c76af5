// The commands that follow causes: why and effects.
#include "cli/trace/reports.hpp"

#include "cli/escape.hpp"
#include "core/internal.hpp"

#include <algorithm>

namespace reprise::cli {
namespace {

void expect_event(const TraceFile& trace, IdTable& events, EventId id) {
    if (id <= max_traced_number && events.get(id) != 0) return;
    fail("{} has no event #{}; one that is cancelled, dropped or still pending is not traced. \"reprise trace list\" "
         "shows the ids",
         trace.name(), id);
}

/// What set off an event that has no cause. `scene` is one whose start lies on the chain, if any does.
std::string root_name(const TracedEvent& root, const std::string& scene) {
    const std::string& type = root.type;
    // Only a game's trace says who heard; a bare queue knows no input, systems or scenes.
    if (!root.heard) return root.source.empty() ? "code outside any listener" : "the code at " + root.source;
    if (root.source.find("src/world/universe.cpp:") != std::string::npos && type != "GameStarted") {
        return "an event from outside the game: a script, the inspector or the window";
    }
    if (type == "ActionPressed" || type == "ActionSwallowed") {
        return fmt::format("a key press, of the action \"{}\"", text_field(root, "action"));
    }
    if (type == "TextTyped") return "typed text";
    if (type == "DeviceJoined" || type == "DeviceLeft") return "a gamepad that came or went";
    if (type == "ContactBegan" || type == "ContactEnded") return "a contact";
    if (type == "GameStarted") return scene.empty() ? "the start of the game" : "the start of the scene " + scene;
    return root.source.empty() ? "a system" : "a system, at " + root.source;
}

} // namespace

void print_why(TraceFile& trace, EventId id) {
    IdTable places = trace.index([](const TraceFile::Entry& event) { return event.offset + 1; });
    expect_event(trace, places, id);
    std::string scene;
    while (const std::uint64_t place = places.get(id)) {
        const TracedEvent& event = trace.at(place - 1);
        fmt::print("{}\n", describe_event(event));
        if (event.type == "SceneEntered") scene = text_field(event, "scene");
        if (event.cause == 0) return fmt::print("The root is {}.\n", printable(root_name(event, scene)));
        id = event.cause;
    }
    fmt::print("The chain goes on to #{}, which is not in the trace: it came before the trace began, or was never "
               "delivered.\n",
               id);
}

void print_effects(TraceFile& trace, EventId id) {
    // 1 stands for no cause.
    IdTable causes = trace.index([](const TraceFile::Entry& event) { return event.cause + 1; });
    expect_event(trace, causes, id);

    constexpr std::uint64_t unknown = 0, unrelated = 1, origin = 2; // and one more for each step from there
    IdTable depths;
    depths.set(id, origin);
    const auto cause_of = [&](EventId effect) { return std::max<std::uint64_t>(causes.get(effect), 1) - 1; };
    // A cause is nearly always known by now, but `.cause` can name an event that is delivered later.
    const auto depth_of = [&](EventId event) {
        std::uint64_t steps = 0;
        EventId known = event;
        for (; known > id && depths.get(known) == unknown; ++steps) known = cause_of(known);
        const std::uint64_t base = known < id ? unrelated : depths.get(known);
        for (EventId link = event; link != known; link = cause_of(link), --steps) {
            depths.set(link, base == unrelated ? unrelated : base + steps);
        }
        return event < id ? unrelated : depths.get(event);
    };

    std::uint64_t count = 0;
    trace.each([&](const TraceFile::Entry& event) {
        const std::uint64_t depth = depth_of(event.id);
        if (depth == unrelated) return;
        constexpr std::uint64_t deepest_indent = 12;
        const std::string text = describe_event(event, static_cast<int>(2 * std::min(depth - origin, deepest_indent)));
        if (event.id == id) return fmt::print("{}\n", text);
        fmt::print("{}  <- #{}\n", text, event.cause);
        ++count;
    });
    fmt::print("{} {} followed from #{}.\n", count, count == 1 ? "event" : "events", id);
}

} // namespace reprise::cli
