#pragma once

#include "support/process.hpp"

#include <gmock/gmock.h>

namespace reprise::test::replaying {

using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

inline std::string game_file(const std::string& game) {
    const bool is_for_tests = game.starts_with("workshop") || game.starts_with("faulty");
    return is_for_tests ? std::string{build_dir() / "test-bin" / game} : program(game);
}

inline Outcome headless(const std::string& game, Words flags) {
    flags.insert(flags.begin(), {game_file(game), "--headless"});
    return run(std::move(flags));
}

/// The tick and the hash of a run that must go well and say nothing.
inline std::string end_of(const std::string& game, Words flags) {
    const Outcome outcome = headless(game, std::move(flags));
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.last_line(), testing::StartsWith("tick="));
    return outcome.last_line();
}

} // namespace reprise::test::replaying
