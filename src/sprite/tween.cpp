#include <reprise/sprite/tween.hpp>

#include "core/internal.hpp"
#include "sprite/rules.hpp"
#include "sprite/tween_target.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

namespace reprise {
namespace detail {
namespace {

using Channels = std::array<float, 4>;

/// A value somewhere within a component.
struct FieldRef {
    const TypeInfo* type = nullptr;
    std::byte* address = nullptr;
};

/// The component and the field that a tween names. The field has no type if the target no longer has it.
struct TweenTarget {
    const TypeInfo* component = nullptr;
    TweenedField field{};

    int numbers() const { return field.type == &type_of<float>() ? 1 : field.type == &type_of<Vec2>() ? 2 : 4; }
    std::size_t offset_of(int number) const { return field.offset + number * field.type->size / numbers(); }
};

TweenTarget target_of(const World& world, const Tween& tween) {
    for (const TypeInfo* type : components_of(world, tween.target)) {
        if (!type->short_name.starts_with(tween.component.view()) || !is_component_of(tween, type->name)) continue;
        if (const TweenedField field = find_tweened_field(*type, tween.field.view()); field.type) return {type, field};
    }
    return {};
}

bool has_bit(std::uint8_t bits, int number) { return (bits >> number & 1) != 0; }

Channels read_channels(FieldRef field) {
    if (field.type == &type_of<float>()) return {as<float>(field.address)};
    if (field.type == &type_of<Vec2>()) return {as<Vec2>(field.address).x, as<Vec2>(field.address).y};
    const Color color = as<Color>(field.address);
    return {float(color.r), float(color.g), float(color.b), float(color.a)};
}

void write_channels(FieldRef field, const Channels& numbers) {
    const auto channel = [&](int i) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(numbers[i], 0.0f, 255.0f)));
    };
    if (field.type == &type_of<float>()) as<float>(field.address) = numbers[0];
    if (field.type == &type_of<Vec2>()) as<Vec2>(field.address) = {numbers[0], numbers[1]};
    if (field.type == &type_of<Color>()) as<Color>(field.address) = {channel(0), channel(1), channel(2), channel(3)};
}

template <class Value>
FieldRef field_ref(Value& value) {
    return {&type_of<Value>(), reinterpret_cast<std::byte*>(&value)};
}

Handle<Tween> start_tween(World& world, Entity entity, FieldRef field, FieldRef to, const TweenOptions& options) {
    // A handler may well have destroyed the entity a line earlier.
    if (!world.alive(entity)) return {};
    for (const TypeInfo* type : components_of(world, entity)) {
        const auto* start = static_cast<const std::byte*>(find_component(std::as_const(world), entity, *type));
        const std::size_t offset =
            reinterpret_cast<std::uintptr_t>(field.address) - reinterpret_cast<std::uintptr_t>(start);
        const std::optional<std::string> path = path_to(*type, {field.type, offset});
        if (!path) continue;
        Tween tween{.target = entity, .to = read_channels(to), .options = options};
        set_tween_target(tween, *type, *path);
        return world.spawn(tween);
    }
    fail("tween: the field is not part of a component of entity {}; pass the field itself, not a copy", entity.index);
}

bool is_delayed(const Tween& tween, double elapsed) {
    return tween.options.delay > 0 && elapsed - tween.options.delay < time_slack;
}

bool begins_now(const World& world, const Tween& tween) {
    return !tween.begun && world.active(tween.target) && !is_delayed(tween, tween.elapsed + world.dt());
}

/// One of the numbers that a tween moves.
struct TweenClaim {
    Entity target{};
    std::uint64_t component = 0; ///< `Tween::component_hash`
    std::size_t offset = 0;
    std::size_t rank = 0; ///< the highest has the number
    Entity entity{};
    int number = 0;
    int numbers = 0; ///< of its tween

    auto place() const { return std::tuple{target.index, component, offset}; }
};

/// Takes a number from one tween and gives it to the next.
void hand_over(World& world, const TweenClaim& from, const TweenClaim& to) {
    Tween& old = world.get<Tween>(from.entity);
    Tween& next = world.get<Tween>(to.entity);
    old.yielded |= 1 << from.number;
    const bool knows_end = !old.options.ping_pong || old.begun || has_bit(old.inherited, from.number);
    if (!next.options.ping_pong || !knows_end || next.begun) return;
    next.from[to.number] = (old.options.ping_pong ? old.from : old.to)[from.number];
    next.inherited |= 1 << to.number;
}

