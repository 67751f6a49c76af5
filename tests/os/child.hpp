#pragma once

#include "os/internal.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace reprise::test {

/// Latin, Cyrillic, Japanese, and a character beyond 16 bits.
inline constexpr char many_scripts[] = "Zoë Ж 日本 🎮";

inline std::string child_program() { return (build_dir() / "test-bin/os_child").string(); }

/// The program of child/main.cpp, running.
class Child {
public:
    explicit Child(std::vector<std::string> words) : process(with_program(std::move(words)), folder / "log") {}

    std::string output() const { return read_text(folder / "log"); }
    /// False if it ends instead.
    bool becomes_ready() {
        while (output().empty() && !process.ending()) sleep_for(std::chrono::milliseconds{5});
        return output() == "ready\n";
    }
    void kill() {
        process.kill();
        process.wait();
    }

    TempDir folder;
    ChildProcess process;

private:
    static std::vector<std::string> with_program(std::vector<std::string> words) {
        words.insert(words.begin(), child_program());
        return words;
    }
};

} // namespace reprise::test
