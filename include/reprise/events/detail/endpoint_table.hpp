#pragma once

#include <reprise/events/detail/memory.hpp>
#include <reprise/events/envelope.hpp>
#include <reprise/events/event_type.hpp>

namespace reprise::detail::events {

class EndpointTable;

/// What an `Endpoint` holds. The table points back to it, so that either can go first.
struct EndpointLink {
    EndpointTable* endpoints = nullptr;
    const Type* type = nullptr;
    void* object = nullptr;
    Address address{};
};

/// Which object lives at each address that the queue has given out.
class EndpointTable {
public:
    EndpointTable() = default;
    EndpointTable(const EndpointTable&) = delete;
    EndpointTable& operator=(const EndpointTable&) = delete;

    ~EndpointTable() {
        for (std::uint32_t index = 0; index < used_; ++index) {
            if (EndpointLink* link = slots_[index].link) link->endpoints = nullptr;
        }
    }

    /// Gives an endpoint its address. False if there is no room.
    bool add(EndpointLink& link, Memory& memory) {
        if (first_free_ == used_) {
            if (!memory.extend(slots_, capacity_, used_)) return false;
            slots_[first_free_].next_free = ++used_;
        }
        Slot& slot = slots_[first_free_];
        slot.link = &link;
        link.endpoints = this;
        link.address = Address(first_free_, ++slot.generation);
        first_free_ = slot.next_free;
        return true;
    }

    void remove(const EndpointLink& link) {
        Slot& slot = slots_[link.address.index()];
        slot.link = nullptr;
        slot.next_free = first_free_;
        first_free_ = link.address.index();
    }

    /// The object at an address if it is alive and of this type, else null.
    void* find(Address address, const Type& type) const {
        const EndpointLink* link = address.index() < used_ ? slots_[address.index()].link : nullptr;
        return link && link->address == address && link->type->is(type) ? link->object : nullptr;
    }

private:
    struct Slot {
        EndpointLink* link = nullptr;
        std::uint32_t generation = 0;
        std::uint32_t next_free = 0;
    };

    Slot* slots_ = nullptr;
    std::uint32_t capacity_ = 0;
    std::uint32_t used_ = 0;
    std::uint32_t first_free_ = 0; ///< The list of free slots ends at `used_`.
};

} // namespace reprise::detail::events
