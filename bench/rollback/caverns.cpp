#include "caverns.hpp"
#include "rollback.hpp"

#include <reprise/sim/script.hpp>

namespace reprise::bench::rollback {
namespace {

/// caverns, played by its demonstration from the first room on.
class Journey {
public:
    Journey() { script_.play(sim_, 100); }

protected:
    const InputFrame& next_input() { return script_.frames[sim_.tick()]; }

private:
    Assets assets_{CAVERNS "/assets"};
    Game game_ = caverns::make_game();
    Script script_ = load_script(CAVERNS "/scripts/demo.txt", game_);

protected:
    Simulation sim_{game_, assets_, {.seed = script_.seed.value_or(0)}};
};

} // namespace

void add_caverns(Suite& suite) { add_row<Journey>(suite, "caverns"); }

} // namespace reprise::bench::rollback
