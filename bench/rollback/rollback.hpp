#pragma once

// What netplay does when input comes late: go back 8 ticks, and run them again with a snapshot after each. The peer
// runs the same ticks with neither. Both then go on with the next 8, untimed, so the rounds sample the whole game.

#include "../suite.hpp"

#include <reprise/sim/simulation.hpp>

#include <array>
#include <optional>

namespace reprise::bench::rollback {

constexpr std::size_t window = 8;

/// `Play` has a `sim_` and a `next_input()`.
template <class Play>
class RolledBack : Play {
public:
    RolledBack() { predict(); }

    void run() {
        this->sim_.restore(*confirmed_);
        run_window();
    }

    std::uint64_t checksum() {
        const std::uint64_t hash = this->sim_.hash();
        predict();
        return hash;
    }

private:
    void predict() {
        confirmed_ = this->sim_.snapshot();
        run_window();
    }

    void run_window() {
        for (std::optional<Snapshot>& snapshot : snapshots_) {
            this->sim_.step(this->next_input());
            snapshot = this->sim_.snapshot();
        }
    }

    std::optional<Snapshot> confirmed_;
    std::array<std::optional<Snapshot>, window> snapshots_;
};

template <class Play>
struct Ticks : Play {
    void run() {
        for (std::size_t i = 0; i < window; ++i) this->sim_.step(this->next_input());
    }

    std::uint64_t checksum() const { return this->sim_.hash(); }
};

template <class Play>
void add_row(Suite& suite, const std::string& game) {
    const Row row{"rollback/" + game, 1, "8 ticks"};
    suite.add<RolledBack<Play>>(row, ours);
    suite.add<Ticks<Play>>(row, "ticks");
}

void add_caverns(Suite& suite);

} // namespace reprise::bench::rollback
