#include "world/marks.hpp"

#include <algorithm>
#include <cstring>

namespace reprise::detail {

void* MarkedMemory::do_allocate(std::size_t size, std::size_t alignment) {
    const std::size_t header = std::max(marks_size, alignment);
    auto* start = static_cast<std::byte*>(std::pmr::new_delete_resource()->allocate(header + size, alignment));
    std::memset(start, 0, header);
    Marks{start + header}.touch();
    return start + header;
}

void MarkedMemory::do_deallocate(void* value, std::size_t size, std::size_t alignment) {
    const std::size_t header = std::max(marks_size, alignment);
    std::pmr::new_delete_resource()->deallocate(static_cast<std::byte*>(value) - header, header + size, alignment);
}

} // namespace reprise::detail
