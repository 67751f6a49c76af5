#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace reprise::bench {

/// The side that all others are compared with.
inline const std::string ours = "reprise";

/// The side that does a row's work with no library at all. It is shown, but is no peer.
inline const std::string bare = "bare";

/// One piece of work. Times are shown for each `unit`, of which one run does `units`.
struct Row {
    std::string name;
    double units = 1;
    std::string unit = "run";
    /// Runs of each side, after one to warm up. By default as many as fit in 1.5 s, from 5 to 301.
    int runs = 0;
};

/// Two amounts that are no times, as they are shown, and how many times better ours is.
struct Comparison {
    std::string our_amount;
    std::string peer_amount;
    double ratio = 0;
};

/// The benchmark's rows. Each has a fresh process, in which its sides take turns and must reach the same checksums.
class Suite {
public:
    /// Adds a side to a row: `ours`, `bare` or a peer's name. A `Work(arguments...)` is made if the row is chosen.
    /// Its `run()` is timed, and is best a few milliseconds long. After each, `checksum()` sums up the results so far.
    template <class Work, class... Arguments>
    void add(const Row& row, const std::string& side, Arguments... arguments) {
        add_side(row, side, [=] {
            const auto work = std::make_shared<Work>(arguments...);
            return Running{[work] { work->run(); }, [work]() -> std::uint64_t { return work->checksum(); }};
        });
    }

    /// Adds a row that is not timed, such as a size against its limit.
    void add_comparison(const Row& row, const std::string& peer, std::function<Comparison()> measure);

    /// Adds a figure that is no ratio, such as a size or a worst case. `measure` gives it as a line of text.
    void add_figure(const std::string& name, std::function<std::string()> measure);

    /// Notes that a peer is not installed.
    void skip(const std::string& peer) { skipped_.push_back(peer); }

    /// Runs what has `filter` in its name, and prints the results. They are also added to `results_file`, if it is
    /// named, as lines of fields with tabs between. False if a row failed, as when its sides disagree.
    bool run(const std::string& filter, const std::string& results_file) const;

private:
    struct Running {
        std::function<void()> run;
        std::function<std::uint64_t()> checksum;
    };

    struct Side {
        std::string name;
        std::function<Running()> start;
    };

    struct Contest {
        Row row;
        std::vector<Side> sides;
    };

    struct Figure {
        std::string name;
        std::function<void(const std::string& results_file)> report;
    };

    void add_side(const Row& row, const std::string& side, std::function<Running()> start);

    /// Seconds for each side's run in each round.
    static std::vector<std::vector<double>> race(const Contest& contest);
    static void report(const Contest& contest, const std::string& results_file);

    std::vector<Contest> contests_;
    std::vector<Figure> figures_;
    std::vector<std::string> skipped_;
};

/// Each folder of rows defines this.
void add_rows(Suite& suite);

/// How long `work` takes.
double seconds_of(const std::function<void()>& work);

double median(std::vector<double> values);

/// The bytes that this process has taken with `new` or `malloc`, and not given back.
std::size_t heap_in_use();

/// A time with a unit that suits it, such as "3.14 ns".
std::string show_time(double seconds);

} // namespace reprise::bench
