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
