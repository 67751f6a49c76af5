#include "world/dirty_flags.hpp"

#include <algorithm>
#include <cstring>

namespace reprise::detail {

void* TrackedMemory::do_allocate(std::size_t size, std::size_t alignment) {
    const std::size_t header = std::max(flags_size, alignment);
    auto* start = static_cast<std::byte*>(std::pmr::new_delete_resource()->allocate(header + size, alignment));
    std::memset(start, 0, header);
    DirtyFlags{start + header}.touch();
    return start + header;
}

void TrackedMemory::do_deallocate(void* value, std::size_t size, std::size_t alignment) {
    const std::size_t header = std::max(flags_size, alignment);
    std::pmr::new_delete_resource()->deallocate(static_cast<std::byte*>(value) - header, header + size, alignment);
}

} // namespace reprise::detail
