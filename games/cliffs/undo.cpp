// `undo` reverts a step, and any fall or star that it led to. There is a checkpoint wherever the hero comes to rest.
#include "cliffs.hpp"

namespace cliffs {
namespace {

template <class Beginning>
void start_afresh(rp::World& world, const Beginning&) {
    world.send(rp::ClearCheckpoints{});
    world.send(rp::TakeCheckpoint{});
}

template <class Arrival>
void note_place(rp::World& world, const Arrival& arrival) {
    if (!world.get<const Play>().fall_points.contains({arrival.x, arrival.y})) world.send(rp::TakeCheckpoint{});
}

void take_back(rp::World& world, const Hero&, const rp::grid::Walker& walker, const Falling* falling) {
    if (!world.input().pressed(undo)) return;
    const bool at_rest = !walker.step && !falling;
    world.send(rp::RestoreCheckpoint{.drop = at_rest ? 1 : 0}, {.cause = world.input().press_of(undo)});
}

/// A held key had already started the next step when the checkpoint was taken.
void stand_still(rp::World& world, const rp::CheckpointRestored&, const Hero&, rp::grid::Walker& walker) {
    rp::grid::halt(world, walker);
}

} // namespace

void add_undo(rp::Rules& play) {
    play.on(start_afresh<rp::SceneEntered>).on(start_afresh<rp::GameLoaded>);
    play.on(note_place<rp::grid::MoveEnded>).on(note_place<FallEnded>);
    play.each(take_back).on(stand_still);
}

} // namespace cliffs
