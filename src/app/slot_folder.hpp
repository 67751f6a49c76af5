#pragma once

#include <reprise/sim/simulation.hpp>

#include <filesystem>
#include <set>

namespace reprise {

/// Keeps a game's slots as files. What it reads, and any fault, enters the simulation through the door.
class SlotFolder {
public:
    explicit SlotFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// What tells the game which slots there are, beside those that it `knows`; nothing if there are no others.
    std::optional<Injection> listing(std::set<std::string> knows = {}) const;
    /// Adds the files that the game waits for, and the faults since the last tick.
    void before_tick(const Simulation& simulation, InputFrame& frame);
    /// Writes the slots that the game has just saved.
    void after_tick(const Simulation& simulation);

private:
    std::string file_of(const std::string& slot) const { return folder_ / (slot + ".save"); }

    std::filesystem::path folder_;
    std::vector<Injection> faults_;
};

} // namespace reprise
