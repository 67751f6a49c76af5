#include "platform/main_loop.hpp"

namespace reprise {

int run_main_loop(bool, FunctionRef<bool()> frame, FunctionRef<int()> finish) {
    while (frame()) {
    }
    return finish();
}

} // namespace reprise
