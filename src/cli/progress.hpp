#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace reprise::cli {

/// Tells on standard error how far long work has come; work that ends within a second stays silent.
/// A terminal shows one line that changes, and a log gets a line every few seconds.
class Progress {
public:
    /// `work` reads as "packing".
    Progress(std::string work, std::uint64_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    /// Cheap enough to call for every item.
    void show(std::uint64_t done, std::string_view item = {});
    /// Takes the line off a terminal, so that something else can be printed.
    void clear();

private:
    std::string work_;
    std::uint64_t total_;
    std::chrono::steady_clock::time_point next_;
    bool on_terminal_;
    bool shown_ = false;
};

} // namespace reprise::cli
