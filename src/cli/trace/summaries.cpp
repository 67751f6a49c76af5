// The commands that go by type: list, stats and graph.
#include "cli/trace/reports.hpp"

#include "cli/escape.hpp"
#include "core/internal.hpp"

#include <algorithm>

namespace reprise::cli {
namespace {

struct TypeCount {
    std::string type{};
    std::uint64_t events = 0, unheard = 0;
    std::string first_unheard{};
};

void tally(const TraceFile::Entry& event, std::vector<TypeCount>& counts) {
    if (counts.size() <= event.type_index) counts.resize(event.type_index + 1);
    TypeCount& count = counts[event.type_index];
    if (count.events++ == 0) count.type = printable(event.type);
    if (event.heard == 0u && count.unheard++ == 0)
        count.first_unheard = fmt::format("#{}  {:.1000}", event.id, printable(event.source));
}

/// `text` as it must stand between the quotes of a Graphviz label.
std::string graphviz_text(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        if (c == '"' || c == '\\') safe += '\\';
        safe += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
        if (c == '&') safe += "amp;";
    }
    return safe;
}

} // namespace

void print_list(TraceFile& trace, const TraceFilter& filter) {
    trace.each([&](const TraceFile::Entry& event) {
        if (filter.passes(event)) fmt::print("{}\n", describe_event(event));
    });
}

void print_stats(TraceFile& trace, const TraceFilter& filter) {
    std::vector<TypeCount> counts;
    std::uint64_t total = 0;
    Tick first = max_traced_number, last = 0;
    bool says_who_heard = true;
    trace.each([&](const TraceFile::Entry& event) {
        if (!filter.passes(event)) return;
        tally(event, counts);
        ++total;
        first = std::min(first, event.tick);
        last = std::max(last, event.tick);
        says_who_heard = says_who_heard && event.heard;
    });
    if (total == 0) return fmt::print("No events.\n");

    std::erase_if(counts, [](const TypeCount& count) { return count.events == 0; });
    std::ranges::stable_sort(counts, std::greater{}, &TypeCount::events);
    fmt::print("{} {}, from tick {} to {}:\n", total, total == 1 ? "event" : "events", first, last);
    for (const TypeCount& count : counts) fmt::print("{:>10}  {}\n", count.events, count.type);

    std::erase_if(counts, [](const TypeCount& count) { return count.unheard == 0; });
    if (counts.empty()) {
        return fmt::print("\n{}\n",
                          says_who_heard ? "Every event was heard." : "This trace does not say who heard them.");
    }
    std::ranges::stable_sort(counts, std::greater{}, &TypeCount::unheard);
    fmt::print("\nHeard by nobody:\n");
    for (const TypeCount& count : counts) {
        const std::string share = count.unheard == count.events ? "all" : fmt::format("of {}", count.events);
        fmt::print("{:>10}  {} ({}); the first is {}\n", count.unheard, count.type, share, count.first_unheard);
    }
}

void print_graph(TraceFile& trace, const TraceFilter& filter) {
    IdTable type_of_id = trace.index([](const TraceFile::Entry& event) { return event.type_index + 1; });
    struct Node {
        std::uint64_t events = 0, roots = 0;
        bool drawn = false;
    };
    std::vector<Node> nodes(TraceFile::max_types);
    std::map<std::pair<std::size_t, std::size_t>, std::uint64_t> arrows;
    trace.each([&](const TraceFile::Entry& event) {
        Node& node = nodes[event.type_index];
        ++node.events;
        node.roots += event.cause == 0;
        if (!filter.passes(event)) return;
        node.drawn = true;
        const std::uint64_t cause_type = type_of_id.get(event.cause);
        if (cause_type == 0) return;
        nodes[cause_type - 1].drawn = true;
        ++arrows[{cause_type - 1, event.type_index}];
        constexpr std::size_t max_arrows = 100'000;
        if (arrows.size() > max_arrows)
            fail("the graph would have more than {} arrows; choose with --type", max_arrows);
    });

    fmt::print("digraph events {{\n  rankdir=LR;\n  node [shape=box, style=rounded, fontname=\"sans-serif\"];\n"
               "  edge [fontname=\"sans-serif\", fontsize=10];\n");
    const auto name = [&](std::size_t type) { return graphviz_text(trace.types()[type]); };
    for (std::size_t type = 0; type < nodes.size(); ++type) {
        if (!nodes[type].drawn) continue;
        fmt::print("  \"{0}\" [label=\"{0}\\n{1}\"{2}];\n", name(type), nodes[type].events,
                   nodes[type].roots > 0 ? ", peripheries=2" : "");
    }
    for (const auto& [ends, count] : arrows) {
        fmt::print("  \"{}\" -> \"{}\" [label=\"{}\"];\n", name(ends.first), name(ends.second), count);
    }
    fmt::print("}}\n");
}

} // namespace reprise::cli
