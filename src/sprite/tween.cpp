#include <reprise/sprite/tween.hpp>

#include <reprise/world/rules.hpp>

#include "core/fail.hpp"
#include "sprite/rules.hpp"
#include "world/inside.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>
#include <vector>

namespace reprise {
namespace detail {

struct BeginningTween {
    Entity target{};
    std::size_t order = 0;
    Entity entity{};

    friend bool operator<(const BeginningTween& a, const BeginningTween& b) {
        return a.target != b.target ? a.target < b.target : a.order < b.order;
    }
};

/// Room for one tick's work, kept so that no tick allocates.
struct BeginningTweens {
    Cache<std::vector<BeginningTween>> list{};
};

namespace {

using Numbers = std::array<float, 4>;

/// A value somewhere within a component.
struct Spot {
    const TypeInfo* type = nullptr;
    std::byte* address = nullptr;
};

/// Calls `visit` with the name and spot of each field of a struct, or each item of an array.
void each_member(Spot whole, FunctionRef<void(std::string_view, Spot)> visit) {
    if (whole.type->kind == Kind::structure)
        for (const Field& field : whole.type->fields) visit(field.name, {field.type, whole.address + field.offset});
    if (whole.type->kind != Kind::array) return;
    for (std::size_t i = 0; i < whole.type->length; ++i) {
        const fmt::format_int name(i);
        visit({name.data(), name.size()}, {whole.type->element, whole.address + i * whole.type->element->size});
    }
}

Spot component_spot(World& world, Entity entity, const TypeInfo& type) {
    return {&type, static_cast<std::byte*>(find_component(world, entity, type))};
}

/// Appends the path from `whole` to `wanted`, and tells whether there is one.
bool find_path(Spot whole, Spot wanted, fmt::memory_buffer& path) {
    if (wanted.address < whole.address || wanted.address >= whole.address + whole.type->size) return false;
    bool found = whole.address == wanted.address && whole.type == wanted.type;
    each_member(whole, [&](std::string_view name, Spot member) {
        if (found) return;
        const std::size_t length = path.size();
        fmt::format_to(std::back_inserter(path), "{}{}", length > 0 ? "." : "", name);
        found = find_path(member, wanted, path);
        if (!found) path.resize(length);
    });
    return found;
}

/// The field that a tween moves; an empty spot if it is no longer there.
Spot find_field(World& world, const Tween& tween) {
    Spot spot;
    for (const TypeInfo* type : components_of(world, tween.target))
        if (type->short_name == tween.component.view()) spot = component_spot(world, tween.target, *type);
    for (std::string_view path = tween.field.view(); spot.type && !path.empty();) {
        const std::string_view step = path.substr(0, path.find('.'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        each_member(std::exchange(spot, {}), [&](std::string_view name, Spot member) {
            if (name == step) spot = member;
        });
    }
    const bool can_move =
        spot.type == &type_of<float>() || spot.type == &type_of<Vec2>() || spot.type == &type_of<Color>();
    return can_move ? spot : Spot{};
}

Numbers read_numbers(Spot spot) {
    if (spot.type == &type_of<float>()) return {as<float>(spot.address)};
    if (spot.type == &type_of<Vec2>()) return {as<Vec2>(spot.address).x, as<Vec2>(spot.address).y};
    const Color color = as<Color>(spot.address);
    return {float(color.r), float(color.g), float(color.b), float(color.a)};
}

void write_numbers(Spot spot, const Numbers& numbers) {
    const auto channel = [&](int i) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(numbers[i], 0.0f, 255.0f)));
    };
    if (spot.type == &type_of<float>()) as<float>(spot.address) = numbers[0];
    if (spot.type == &type_of<Vec2>()) as<Vec2>(spot.address) = {numbers[0], numbers[1]};
    if (spot.type == &type_of<Color>()) as<Color>(spot.address) = {channel(0), channel(1), channel(2), channel(3)};
}

template <class Value>
Spot spot_of(Value& value) {
    return {&type_of<Value>(), reinterpret_cast<std::byte*>(&value)};
}

Handle<Tween> start_tween(World& world, Entity entity, Spot field, Spot to, const TweenOptions& options) {
    // A handler may well have destroyed the entity a line earlier.
    if (!world.alive(entity)) return {};
    for (const TypeInfo* type : components_of(world, entity)) {
        fmt::memory_buffer path;
        if (!find_path(component_spot(world, entity, *type), field, path)) continue;
        return world.spawn(Tween{.target = entity,
                                 .component = Name(type->short_name),
                                 .field = Name(std::string_view(path.data(), path.size())),
                                 .to = read_numbers(to),
                                 .options = options});
    }
    fail("tween: the field is not part of a component of entity {}; pass the field itself, not a copy", entity.index);
}

bool is_delayed(const Tween& tween, double elapsed) {
    return tween.options.delay > 0 && elapsed - tween.options.delay < time_slack;
}

/// Stops each tween whose field another takes on this tick. Of several that begin together, the last in line wins.
void hand_over_fields(World& world) {
    std::vector<BeginningTween>& beginners = world.get<BeginningTweens>().list.value;
    beginners.clear();
    world.each([&](Entity entity, const Tween& tween) {
        if (!tween.begun && world.active(tween.target) && !is_delayed(tween, tween.elapsed + world.dt()))
            beginners.push_back({tween.target, beginners.size(), entity});
    });
    if (beginners.empty()) return;
    std::sort(beginners.begin(), beginners.end());

    const auto give_way = [&](Entity entity, const Tween& tween, auto rival) {
        for (; rival != beginners.end() && rival->target == tween.target; ++rival) {
            const Tween& other = world.get<Tween>(rival->entity);
            if (other.component == tween.component && other.field == tween.field) return world.destroy(entity);
        }
    };
    world.each([&](Entity entity, const Tween& tween) {
        if (!tween.begun) return;
        give_way(entity, tween, std::lower_bound(beginners.begin(), beginners.end(), BeginningTween{tween.target}));
    });
    for (auto one = beginners.begin(); one != beginners.end(); ++one)
        give_way(one->entity, world.get<Tween>(one->entity), one + 1);
}

void advance_tween(World& world, Entity entity, Tween& tween) {
    const Spot field = find_field(world, tween);
    if (!field.type) return world.destroy(entity);
    if (!world.active(tween.target)) return;

    const TweenOptions& options = tween.options;
    tween.elapsed += world.dt();
    const double running = tween.elapsed - options.delay;
    if (is_delayed(tween, tween.elapsed)) return;
    if (!std::exchange(tween.begun, true)) tween.from = read_numbers(field);

    const int ways = options.ping_pong ? 2 : 1;
    const double all_seconds = double{options.seconds} * ways * (options.repeats + 1.0);
    if (!(options.seconds > 0) || (options.repeats >= 0 && running + time_slack >= all_seconds)) {
        write_numbers(field, options.ping_pong ? tween.from : tween.to);
        world.send(TweenEnded{options.name}, {.to = tween.target, .from = tween.target});
        if (options.then_destroy) world.destroy(tween.target);
        return world.destroy(entity);
    }

    const auto phase = static_cast<float>(std::fmod(running / options.seconds, ways));
    const float share = eased(options.ease, phase > 1 ? 2 - phase : phase);
    Numbers numbers;
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = lerp(tween.from[i], tween.to[i], share);
    write_numbers(field, numbers);
}

} // namespace

// After the game's own systems, and in time for physics to see what has moved.
void add_tween_rules(Rulebook& book) {
    constexpr RuleOptions when{.priority = 2, .stage = Stage::physics};
    book.state<BeginningTweens>();
    book.everywhere().system(&hand_over_fields, when).each(&advance_tween, when);
}

} // namespace detail

Handle<Tween> tween(World& world, Entity entity, float& field, float to, const TweenOptions& options) {
    return detail::start_tween(world, entity, detail::spot_of(field), detail::spot_of(to), options);
}

Handle<Tween> tween(World& world, Entity entity, Vec2& field, Vec2 to, const TweenOptions& options) {
    return detail::start_tween(world, entity, detail::spot_of(field), detail::spot_of(to), options);
}

Handle<Tween> tween(World& world, Entity entity, Color& field, Color to, const TweenOptions& options) {
    return detail::start_tween(world, entity, detail::spot_of(field), detail::spot_of(to), options);
}

} // namespace reprise
