#pragma once

#include <reprise/events/detail/compiler.hpp>

#include <cstddef>

// C++20 has no reflection, but a compiler writes a function's template arguments into its signature, as in
// "spell_type() [with Spelled = Hit]". This has what is read of one while compiling; spelling.hpp parses the rest.
namespace reprise::detail {

// g++ leaves out the namespace that a type shares with the function, so this one has a namespace to itself.
inline namespace unscoped {
template <class Spelled>
constexpr const char* spell_type() {
    return REPRISE_SIGNATURE;
}
} // namespace unscoped

template <auto... Spelled>
const char* spell_values() {
    return REPRISE_SIGNATURE;
}

/// Where the type's name starts in any `spell_type`. One character follows it.
inline constexpr std::size_t spelled_type_start = REPRISE_STRLEN(spell_type<int>()) - REPRISE_STRLEN("int]");

/// Whether each value is spelled as a cast. They have `Digits` digits each, so their brackets lie evenly apart.
template <int Digits, auto... Values>
constexpr bool are_unnamed() {
    const char* const spelling = REPRISE_SIGNATURE;
    const auto ends_cast = [&](int at) { return at >= 0 && spelling[at] == ')' && spelling[at + 1] <= '9'; };
    int at = sizeof(REPRISE_SIGNATURE) - sizeof(")}]") - Digits, stride = 1;
    while (stride < at && !ends_cast(at - stride)) ++stride;
    for (int left = sizeof...(Values); left > 0; --left, at -= stride) {
        if (at < 0 || spelling[at] != ')') return false;
    }
    return true;
}

} // namespace reprise::detail
