// host LIBRARY: shares a queue with a library that it loads.

#include "plugin.hpp"

#include <dlfcn.h>

namespace {

struct Private {
    int value = 0;
};

} // namespace

int main(int argc, char** argv) {
    void* library = argc == 2 ? dlopen(argv[1], RTLD_NOW | RTLD_LOCAL) : nullptr;
    if (!library) return 2;
    reprise::EventQueue events;
    reprise::Subscription listening;
    reinterpret_cast<decltype(&plug_in)>(dlsym(library, "plug_in"))(events, listening);

    Host host{"host"};
    const reprise::Endpoint endpoint(events, host);
    std::string heard;
    events.on<Replied>([&](const Replied& reply) { heard += reply.text + ';'; }).detach();
    events.on<Private>([&](const Private&) { heard += "confused;"; }).detach();
    events.send(Asked{"queued by "}, {.from = endpoint});
    events.send_now(Asked{"sent now by "}, {.from = endpoint});
    while (events.pending() > 0) events.tick();
    return heard == "sent now by host;queued by host;" ? 0 : 1;
}
