#include "platform/main_loop.hpp"

namespace reprise {

int run_main_loop(bool, FunctionRef<bool()> frame, FunctionRef<int()> finish) {
    while (frame()) {
    }
    return finish();
}

void note_app_opened() {}
void note_app_closed(int) {}
void note_frame() {}

Activity current_activity() { return Activity::running; }

} // namespace reprise
