#pragma once

#include <reprise/core/describe.hpp>
#include <reprise/core/detail/type_info.hpp>
#include <reprise/events/detail/signature.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

// Finds the names of an enum's values. A compiler spells a template argument as its enumerator, or else as `(Enum)5`,
// so each value of a range is tried. An enum with a name outside that range does not compile until `Describe` lists it.
namespace reprise::detail {

REPRISE_BEGIN_ENUM_CASTS

/// False outside the range of an enum with no fixed type.
template <class T, int Value>
concept EnumHolds = requires { typename std::integral_constant<T, static_cast<T>(Value)>; };

template <class T, int Value>
constexpr auto enumerator() {
    if constexpr (EnumHolds<T, Value>) {
        return static_cast<T>(Value);
    } else {
        return Value;
    }
}

template <class T, int First, int... Step>
void add_enumerators(TypeBuilder& builder, std::integer_sequence<int, Step...>) {
    if constexpr (EnumHolds<T, First> && EnumHolds<T, First + sizeof...(Step) - 1>) {
        builder.add_enumerators(spell_values<static_cast<T>(First + Step)...>(), First);
    } else {
        builder.add_enumerators(spell_values<enumerator<T, First + Step>()...>(), First);
    }
}

/// Most hundreds have no name, and their spelling then stays out of the program.
template <class T, int First, int... Step>
void add_hundred(TypeBuilder& builder, std::integer_sequence<int, Step...> steps) {
    if constexpr (EnumHolds<T, First + 99>) {
        if constexpr (!are_unnamed<(First < 1000 ? 3 : 4), static_cast<T>(First + Step)...>()) {
            add_enumerators<T, First>(builder, steps);
        }
    } else if constexpr (EnumHolds<T, First>) {
        add_enumerators<T, First>(builder, steps);
    }
}

template <class T, int... Index>
void add_hundreds(TypeBuilder& builder, std::integer_sequence<int, Index...>) {
    (add_hundred<T, 100 * (Index + 1)>(builder, std::make_integer_sequence<int, 100>{}), ...);
}

template <class T, std::size_t... Index>
void add_listed_enumerators(TypeBuilder& builder, std::index_sequence<Index...>) {
    (builder.add_enumerators(spell_values<Describe<T>::enumerators[Index]>(),
                             static_cast<std::int64_t>(Describe<T>::enumerators[Index])),
     ...);
}

REPRISE_END_ENUM_CASTS

template <class T>
void describe_enumerators(TypeBuilder& builder) {
    using Integer = std::underlying_type_t<T>;
    using Range = std::numeric_limits<Integer>;
    if constexpr (sizeof(T) == 1) {
        add_enumerators<T, Range::min()>(builder, std::make_integer_sequence<int, Range::max() - Range::min() + 1>{});
    } else {
        constexpr int first = Range::is_signed ? -16 : 0, end = 2100;
        add_enumerators<T, first>(builder, std::make_integer_sequence<int, 100 - first>{});
        add_hundreds<T>(builder, std::make_integer_sequence<int, end / 100 - 1>{});
        if constexpr (requires { Describe<T>::enumerators; }) {
            constexpr std::size_t count = sizeof(Describe<T>::enumerators) / sizeof(T);
            add_listed_enumerators<T>(builder, std::make_index_sequence<count>{});
        } else {
            using Label = std::conditional_t<std::is_convertible_v<T, Integer>, Integer, T>;
            expect_enumerators_between<T, static_cast<Label>(first), static_cast<Label>(end - 1)>(T{});
        }
    }
}

} // namespace reprise::detail
