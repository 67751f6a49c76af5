#include "adapters.hpp"

#include <sigc++/signal.h>

namespace reprise::bench::events {
namespace {

class SigcBus {
public:
    template <class E, auto method, class Object>
    void listen(Object& object) {
        signals_.of<E>().connect([&object](const E& event) { (object.*method)(event); });
    }

    template <class E>
    void send_now(const E& event) {
        signals_.of<E>().emit(event);
    }

private:
    template <class E>
    using Signal = sigc::signal<void(const E&)>;

    ListsByType<Signal> signals_;
};

} // namespace
} // namespace reprise::bench::events

namespace reprise::bench {

void add_events_sigc(Suite& suite) {
    using namespace events;
    add_rows<WithDelays<WithQueue<SigcBus>>, LookUp<WithQueue<SigcBus>>>(suite, "sigc");
}

} // namespace reprise::bench
