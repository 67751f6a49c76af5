#pragma once

#include <reprise/core/describe.hpp>
#include <reprise/world/rules.hpp>

#include <any>
#include <list>
#include <utility>

namespace reprise::detail {

/// The working memory of the engine's rules.
struct Scratch {
    /// Each value with the address of its `scratch_key`.
    Cache<std::list<std::pair<const void*, std::any>>> list{};
};

/// Declares `Scratch`, once for all modules.
inline void add_scratch_rules(Rulebook& book) { book.state<Scratch>(); }

/// Tells types apart faster than `std::any` does. It is not const, so that no linker merges two.
template <class T>
inline char scratch_key;

/// The simulation's one `T`, which all scenes share. It is kept so that a steady tick allocates nothing. It is not
/// state: it adds nothing to a hash, and a restore may either keep it or reset it.
template <class T>
T& scratch(World& world) {
    auto& values = world.get<Scratch>().list.value;
    for (auto& [key, value] : values) {
        if (key == &scratch_key<T>) return *std::any_cast<T>(&value);
    }
    return *std::any_cast<T>(&values.emplace_back(&scratch_key<T>, T{}).second);
}

} // namespace reprise::detail
