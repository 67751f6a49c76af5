#include "platform/main_loop.hpp"

#include "core/internal.hpp"

#include <emscripten.h>

using Call = int (*)(void*);

// clang-format off
EM_JS_DEPS(main_loop, "$getWasmTableEntry");
EM_JS(void, reprise_run_loop, (bool headless, Call frame, Call finish, void* calls), {
    Module.page.runLoop(headless, () => getWasmTableEntry(frame)(calls), () => getWasmTableEntry(finish)(calls));
});
// Under Node.js the page has only `runLoop`.
EM_JS(void, reprise_app_opened, (), { if (Module.page.appOpened) Module.page.appOpened(); });
EM_JS(void, reprise_app_closed, (int status), { if (Module.page.appClosed) Module.page.appClosed(status); });
EM_JS(bool, reprise_count_frame, (), { return Module.page.countFrame(); });
EM_JS(int, reprise_activity, (), { return Module.page.display.beginFrame(); });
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

void note_app_opened() { reprise_app_opened(); }
void note_app_closed(int status) { reprise_app_closed(status); }

void note_frame() {
    if (reprise_count_frame()) return;
    fail("a loop around App::frame would hang the browser. End `main` with `return game.run(argc, argv);`, and move "
         "the loop's own work to Game::on_frame; or call App::frame from emscripten_set_main_loop_arg");
}

Activity current_activity() { return static_cast<Activity>(reprise_activity()); }

} // namespace reprise
