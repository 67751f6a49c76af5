// Files that change while a run is recorded.
#include "assets/versions.hpp"
#include "replay/playing.hpp"

#include <reprise/replay/recorder.hpp>
#include <reprise/replay/replay.hpp>
#include <reprise/world/world.hpp>

namespace reprise::test::reloading {

using testing::HasSubstr;
using testing::IsEmpty;

/// The number in its file, plus that in "bonus" if there is such a file.
struct Wage {
    int amount = 0;

    static Wage load(const AssetSource& source) {
        const int bonus = source.has_sibling("bonus") ? std::stoi(std::string{source.sibling("bonus").text()}) : 0;
        return {std::stoi(std::string{source.text()}) + bonus};
    }
};

struct Earning {
    int total = 0;
};

constexpr Asset<Wage> wage{asset_id("wage")};

class Reloads : public testing::Test {
protected:
    static Rulebook earning_rules() {
        Rulebook book;
        book.first_scene<Earning>();
        const auto earn = [](World& world) { world.get<Earning>().total += world.assets().get(wage).amount; };
        book.scene<Earning>().on_enter(earn).system(earn);
        return book;
    }

    Assets first_assets() {
        save("wage", "1");
        Assets made{folder / "assets"};
        made.collect_warnings();
        return made;
    }

    /// Writes a file as a later save would, however coarse the file system's clock is.
    void save(const std::string& path, const std::string& bytes) {
        std::filesystem::last_write_time(folder.write("assets/" + path, bytes), saved_at += std::chrono::seconds(1));
    }

    void edit(const std::string& path, const std::string& bytes) {
        save(path, bytes);
        assets.reload_changed();
    }

    void tick() {
        recorder.record({});
        sim.step();
    }

    Replay replayed(const Assets& with) {
        recorder.finish();
        Replay replay{rules, with, load_recording(folder / "run.rec")};
        while (!replay.ended()) replay.step();
        return replay;
    }

    void expect_exact_replay(int total) {
        EXPECT_EQ(sim.world().get<Earning>().total, total);
        save("wage", "777");
        save("bonus", "888");
        const Assets later{folder / "assets"};
        const Wage& held = later.get(wage);
        const Replay replay = replayed(later);
        EXPECT_EQ(replay.diverged(), std::nullopt);
        EXPECT_EQ(replay.simulation().hash(), sim.hash());
        EXPECT_THAT(replay.warnings(), IsEmpty());
        EXPECT_EQ(held.amount, 777 + 888);
    }

    TempDir folder;
    std::filesystem::file_time_type saved_at = std::filesystem::file_time_type::clock::now();
    Rulebook rules = earning_rules();
    Assets assets = first_assets();
    Simulation sim{rules, assets};
    RunRecorder recorder{sim, folder / "run.rec"};
};

TEST_F(Reloads, EachVersionCountsFromItsTickAndOneThatIsBrokenNeverDoes) {
    sim.start();
    edit("wage", "10");
    tick();
    edit("wage", "broken");
    tick();
    edit("bonus", "5");
    edit("wage", "100");
    tick();
    std::filesystem::remove(folder / "assets/bonus");
    edit("wage", "1");
    tick();
    expect_exact_replay(1 + 10 + 10 + 105 + 1);
}

TEST_F(Reloads, AFileThatChangesWhileItIsReleasedCountsFromTheTickThatLoadsIt) {
    sim.start();
    tick();
    assets.release();
    assets.update();
    edit("wage", "10");
    edit("bonus", "5");
    tick();
    tick();
    expect_exact_replay(1 + 1 + 15 + 15);
}

TEST_F(Reloads, AFileOverTheLimitIsLeftOutAndAReplaySaysSo) {
    sim.start();
    tick();
    edit("wage", "10" + std::string(detail::max_kept_file_size, ' '));
    tick();
    const Replay replay = replayed(assets);
    EXPECT_LT(std::filesystem::file_size(folder / "run.rec"), 10'000U);
    EXPECT_EQ(replay.simulation().world().get<Earning>().total, 3 * 10);
    EXPECT_THAT(replay.warnings(), testing::Contains(HasSubstr("\"wage\" was reloaded before tick 1")));
}

} // namespace reprise::test::reloading
