#include <reprise/core/detail/reflect.hpp>

#include <unordered_map>

struct Base {
    int health = 0;
};

struct Money {
    explicit Money(long cents = 0);
};

#if defined(RAW_POINTER)
struct State {
    Base* target = nullptr;
};
#elif defined(UNORDERED_MAP)
struct State {
    std::unordered_map<int, int> items;
};
#elif defined(BASE_CLASS)
struct State : Base {
    int armour = 0;
};
#elif defined(PRIVATE_FIELD)
class State {
    int health_ = 0;
};
#elif defined(EXPLICIT_FIRST)
struct State {
    Money money{};
    int health = 0;
};
#elif defined(EXPLICIT_LATER)
struct State {
    int health = 0;
    Money money{};
};
#elif defined(FAR_ENUMERATOR)
enum class Loot { stick, crown = 70'000 };
struct State {
    Loot loot{};
};
#else
struct State {
    Base base;
};
#endif

const reprise::detail::TypeInfo& describe_state() { return reprise::detail::type_of<State>(); }
