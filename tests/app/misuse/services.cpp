#include <reprise/app/game.hpp>

namespace rp = reprise;

struct Won {};

void add_services(rp::Game& game) {
#if defined(LIVE_WORLD)
    game.on_live([](rp::World&, const Won&) {});
#elif defined(POST_QUESTION)
    game.mailbox().post(rp::CloseRequested{});
#else
    game.on_live([](const Won&) {}).mailbox().post(Won{});
#endif
}
