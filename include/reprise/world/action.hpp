#pragma once

#include <reprise/core/name.hpp>

#include <cstdint>

namespace reprise {

/// Players count from 0.
inline constexpr int max_players = 8;

/// A named input action, independent of the key that triggers it: `constexpr rp::Action attack{"attack"};`. Declare it
/// with `Game::bind` or `Rulebook::action`.
struct Action {
    using DescribedAs = Name;
    Name name{};

    friend constexpr bool operator==(const Action&, const Action&) = default;
    friend constexpr bool operator<(const Action& a, const Action& b) { return a.name < b.name; }
};

/// What values an action has.
enum class ActionKind : std::uint8_t {
    button, ///< from 0 to 1, and held from 0.5 on
    axis,   ///< from -1 to 1
    vector, ///< of length 1 at most
};

/// The buttons that every game has.
namespace actions {
inline constexpr Action left{"left"};
inline constexpr Action right{"right"};
inline constexpr Action up{"up"};
inline constexpr Action down{"down"};
inline constexpr Action confirm{"confirm"};
inline constexpr Action cancel{"cancel"};
inline constexpr Action pause{"pause"};
inline constexpr Action click{"click"}; ///< the pointer's main button
} // namespace actions

} // namespace reprise
