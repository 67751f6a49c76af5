#pragma once

#include <reprise/core/function_ref.hpp>
#include <reprise/replay/recording.hpp>

namespace reprise::cli {

/// A run that fails, taken apart into its single inputs.
struct FailingRun {
    struct Input {
        Tick tick = 0;
        InputFrame frame{};
    };

    explicit FailingRun(const Recording& recording);
    /// It lasts up to the fatal tick.
    Script script() const;
    void end_at(Tick ticks);

    Script setup; ///< all but the frames
    std::vector<Input> inputs;
    /// Flags on the command line stand in for the script's, so that these would seem needless.
    bool keeps_flags = false;
    Tick begin = 0;
    Tick end = 0; ///< one past the fatal tick
};

/// Tries `count` variants in order. For the first that still fails in the same way, it returns the index, and makes
/// that the run. Once it returns nothing for all, as after Ctrl+C, the shrinking ends.
using TryVariants =
    FunctionRef<std::optional<std::size_t>(std::size_t count, FunctionRef<FailingRun(std::size_t index)> variant)>;

/// Makes `run`, which `try_variants` updates, as short and plain as it can: in the end, no input can be left out.
void shrink(const FailingRun& run, TryVariants try_variants);

} // namespace reprise::cli
