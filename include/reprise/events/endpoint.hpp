#pragma once

#include <reprise/events/queue.hpp>

namespace reprise {

/// Gives an object an address on a queue, for the endpoint's lifetime. Make it a member of the object. It cannot be
/// copied or moved, so neither can the object.
template <class Object>
class Endpoint {
public:
    /// Registers `object`. If the queue is full, the address is empty.
    Endpoint(EventQueue& queue, Object& object) {
        link_.type = &detail::events::described<Object>;
        link_.object = &object;
        queue.core_.add_endpoint(link_);
    }

    Endpoint(const Endpoint&) = delete;
    Endpoint& operator=(const Endpoint&) = delete;

    ~Endpoint() {
        if (link_.endpoints) link_.endpoints->remove(link_);
    }

    /// A handle to keep, or to put in an event.
    AddressOf<Object> address() const { return AddressOf<Object>(link_.address); }

    /// So that it can be given as `.to` or `.from`.
    operator Address() const { return link_.address; }

private:
    detail::events::EndpointLink link_;
};

} // namespace reprise
