// What each event sounds like.
#include "cliffs.hpp"

namespace cliffs {

void add_sounds(rp::Rules& play) {
    namespace sounds = assets::sounds;

    play.on_enter([](rp::World& world) { world.send(rp::PlayMusic{.music = assets::music::island, .volume = 0.7f}); });

    play.on([](rp::World& world, const rp::grid::MoveBegan& move) {
        const float pitch = world.random("footsteps").uniform(0.9f, 1.1f);
        world.send(rp::PlaySound{.sound = move.stairs ? sounds::stair : sounds::step, .pitch = pitch});
    });
    play.on([](rp::World& world, const rp::grid::MoveBlocked&) { world.send(rp::PlaySound{sounds::bump}); });
    play.on([](rp::World& world, const FallRequested&) { world.send(rp::PlaySound{sounds::fall}); });
    play.on([](rp::World& world, const FallEnded&) { world.send(rp::PlaySound{sounds::land}); });
    play.on([](rp::World& world, const rp::CheckpointRestored&) {
        world.send(rp::PlaySound{.sound = sounds::step, .pitch = 0.6f});
    });

    play.on([](rp::World& world, const StarGathered& gathered) {
        const bool last = gathered.stars_left == 0;
        if (last) world.send(rp::StopMusic{.fade_seconds = 0.3f});
        world.send(rp::PlaySound{last ? sounds::fanfare : sounds::chime});
    });
}

} // namespace cliffs
