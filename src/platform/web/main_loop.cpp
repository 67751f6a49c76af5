#include "platform/main_loop.hpp"

#include <emscripten.h>

using Call = int (*)(void*);

// clang-format off
EM_JS_DEPS(main_loop, "$getWasmTableEntry");
EM_JS(void, reprise_run_loop, (bool headless, Call frame, Call finish, void* calls), {
    Module.page.runLoop(headless, () => getWasmTableEntry(frame)(calls), () => getWasmTableEntry(finish)(calls));
});
// clang-format on

namespace reprise {

int run_main_loop(bool headless, FunctionRef<bool()> frame, FunctionRef<int()> finish) {
    struct Calls {
        FunctionRef<bool()> frame;
        FunctionRef<int()> finish;
    } calls{frame, finish};
    reprise_run_loop(
        headless, [](void* given) -> int { return static_cast<Calls*>(given)->frame(); },
        [](void* given) { return static_cast<Calls*>(given)->finish(); }, &calls);
    // `main` must end for the page to go on. Unlike an exception, a trap runs no destructor and leaves the stack
    // pointer where it is, so the game and all that it captured from `main` stay alive.
    __builtin_trap();
}

} // namespace reprise
