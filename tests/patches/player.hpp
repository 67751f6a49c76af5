#pragma once

#include "support/process.hpp"

#include <gmock/gmock.h>

#include <set>

namespace reprise::test::patches {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

/// What follows `word` on each line of a run's output that starts with it.
inline Words said(const std::string& output, const std::string& word) {
    Words rests;
    std::istringstream lines{output};
    for (std::string line; std::getline(lines, line) && !lines.eof();) {
        if (line.starts_with(word + ' ')) rests.push_back(line.substr(word.size() + 1));
    }
    return rests;
}

inline std::set<std::string> files_in(const std::filesystem::path& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) names.insert(entry.path().filename());
    return names;
}

/// One player's folder, and the versions of `miner` that are run on it.
class Player : public testing::Test {
protected:
    static std::string miner(int version) { return build_dir() / "test-bin" / ("miner_" + std::to_string(version)); }

    Words command(int version, const Words& flags, int ticks = 5) const {
        Words words{"env",        "TITLE=Miner", "ID=" + id, miner(version),       "--headless",
                    "--user-dir", home,          "--ticks",  std::to_string(ticks)};
        words.insert(words.end(), flags.begin(), flags.end());
        return words;
    }

    Outcome play(int version, const Words& flags = {}, int ticks = 5) const {
        Outcome outcome = run(command(version, flags, ticks));
        EXPECT_EQ(outcome.status, 0) << outcome;
        return outcome;
    }

    /// Saves `gold` - 1 and then `gold`, at least.
    Outcome earn_up_to(int version, int gold) const {
        Outcome outcome = play(version, {"--earn", std::to_string(gold - 3)});
        EXPECT_THAT(said(outcome.out, "saved"), Not(testing::IsEmpty())) << outcome;
        return outcome;
    }

    /// What a version loads whole from a slot or a backup; -1 if it cannot.
    int gold_in(int version, const std::string& name = "auto") const {
        const Words loaded = said(play(version, {"--from", name}, 3).out, "loaded");
        return loaded.empty() ? -1 : std::stoi(loaded.front());
    }

    /// The names of the backups whose summary is of this much gold.
    Words backups_of(int version, int gold) const {
        Words names;
        for (const std::string& line : said(play(version, {"--list", "--from", ""}, 3).out, "listed")) {
            if (line.starts_with("auto.") && line.find(" gold:" + std::to_string(gold) + ' ') != std::string::npos)
                names.push_back(line.substr(0, line.find(' ')));
        }
        return names;
    }

    TempDir folder;
    std::filesystem::path home = folder / "home", slot = home / "saves/auto.save";
    std::string id;
};

} // namespace reprise::test::patches
