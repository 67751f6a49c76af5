#pragma once

#include <reprise/events/ticket.hpp>

#include <array>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <vector>

namespace reprise::cli {

/// A number for each event id, at first 0. It holds 8 MB in memory, and the rest in a temporary file.
class IdTable {
public:
    std::uint64_t get(EventId id) { return page_of(id).values[id % page_size]; }
    void set(EventId id, std::uint64_t value);

private:
    static constexpr std::size_t page_size = 512, pages_in_memory = 2048;

    struct Page {
        std::uint64_t number = 0;
        bool changed = false;
        std::array<std::uint64_t, page_size> values{};
    };
    struct FileCloser {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    Page& page_of(EventId id);
    bool seek(const Page& page);
    void spill(const Page& page);

    std::vector<std::unique_ptr<Page>> pages_{pages_in_memory};
    std::unique_ptr<std::FILE, FileCloser> file_;
};

} // namespace reprise::cli
