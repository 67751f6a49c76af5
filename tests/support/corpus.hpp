#pragma once

#include "support/files.hpp"

#include <map>
#include <vector>

namespace reprise::test {

/// Files that others made with Tiled, LDtk and Aseprite. They are kept beside the project, and may be absent.
inline std::filesystem::path corpus_dir() { return source_dir().parent_path() / "shared" / "corpus"; }

#define REPRISE_NEEDS_CORPUS()                                                                                         \
    if (!std::filesystem::exists(corpus_dir())) GTEST_SKIP() << "skipped: there is no " << corpus_dir()

/// The rows of one of its tables, each by the names of the columns.
inline std::vector<std::map<std::string, std::string>> corpus_table(const std::string& name) {
    std::istringstream lines(read_text(corpus_dir() / name));
    std::string header;
    std::getline(lines, header);
    std::vector<std::map<std::string, std::string>> rows;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream names(header), values(line);
        auto& row = rows.emplace_back();
        for (std::string column; std::getline(names, column, '\t');) std::getline(values, row[column], '\t');
    }
    if (rows.empty()) throw Error(name + " has no rows");
    return rows;
}

} // namespace reprise::test
