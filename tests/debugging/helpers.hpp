#pragma once

#include "support/process.hpp"

#include <gmock/gmock.h>

namespace reprise::test::debugging {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

inline std::string sample_game() { return build_dir() / "test-bin" / "sample_game"; }

inline Outcome run_reprise(std::vector<std::string> words) {
    words.insert(words.begin(), program("reprise"));
    return run(std::move(words));
}

inline std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream{text};
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

} // namespace reprise::test::debugging
