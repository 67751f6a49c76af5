#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace reprise::bench {

/// Does the next share of a workload, best a few milliseconds long, and returns a checksum of all results so far.
using Slice = std::function<std::uint64_t()>;

/// Prepares one side's workload. It is not timed, and runs only if its row is chosen.
using Setup = std::function<Slice()>;

/// The side that all others are compared with.
inline const std::string ours = "reprise";

/// The side that does a row's work with no library at all. It is shown, but is no peer.
inline const std::string bare = "bare";

/// One piece of work. Times are shown for each `unit`, of which a slice does `units`.
struct Row {
    std::string name;
    double units = 1;
    std::string unit = "run";
};

/// The benchmark's rows. The sides of a row take turns in one process, and must reach the same checksums.
class Suite {
public:
    /// Adds one side to a row: `ours`, `bare` or a peer's name.
    void add(const Row& row, const std::string& side, Setup setup);

    /// Adds a side whose workload is a `Work(arguments...)` with a member `std::uint64_t run()`.
    template <class Work, class... Arguments>
    void add_work(const Row& row, const std::string& side, Arguments... arguments) {
        add(row, side, [=]() -> Slice {
            return [work = std::make_shared<Work>(arguments...)] { return work->run(); };
        });
    }

    /// Adds a figure that is no ratio, such as a size or a worst case. `measure` gives it as a line of text.
    void add_figure(const std::string& name, std::function<std::string()> measure);

    /// Runs what has `filter` in its name, prints a table, and writes the ratios to a JSON file.
    /// Throws if sides disagree or nothing matches.
    void run(const std::string& filter, const std::string& json_file) const;

private:
    struct Side {
        std::string name;
        Setup setup;
    };

    struct Contest {
        Row row;
        std::vector<Side> sides;
    };

    struct Figure {
        std::string name;
        std::function<std::string()> measure;
    };

    /// Seconds for each side's slice in each round.
    static std::vector<std::vector<double>> race(const Contest& contest);

    std::vector<Contest> contests_;
    std::vector<Figure> figures_;
};

/// How long `work` takes.
double seconds_of(const std::function<void()>& work);

double median(std::vector<double> values);

/// A time with a unit that suits it, such as "3.14 ns".
std::string show_time(double seconds);

} // namespace reprise::bench
