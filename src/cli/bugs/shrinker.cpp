#include "cli/bugs/shrinker.hpp"

#include "sim/internal.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace reprise::cli {

FailingRun::FailingRun(const Recording& recording) : setup(recording.script()), begin(recording.begin) {
    for (const auto& [tick, frame] : std::exchange(setup.frames, {})) {
        for (InputFrame& part : split_input(frame)) inputs.push_back({tick, std::move(part)});
    }
    end_at(recording.end);
}

Script FailingRun::script() const {
    Script whole = setup;
    for (const Input& input : inputs) append_input(whole.frames[input.tick], input.frame);
    if (end > begin) whole.frames.try_emplace(end - 1);
    return whole;
}

void FailingRun::end_at(Tick ticks) {
    end = ticks;
    std::erase_if(inputs, [&](const Input& input) { return input.tick >= ticks; });
}

namespace {

/// For each input, the number of its group; they count from 0, in order of their first inputs.
using Groups = std::vector<std::size_t>;

/// What an input comes from: one player's action, the pointer, the wheel and so on.
std::string channel_of(const InputFrame& one) {
    if (!one.actions.empty())
        return std::to_string(one.actions[0].player) + std::string{one.actions[0].action.name.view()};
    if (!one.slot_files.empty()) return "slots";
    if (!one.injections.empty()) return "(" + one.injections[0].type;
    if (!one.players.empty()) return "player " + std::to_string(one.players[0].player);
    if (!one.touches.empty()) return "touch";
    if (!one.window.empty()) return "window";
    if (one.motion != Vec2{}) return "motion";
    return one.pointer ? "pointer" : !one.text.empty() ? "text" : !one.devices.empty() ? "devices" : "wheel";
}

Groups by_channel(const FailingRun& run) {
    std::map<std::string, std::size_t> numbers;
    Groups groups;
    for (const auto& input : run.inputs)
        groups.push_back(numbers.emplace(channel_of(input.frame), numbers.size()).first->second);
    return groups;
}

/// A press goes with its release, for without that it would swallow the next press.
Groups by_hold(const FailingRun& run) {
    std::map<std::string, std::size_t> held;
    Groups groups;
    std::size_t count = 0;
    for (const auto& input : run.inputs) {
        const auto [hold, is_new] = held.emplace(channel_of(input.frame), count);
        groups.push_back(hold->second);
        count += is_new;
        if (input.frame.actions.empty() || input.frame.actions[0].value == Vec2{}) held.erase(hold);
    }
    return groups;
}

Groups one_by_one(const FailingRun& run) {
    Groups groups(run.inputs.size());
    std::iota(groups.begin(), groups.end(), std::size_t{0});
    return groups;
}

std::size_t group_count(const Groups& groups) { return groups.empty() ? 0 : std::ranges::max(groups) + 1; }

class Shrinker {
public:
    Shrinker(const FailingRun& run, TryVariants try_variants) : run_(run), try_variants_(try_variants) {}

    void shrink() {
        drop_idle_releases();
        remove_groups(by_channel);
        do {
            changed_ = false;
            remove_groups(by_hold);
            remove_groups(one_by_one);
            drop_setup();
            // These take many runs for each input, and make nothing readable that is still long.
            if (run_.inputs.size() > 100) continue;
            round_values();
            close_gaps();
        } while (changed_);
    }

private:
    /// Tries `count` edits of the run as it is, and keeps the first that still fails.
    std::optional<std::size_t> try_edits(std::size_t count, FunctionRef<void(FailingRun&, std::size_t)> edit) {
        const auto kept = try_variants_(count, [&](std::size_t index) {
            FailingRun variant = run_;
            edit(variant, index);
            return variant;
        });
        changed_ = changed_ || kept;
        return kept;
    }

    /// Random input releases actions that are not held.
    void drop_idle_releases() {
        try_edits(1, [](FailingRun& variant, std::size_t) {
            std::map<std::string, Vec2> values;
            std::erase_if(variant.inputs, [&](const FailingRun::Input& input) {
                if (input.frame.actions.empty()) return false;
                const Vec2 value = input.frame.actions[0].value;
                return std::exchange(values[channel_of(input.frame)], value) == value;
            });
        });
    }

    /// Delta debugging: leaves out all groups, then each half, each quarter, and at last each single one.
    void remove_groups(Groups (*group)(const FailingRun&)) {
        for (std::size_t width = group_count(group(run_)); width > 0; width = width > 1 ? (width + 1) / 2 : 0) {
            for (std::size_t first = 0;;) {
                const Groups groups = group(run_);
                const std::size_t left = group_count(groups) - std::min(first, group_count(groups));
                const auto kept = try_edits((left + width - 1) / width, [&](FailingRun& variant, std::size_t index) {
                    variant.inputs.clear();
                    for (std::size_t i = 0; i < groups.size(); ++i) {
                        const bool removed = groups[i] >= first && (groups[i] - first) / width == index;
                        if (!removed) variant.inputs.push_back(run_.inputs[i]);
                    }
                });
                if (!kept) break;
                first += *kept * width;
            }
        }
    }

    void drop_setup() {
        const auto drop_each = [this](auto list) {
            const auto drop = [&](FailingRun& variant, std::size_t index) {
                (variant.setup.*list).erase((variant.setup.*list).begin() + static_cast<std::ptrdiff_t>(index));
            };
            while (try_edits((run_.setup.*list).size(), drop)) {
            }
        };
        drop_each(&Script::injections);
        if (!run_.keeps_flags) drop_each(&Script::flags);
        try_edits(run_.setup.ignores_quit,
                  [](FailingRun& variant, std::size_t) { variant.setup.ignores_quit = false; });
    }

    /// Makes "set left 0.8125" a press, or else a release.
    void round_values() {
        for (std::size_t i = 0; i < run_.inputs.size(); ++i) {
            const std::vector<ActionChange>& actions = run_.inputs[i].frame.actions;
            const Vec2 plain[] = {{1, 0}, {}};
            if (actions.empty() || std::ranges::count(plain, actions[0].value) > 0) continue;
            try_edits(2, [&](FailingRun& variant, std::size_t index) {
                variant.inputs[i].frame.actions[0].value = plain[index];
            });
        }
    }

    /// Shortens the wait before each input: to one tick, or else by a half, a quarter and so on.
    void close_gaps() {
        for (std::size_t i = 0; i < run_.inputs.size();) {
            const Tick earliest = i == 0 ? run_.begin : run_.inputs[i - 1].tick + 1;
            const Tick slack = run_.inputs[i].tick - std::min(earliest, run_.inputs[i].tick);
            const auto kept = try_edits(std::bit_width(slack), [&](FailingRun& variant, std::size_t index) {
                for (FailingRun::Input& later : std::span{variant.inputs}.subspan(i)) later.tick -= slack >> index;
            });
            if (!kept) ++i;
        }
    }

    const FailingRun& run_;
    TryVariants try_variants_;
    bool changed_ = false;
};

} // namespace

void shrink(const FailingRun& run, TryVariants try_variants) { Shrinker{run, try_variants}.shrink(); }

} // namespace reprise::cli
