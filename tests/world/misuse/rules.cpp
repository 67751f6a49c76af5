#include <reprise/world/rules.hpp>

namespace rp = reprise;

struct Health {
    int points = 0;
};
struct Referee;
struct Scored {
    using Publisher = Referee;
};
struct ArmourOf {
    using Answer = int;
};

void add_rules(rp::Rules& rules, [[maybe_unused]] int bonus) {
#if defined(CAPTURE)
    rules.each([bonus](Health& health) { health.points += bonus; });
#elif defined(AUTO_PARAMETER)
    rules.each([](auto& health) { ++health.points; });
#elif defined(NO_WORLD)
    rules.on([](const Scored&) {});
#elif defined(WRITE_WHILE_DRAWING)
    rules.draw([](const rp::World& world, rp::Canvas&) { world.each([](Health& health) { ++health.points; }); });
#elif defined(TIME_STEP)
    rules.each([](float, Health) {});
#elif defined(NUMBER_IN_SYSTEM)
    rules.system([](rp::World&, const double&) {});
#elif defined(COPY)
    rules.each([](Health health) { ++health.points; });
#elif defined(COPY_IN_LISTENER)
    rules.on([](rp::World&, const Scored&, Health health) { ++health.points; });
#elif defined(COPY_IN_QUERY)
    rules.system([](rp::World& world) { world.each([](Health health) { ++health.points; }); });
#elif defined(RVALUE_IN_INVARIANT)
    rules.invariant("alive", [](Health&& health) { return health.points > 0; });
#elif defined(ENTITY_BY_REFERENCE)
    rules.each([](rp::Entity&, Health&) {});
#elif defined(WORLD_BY_POINTER)
    rules.each([](rp::World*, Health&) {});
#elif defined(CANVAS)
    rules.each([](rp::Canvas&, const Health&) {});
#elif defined(ENTITY_IN_SYSTEM)
    rules.on_enter([](rp::World&, rp::Entity) {});
#elif defined(NO_KEY)
    rules.system([](rp::World& world) { world.send(Scored{}); });
#elif defined(NO_QUESTION)
    rules.system([](rp::World& world) { world.ask(Health{}); });
#elif defined(WRONG_ANSWER)
    rules.on([](rp::World&, const ArmourOf&) { return Health{}; });
#else
    rules.each([](Health& health) { ++health.points; });
#endif
}
