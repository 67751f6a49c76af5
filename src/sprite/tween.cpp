#include <reprise/sprite/tween.hpp>

#include <reprise/world/rules.hpp>

#include "components/scratch.hpp"
#include "core/fail.hpp"
#include "sprite/rules.hpp"
#include "world/inside.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <tuple>
#include <utility>
#include <vector>

namespace reprise {
namespace detail {
namespace {

using Numbers = std::array<float, 4>;

/// A value somewhere within a component.
struct Spot {
    const TypeInfo* type = nullptr;
    std::byte* address = nullptr;
};

/// A field of a struct or an item of an array, at any depth. Its type is null if there is none such.
struct Member {
    const TypeInfo* type = nullptr;
    std::size_t offset = 0;
};

/// An array's items are named by their index.
Member member_named(Member whole, std::string_view name) {
    const TypeInfo& type = *whole.type;
    if (type.kind == Kind::structure) {
        for (const Field& field : type.fields)
            if (field.name == name) return {field.type, whole.offset + field.offset};
    }
    if (type.kind != Kind::array) return {};
    std::size_t index = type.length;
    const bool is_number =
        std::from_chars(name.data(), name.data() + name.size(), index).ptr == name.data() + name.size();
    return is_number && index < type.length ? Member{type.element, whole.offset + index * type.element->size}
                                            : Member{};
}

Spot component_spot(World& world, Entity entity, const TypeInfo& type) {
    return {&type, static_cast<std::byte*>(find_component(world, entity, type))};
}

/// Appends the path from `whole` to `wanted`, and tells whether there is one.
bool find_path(Spot whole, Spot wanted, fmt::memory_buffer& path) {
    const TypeInfo& type = *whole.type;
    if (wanted.address < whole.address || wanted.address >= whole.address + type.size) return false;
    if (whole.address == wanted.address && whole.type == wanted.type) return true;
    const auto leads_there = [&](const auto& name, Spot member) {
        const std::size_t length = path.size();
        fmt::format_to(std::back_inserter(path), "{}{}", length > 0 ? "." : "", name);
        if (find_path(member, wanted, path)) return true;
        path.resize(length);
        return false;
    };
    if (type.kind == Kind::array) {
        const std::size_t index = static_cast<std::size_t>(wanted.address - whole.address) / type.element->size;
        return index < type.length && leads_there(index, {type.element, whole.address + index * type.element->size});
    }
    if (type.kind != Kind::structure) return false;
    return std::ranges::any_of(type.fields, [&](const Field& field) {
        return leads_there(field.name, {field.type, whole.address + field.offset});
    });
}

/// The component that a tween names; null if the target no longer has it.
const TypeInfo* component_of(const World& world, const Tween& tween) {
    const TypeInfo* component = nullptr;
    for (const TypeInfo* type : components_of(world, tween.target))
        if (type->short_name == tween.component.view()) component = type;
    return component;
}

/// The field at `path`, if a tween can move it.
Member find_field(const TypeInfo* component, std::string_view path) {
    Member member{component};
    while (member.type && !path.empty()) {
        const std::string_view step = path.substr(0, path.find('.'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        member = member_named(member, step);
    }
    const bool can_move =
        member.type == &type_of<float>() || member.type == &type_of<Vec2>() || member.type == &type_of<Color>();
    return can_move ? member : Member{};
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

/// A tween that begins on this tick.
struct BeginningTween {
    Entity entity{};
    const Tween* tween = nullptr;
    std::size_t order = 0;
    bool gives_way = false;
};

auto field_key(const Tween& tween) {
    return std::tuple{tween.target.index, tween.target.generation, tween.component.view(), tween.field.view()};
}

/// Stops each tween whose field another takes on this tick. Of several that begin together, the last in line wins.
void hand_over_fields(World& world) {
    auto& beginners = scratch<std::vector<BeginningTween>>(world);
    beginners.clear();
    world.each([&](Entity entity, const Tween& tween) {
        if (!tween.begun && world.active(tween.target) && !is_delayed(tween, tween.elapsed + world.dt()))
            beginners.push_back({entity, &tween, beginners.size()});
    });
    if (beginners.empty()) return;

    const auto field_of = [](const BeginningTween& one) { return field_key(*one.tween); };
    std::ranges::sort(beginners, {}, [&](const BeginningTween& one) { return std::pair{field_of(one), one.order}; });
    world.each([&](Entity entity, const Tween& tween) {
        if (tween.begun && std::ranges::binary_search(beginners, field_key(tween), {}, field_of)) world.destroy(entity);
    });
    for (std::size_t i = 1; i < beginners.size(); ++i)
        beginners[i - 1].gives_way = field_of(beginners[i - 1]) == field_of(beginners[i]);

    // The order in which entities die decides the handles of later ones, so recordings depend on it.
    std::erase_if(beginners, [](const BeginningTween& one) { return !one.gives_way; });
    std::ranges::sort(beginners, {},
                      [](const BeginningTween& one) { return std::pair{one.tween->target.index, one.order}; });
    for (const BeginningTween& one : beginners) world.destroy(one.entity);
}

void advance_tween(World& world, Entity entity, Tween& tween) {
    const TypeInfo* component = component_of(world, tween);
    const Member member = find_field(component, tween.field.view());
    if (!member.type) return world.destroy(entity);
    if (!world.active(tween.target)) return;

    const TweenOptions& options = tween.options;
    tween.elapsed += world.dt();
    const double running = tween.elapsed - options.delay;
    if (is_delayed(tween, tween.elapsed)) return;
    // Not before now, for access to a component counts as a change to it.
    const Spot field{member.type, component_spot(world, tween.target, *component).address + member.offset};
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
void add_tween_rules(Rules& rules) {
    constexpr RuleOptions when{.priority = 2, .stage = Stage::physics};
    rules.system(WhereAny<hand_over_fields, Tween>{}, when).each(&advance_tween, when);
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
