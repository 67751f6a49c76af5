// Takes one player's folder through random patches, roll-backs, damage and kills.
#include "patches/player.hpp"
#include "support/desktop.hpp"

#include <reprise/world/random.hpp>

namespace reprise::test::patches {

class History : public Player, public testing::WithParamInterface<int> {
protected:
    /// What a version has saved.
    struct Progress {
        int version = 0;
        int gold = 0;
    };

    /// Versions 2 and 4 migrate what came before them; 4 has a field that 2 lacks, and 3 is like no other.
    static bool loads_whole(int reader, int writer) {
        return reader == writer || (reader == 2 && writer == 1) || (reader == 4 && writer <= 2);
    }

    /// Returns the last gold that the game heard was saved.
    int launch(int version, int first_gold, bool is_killed) {
        Process game{command(version, {"--earn", std::to_string(first_gold)}, is_killed ? 900 : random.between(4, 7))};
        if (is_killed) {
            const auto saves = static_cast<std::size_t>(random.between(2, 9));
            EXPECT_TRUE(eventually([&] { return said(game.output(), "saved").size() >= saves; }));
            game.signal(SIGKILL);
        }
        const Outcome outcome = game.wait();
        if (last && loads_whole(version, last->version)) {
            EXPECT_THAT(said(outcome.out, "loaded"), ElementsAre(std::to_string(last->gold))) << outcome;
        } else if (last) {
            EXPECT_THAT(said(outcome.out, "loaded"), testing::IsEmpty()) << outcome;
            EXPECT_EQ(said(outcome.out, "lost").size() + said(outcome.out, "failed").size(), 1U) << outcome;
        }
        if (last && version != last->version && !(version == 4 && last->version == 2)) left_behind.push_back(*last);
        return std::stoi(said(outcome.out, "saved").back().substr(std::string_view{"gold:"}.size()));
    }

    void damage() {
        std::string bytes = read_text(slot);
        const std::size_t place = random.index(bytes.size());
        switch (random.between(0, 3)) {
        case 0: bytes.resize(place); break;
        case 1: bytes[place] = static_cast<char>(bytes[place] ^ 1 << random.between(0, 7)); break;
        case 2: bytes.assign(bytes.size(), 0); break;
        default: bytes += "\r\n";
        }
        folder.write("home/saves/auto.save", bytes);
    }

    Random random = Random::seeded(GetParam());
    std::optional<Progress> last;
    /// What another version could not load whole, or migrated, and then saved over.
    std::vector<Progress> left_behind;
};

TEST_P(History, ThePlayersLastGoodProgressCanAlwaysBeLoaded) {
    int version = 1;
    for (int step = 1; step <= 16 && !HasFailure(); ++step) {
        if (random.chance(0.6f)) version = random.between(1, 4);
        SCOPED_TRACE("step " + std::to_string(step) + ", version " + std::to_string(version));
        const int heard = launch(version, step * 1000, random.chance(0.3f));
        int gold = gold_in(version);
        EXPECT_GE(gold, heard);
        if (random.chance(0.3f)) {
            damage();
            const int undamaged = std::exchange(gold, gold_in(version));
            EXPECT_GE(gold, undamaged - 1);
        }
        last = {version, gold};
    }
    EXPECT_GE(left_behind.size(), 3U);
    for (const Progress& progress : left_behind) {
        const Words backups = backups_of(progress.version, progress.gold);
        EXPECT_TRUE(std::ranges::any_of(
            backups, [&](const std::string& name) { return gold_in(progress.version, name) == progress.gold; }))
            << "version " << progress.version << ", gold " << progress.gold;
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, History, testing::Range(0, 4));

} // namespace reprise::test::patches
