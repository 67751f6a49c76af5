#include "platform/replay_bar.hpp"

#include <emscripten.h>

// clang-format off
EM_JS_DEPS(replay_bar, "$UTF8ToString");
EM_JS(void, reprise_show_replay_bar, (double first, double last, double tick, double target, int rate, bool paused,
                                      bool inspecting, bool matches, const char* errors, const char* warnings), {
    Module.page.replayBar.show({first, last, tick, target, rate, paused, inspecting, matches,
                                errors: UTF8ToString(errors), warnings: UTF8ToString(warnings)});
});
EM_JS(void, reprise_hide_replay_bar, (), { Module.page.replayBar.hide(); });
EM_JS(int, reprise_next_replay_request, (double* tick), {
    const request = Module.page.replayBar.requests.shift();
    if (!request) return -1;
    HEAPF64[tick >> 3] = request.tick;
    return request.kind;
});
// clang-format on

namespace reprise::replay_bar {

void show(const Status& status) {
    const auto number = [](std::uint64_t tick) { return static_cast<double>(tick); };
    reprise_show_replay_bar(number(status.first), number(status.last), number(status.tick), number(status.target),
                            status.ticks_per_second, status.paused, status.inspecting, status.matches, status.errors,
                            status.warnings);
}

void hide() { reprise_hide_replay_bar(); }

std::optional<Request> next_request() {
    double tick = 0;
    const int kind = reprise_next_replay_request(&tick);
    if (kind < 0) return std::nullopt;
    return Request{static_cast<Request::Kind>(kind), static_cast<std::uint64_t>(tick)};
}

} // namespace reprise::replay_bar
