#pragma once

#include "adapters.hpp"

#ifdef REPRISE_BENCH_ENTT

#include <entt/entity/registry.hpp>
#include <entt/signal/dispatcher.hpp>

namespace reprise::bench::events {

struct EnttBus {
    entt::dispatcher dispatcher;

    template <class E, auto method, class Object>
    void listen(Object& object) {
        dispatcher.sink<E>().template connect<method>(object);
    }

    void send_now(const auto& event) { dispatcher.trigger(event); }
    void send(const auto& event) { dispatcher.enqueue(event); }
    void tick() { dispatcher.update(); }
};

/// One listener looks the entity up in a storage that it has kept at hand, and skips the dead.
class EnttPost {
public:
    EnttPost() {
        for (std::uint32_t index = 0; index < fighter_count; ++index) fighters_.emplace(registry_.create());
        dispatcher_.sink<AddressedHit>().connect<&EnttPost::hear>(*this);
    }

    void send_now(const Hit& hit, std::uint32_t index) { dispatcher_.trigger(AddressedHit{hit, entt::entity{index}}); }
    void send(const Hit& hit, std::uint32_t index) { dispatcher_.enqueue(AddressedHit{hit, entt::entity{index}}); }
    void tick() { dispatcher_.update(); }
    const Fighter& fighter(std::uint32_t index) const { return fighters_.get(entt::entity{index}); }

private:
    struct AddressedHit {
        Hit hit;
        entt::entity to;
    };

    void hear(const AddressedHit& event) {
        if (fighters_.contains(event.to)) fighters_.get(event.to).suffer(event.hit);
    }

    entt::registry registry_;
    entt::storage_for_t<Fighter>& fighters_ = registry_.storage<Fighter>();
    entt::dispatcher dispatcher_;
};

} // namespace reprise::bench::events

#endif