/// Gives each number that several tweens move to the one that begins on this tick; of several, to the last in line.
void resolve_conflicts(World& world) {
    auto& targets = scratch<std::vector<Entity>>(world);
    targets.clear();
    world.each([&](const Tween& tween) {
        if (begins_now(world, tween)) targets.push_back(tween.target);
    });
    if (targets.empty()) return;
    std::ranges::sort(targets, {}, &Entity::index);

    auto& claims = scratch<std::vector<TweenClaim>>(world);
    claims.clear();
    const auto add_claims = [&](const World& home, Entity entity, const Tween& tween) {
        if (!std::ranges::binary_search(targets, tween.target.index, {}, &Entity::index)) return;
        if (tween.component.empty() || (!tween.begun && (&home != &world || !begins_now(world, tween)))) return;
        const TweenTarget target = target_of(world, tween);
        for (int i = 0; target.component && i < target.numbers(); ++i) {
            if (has_bit(tween.yielded, i)) continue;
            const std::size_t rank = claims.size() + (tween.begun ? 0 : SIZE_MAX / 2);
            const auto component = static_cast<std::uint64_t>(asset_id(target.component->name));
            claims.push_back({tween.target, component, target.offset_of(i), rank, entity, i, target.numbers()});
        }
    };
    // A tween lies in the world through which it was begun, and its target may lie in any.
    for (const auto& world_data : WorldData::of(world).universe.scenes.all()) {
        world_data->world.each(
            [&](Entity entity, const Tween& tween) { add_claims(world_data->world, entity, tween); });
    }
    std::ranges::sort(claims, {}, [](const TweenClaim& claim) { return std::pair{claim.place(), claim.rank}; });
    for (std::size_t i = 1; i < claims.size(); ++i) {
        if (claims[i - 1].place() == claims[i].place()) hand_over(world, claims[i - 1], claims[i]);
    }
    for (const TweenClaim& claim : claims) {
        const auto* tween = world.try_get<const Tween>(claim.entity);
        if (tween && tween->yielded == (1 << claim.numbers) - 1) world.destroy(claim.entity);
    }
}

void begin_tween(Tween& tween, const Channels& now) {
    tween.begun = true;
    for (int i = 0; i < std::ssize(now); ++i) {
        if (!has_bit(tween.inherited, i)) tween.from[i] = now[i];
        if (has_bit(tween.inherited, i)) tween.lead[i] = now[i] - tween.from[i];
    }
}

/// Where it is on its way; nothing once it has ended.
std::optional<Channels> current_channels(const Tween& tween) {
    const TweenOptions& options = tween.options;
    const double running = tween.elapsed - options.delay;
    const int ways = options.ping_pong ? 2 : 1;
    const double all_seconds = double{options.seconds} * ways * (options.repeats + 1.0);
    if (!(options.seconds > 0) || (options.repeats >= 0 && running + time_slack >= all_seconds)) return std::nullopt;

    const auto phase = static_cast<float>(std::fmod(running / options.seconds, ways));
    const float share = eased(options.ease, phase > 1 ? 2 - phase : phase);
    const bool is_first_way = running < options.seconds;
    Channels numbers;
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = lerp(tween.from[i] + (is_first_way ? tween.lead[i] : 0), tween.to[i], share);
    return numbers;
}

void advance_tween(World& world, Entity entity, Tween& tween) {
    // One whose field a patch has removed names no component, and only runs out.
    const TweenTarget target = tween.component.empty() ? TweenTarget{} : target_of(world, tween);
    if (tween.component.empty() ? !world.alive(tween.target) : !target.component) return world.destroy(entity);
    if (!world.active(tween.target)) return;

    const TweenOptions& options = tween.options;
    tween.elapsed += world.dt();
    if (is_delayed(tween, tween.elapsed)) return;
    // Not before now, for access to a component counts as a change to it.
    auto* component =
        target.component ? static_cast<std::byte*>(find_component(world, tween.target, *target.component)) : nullptr;
    const FieldRef field{target.field.type, component ? component + target.field.offset : nullptr};
    const Channels now = component ? read_channels(field) : Channels{};
    if (!tween.begun) begin_tween(tween, now);

    const std::optional<Channels> under_way = current_channels(tween);
    Channels numbers = under_way.value_or(options.ping_pong ? tween.from : tween.to);
    for (int i = 0; i < std::ssize(numbers); ++i) {
        if (has_bit(tween.yielded, i)) numbers[i] = now[i];
    }
    if (component) write_channels(field, numbers);
    if (under_way) return;
    world.send(TweenEnded{options.name}, {.to = tween.target, .from = tween.target});
    if (options.then_destroy) world.destroy(tween.target);
    world.destroy(entity);
}

} // namespace

// After the game's own systems, and in time for physics to see what has moved.
void add_tween_rules(Rules& rules) {
    constexpr RuleOptions when{.priority = 2, .stage = Stage::physics};
    rules.system(RunIfAny<resolve_conflicts, Tween>{}, when).each(&advance_tween, when);
}

} // namespace detail

Handle<Tween> tween(World& world, Entity entity, float& field, float to, const TweenOptions& options) {
    return detail::start_tween(world, entity, detail::field_ref(field), detail::field_ref(to), options);
}

Handle<Tween> tween(World& world, Entity entity, Vec2& field, Vec2 to, const TweenOptions& options) {
    return detail::start_tween(world, entity, detail::field_ref(field), detail::field_ref(to), options);
}

Handle<Tween> tween(World& world, Entity entity, Color& field, Color to, const TweenOptions& options) {
    return detail::start_tween(world, entity, detail::field_ref(field), detail::field_ref(to), options);
}

} // namespace reprise
