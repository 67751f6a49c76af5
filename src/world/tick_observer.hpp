#pragma once

#include <reprise/world/detail/rule.hpp>

namespace reprise::detail {

/// Is told when each system and each event's delivery begins and ends, so that a tool can time and list them. Only a
/// question begins inside another. One that throws has no end.
class TickObserver {
public:
    virtual void begin_system() = 0;
    virtual void end_system(const Rule& system) = 0;
    virtual void begin_event(const World& world, ValueRef event) = 0;
    virtual void end_event(ValueRef event, int listeners) = 0;

protected:
    ~TickObserver() = default;
};

} // namespace reprise::detail
