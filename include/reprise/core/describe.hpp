#pragma once

namespace reprise {

/// Plain structs describe themselves. Specialise this for a type that cannot, or to pin the name under which it is
/// saved:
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

/// A field that is not state. It is never hashed or saved, and it is back at its default after a load or a rewind,
/// so whatever it holds must be computable again.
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
