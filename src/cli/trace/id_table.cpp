#include "cli/trace/id_table.hpp"

#include "core/internal.hpp"

#include <cerrno>
#include <cstring>

namespace reprise::cli {

void IdTable::set(EventId id, std::uint64_t value) {
    Page& page = page_of(id);
    page.values[id % page_size] = value;
    page.changed = true;
}

IdTable::Page& IdTable::page_of(EventId id) {
    const std::uint64_t number = id / page_size;
    std::unique_ptr<Page>& page = pages_[number % pages_in_memory];
    if (!page) page = std::make_unique<Page>(Page{number});
    if (page->number == number) return *page;

    if (page->changed) spill(*page);
    *page = {number};
    // A page that was never written lies in a hole or past the end, and stays all zeros.
    if (file_ && seek(*page) && std::fread(&page->values, sizeof page->values, 1, file_.get()) != 1 &&
        std::ferror(file_.get())) {
        fail("cannot read the temporary file that indexes the trace: {}", std::strerror(errno));
    }
    return *page;
}

bool IdTable::seek(const Page& page) {
    return std::fseek(file_.get(), static_cast<long>(page.number * sizeof page.values), SEEK_SET) == 0;
}

void IdTable::spill(const Page& page) {
    if (!file_) file_.reset(std::tmpfile());
    if (!file_ || !seek(page) || std::fwrite(&page.values, sizeof page.values, 1, file_.get()) != 1 ||
        std::fflush(file_.get()) != 0) {
        fail("cannot write a temporary file to index the trace: {}", std::strerror(errno));
    }
}

} // namespace reprise::cli
