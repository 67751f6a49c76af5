#pragma once

#include <reprise/events/queue.hpp>

namespace reprise {

/// Gives an object an address on a queue for as long as this lives. Make it a member of the object: it cannot be
/// copied or moved, so neither can the object be moved from under its address.
template <class Object>
class Endpoint {
public:
    /// On a full queue, the address is nobody's.
    Endpoint(EventQueue& queue, Object& object) {
        resident_.type = &detail::events::described<Object>;
        resident_.object = &object;
        queue.core_.add_resident(resident_);
    }

    Endpoint(const Endpoint&) = delete;
    Endpoint& operator=(const Endpoint&) = delete;

    ~Endpoint() {
        if (resident_.directory) resident_.directory->remove(resident_);
    }

    /// A handle to keep, or to put in an event.
    AddressOf<Object> address() const { return AddressOf<Object>(resident_.address); }

    /// So that it can be given as `.to` or `.from`.
    operator Address() const { return resident_.address; }

private:
    detail::events::Resident resident_;
};

} // namespace reprise
