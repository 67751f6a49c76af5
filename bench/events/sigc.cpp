#include "adapters.hpp"

#ifdef REPRISE_BENCH_SIGC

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

void add_sigc(Suite& suite) { add_all_rows<WithDelays<WithQueue<SigcBus>>, LookUp<WithQueue<SigcBus>>>(suite, "sigc"); }

} // namespace reprise::bench::events

#else

void reprise::bench::events::add_sigc(Suite& suite) { suite.skip("sigc"); }

#endif
