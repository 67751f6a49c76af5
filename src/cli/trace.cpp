#include "cli/commands.hpp"

#include "cli/trace/reports.hpp"
#include "core/internal.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>

namespace reprise::cli {
namespace {

struct TraceRequest {
    std::string file{}, output{}, id{};
    TraceFilter filter{};
};

/// Opens the trace, and sends what `print` writes to where it is wanted.
int report_on_trace(const TraceRequest& request, FunctionRef<void(TraceFile&)> print) {
    request.filter.check();
    TraceFile trace{request.file};
    const std::string& output = request.output;
    std::error_code unknown;
    if (std::filesystem::equivalent(request.file, output, unknown))
        fail("--output {}: that is the trace itself", output);
    const auto cannot_write = [&] {
        fail("{}: cannot write it: {}", output.empty() ? "standard output" : output, std::strerror(errno));
    };
    if (!output.empty() && !std::freopen(output.c_str(), "wb", stdout)) cannot_write();
    print(trace);
    if (std::fflush(stdout) != 0) cannot_write();
    request.filter.warn_of_absent_types(trace);
    return exit_success;
}

} // namespace

void add_trace(Command& root) {
    Command trace = root.subcommand("trace", "ask why things happened, of a file that --trace wrote");
    const auto request = std::make_shared<TraceRequest>();
    const auto add = [&](const std::string& name, const std::string& summary, const std::string& example) {
        return trace.subcommand(name, summary)
            .argument("FILE", request->file, "the trace")
            .option("-o,--output", "FILE", request->output, "write there and not to standard output")
            .example(fmt::format("reprise trace {} run.jsonl{}", name, example));
    };
    const auto about_one_event = [&](Command command, void (*print)(TraceFile&, EventId)) {
        command.argument("ID", request->id, "the event's id, as \"list\" shows it").action([request, print] {
            const EventId id = whole_number(std::string_view{request->id}.substr(request->id.starts_with('#')));
            return report_on_trace(*request, [&](TraceFile& file) { print(file, id); });
        });
    };
    const auto about_many = [&](Command command, void (*print)(TraceFile&, const TraceFilter&)) {
        request->filter.add_flags(command);
        command.action([request, print] {
            return report_on_trace(*request, [&](TraceFile& file) { print(file, request->filter); });
        });
    };

    about_one_event(add("why", "the chain from an event back to its root", " 412"), print_why);
    about_one_event(add("effects", "all that followed from an event", " 380"), print_effects);
    about_many(add("list", "events, by type, entity and tick", " --type FallEnded --from 500"), print_list);
    about_many(add("stats", "how many of each type, and which nobody heard", ""), print_stats);
    about_many(add("graph", "which type causes which, for Graphviz", " | dot -Tsvg > causes.svg"), print_graph);
    about_many(add("export", "Chrome trace JSON with arrows, for Perfetto", " --to 600 -o run.json"),
               print_chrome_trace);
    trace.example("cliffs --headless --replay bug.rec --trace run.jsonl")
        .example("reprise trace list run.jsonl --type FallEnded")
        .example("reprise trace why run.jsonl 412");
}

} // namespace reprise::cli
