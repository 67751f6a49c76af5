#pragma once

namespace reprise {

/// Customizes reflection and serialization. Plain structs need nothing. Specialize this for any other type, or to pin
/// the name under which a type is saved:
///
///     template <>
///     struct reprise::Describe<Money> {
///         static constexpr const char* name = "Money";                  // optional
///         static long save(const Money& money) { return money.cents(); } // optional, with `load`
///         static Money load(long cents) { return Money::from_cents(cents); }
///     };
///
/// `save` returns any type that has a description; that value is what gets hashed, saved, traced and shown.
///
/// An enum with a name for a value outside -16 to 2099 lists its enumerators, so that they are saved by name:
///
///     template <>
///     struct reprise::Describe<Loot> {
///         static constexpr Loot enumerators[] = {Loot::sword, Loot::crown};
///     };
template <class T>
struct Describe {};

/// A transient field, which is not part of the state. It is never hashed or saved, and a load or a rewind resets it to
/// its default, so its value must be recomputable.
template <class T>
struct Cache {
    T value{};
};

namespace detail {

/// As `Cache`, but a restore may leave it as it is, even from another entity. So it says what it was made from.
template <class T>
struct LastingCache {
    T value{};
};

} // namespace detail

} // namespace reprise
