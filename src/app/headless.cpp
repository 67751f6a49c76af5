#include "app/frontend.hpp"

#include "app/warn.hpp"

#include <reprise/platform/offscreen.hpp>

namespace reprise {
namespace {

class HeadlessFrontend final : public Frontend {
public:
    explicit HeadlessFrontend(RunSetup& setup) : setup_(setup), run_(setup.run()) {
        if (!setup.options().screenshot.empty()) {
            context_.emplace();
            presenter_.emplace(run_.simulation(), screen_options_of(setup.game()));
        }
        setup.start(presenter_ ? &*presenter_ : nullptr);
    }

    bool frame() override {
        if (run_.ended()) return false;
        setup_.poll_services();
        run_.tick();
        return !run_.ended();
    }

    void end_run() override {
        run_.quit();
        // Before the end, for `--save` may replace the file that the run began from.
        const std::string recorded = setup_.failed() && setup_.recording_file().empty() ? record_again() : "";
        run_.finish();
        fmt::print("tick={} hash={:016x}\n", run_.simulation().tick(), run_.simulation().hash());
        if (!recorded.empty()) tell("{}", where_recorded(recorded));
    }

private:
    /// A headless run with no folder has touched nothing, so running it again gets it a recording at no cost to the
    /// runs that pass. Returns the file.
    std::string record_again() const {
        RunOptions options = setup_.options();
        if (!options.user_dir.empty()) return {};
        const Simulation& simulation = run_.simulation();
        options.trace = options.dump = options.screenshot = options.audio = options.video = options.save = {};
        options.record = fmt::format("failed-seed{}-tick{}.rec", simulation.options().seed, simulation.tick() - 1);
        options.ticks = simulation.tick();
        options.verify = false;
        options.quiet = true;
        options.posts = setup_.posts();
        try {
            RunSetup{setup_.game(), options}.run_to_end();
        } catch (const Error& error) {
            warn("{}", error.what());
            return {};
        }
        return options.record;
    }

    RunSetup& setup_;
    Run& run_;
    std::optional<OffscreenContext> context_;
    std::optional<Presenter> presenter_;
};

} // namespace

std::unique_ptr<Frontend> start_headless(RunSetup& setup) { return std::make_unique<HeadlessFrontend>(setup); }

} // namespace reprise
