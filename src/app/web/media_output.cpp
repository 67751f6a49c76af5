#include "app/outputs.hpp"
#include "core/internal.hpp"

namespace reprise {

std::unique_ptr<TickConsumer> make_media_output(Simulation&, const RunOptions&, const Game&,
                                                std::function<void(Tick)>) { // NOLINT(performance-*)
    fail("--audio and --video need a desktop build of the game, which can play this run's recording");
}

} // namespace reprise
