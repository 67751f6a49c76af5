#pragma once

#include <reprise/core/asset.hpp>
#include <reprise/core/describe.hpp>
#include <reprise/core/detail/enumerators.hpp>
#include <reprise/core/detail/type_info.hpp>
#include <reprise/core/name.hpp>
#include <reprise/events/detail/fields.hpp>

#include <array>
#include <new>
#include <type_traits>
#include <utility>

// Turns a C++ type into a `TypeInfo`. The standard library's types are told by their members, so that this header need
// not include them.
namespace reprise::detail {

template <class T>
constexpr TypeInfo lifetime_of();

template <class T>
inline constinit TypeInfo type_info = lifetime_of<T>();

template <class T>
inline const bool is_registered = register_type(type_info<T>);

/// The description of `T`. Naming it puts `T` in the type registry before `main` starts.
template <class T>
constexpr const TypeInfo& type_of() {
    static_cast<void>(&is_registered<T>);
    return type_info<T>;
}

template <class T>
const T& as(const void* value) {
    return *static_cast<const T*>(value);
}
template <class T>
T& as(void* value) {
    return *static_cast<T*>(value);
}

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Args>
inline constexpr bool is_instance<Template<Args...>, Template> = true;

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t Length>
inline constexpr bool is_std_array<std::array<T, Length>> = true;

template <class T>
void describe_text(TypeInfo& type) {
    type.kind = Kind::text;
    if constexpr (std::is_same_v<T, Name>) {
        type.get_text = [](const void* p) { return as<T>(p).view(); };
        type.set_text = [](void* p, std::string_view text) { as<T>(p) = T{text}; };
    } else {
        type.get_text = [](const void* p) { return std::string_view{as<T>(p)}; };
        type.set_text = [](void* p, std::string_view text) { as<T>(p) = text; };
    }
}

template <class Element>
void describe_array(TypeInfo& type, TypeBuilder& builder, std::size_t length) {
    type.kind = Kind::array;
    type.element = builder.use(type_info<Element>);
    type.length = length;
}

template <class T>
void describe_container(TypeInfo& type, TypeBuilder& builder) {
    type.count = [](const void* p) -> std::size_t { return as<T>(p).size(); };
    type.clear = [](void* p) { as<T>(p).clear(); };
    if constexpr (requires { typename T::mapped_type; }) {
        type.kind = Kind::map;
        type.key = builder.use(type_info<typename T::key_type>);
        type.element = builder.use(type_info<typename T::mapped_type>);
        type.each = [](const void* p, EntryReader read) {
            for (const auto& entry : as<T>(p)) read(&entry.first, &entry.second);
        };
        type.append = [](void* p, EntryWriter write) {
            typename T::key_type key{};
            typename T::mapped_type value{};
            write(&key, &value);
            as<T>(p).emplace_hint(as<T>(p).end(), std::move(key), std::move(value));
        };
    } else {
        using Element = typename T::value_type;
        type.kind = Kind::list;
        type.element = builder.use(type_info<Element>);
        type.each = [](const void* p, EntryReader read) {
            for (const auto& value : as<T>(p)) read(nullptr, &value);
        };
        type.append = [](void* p, EntryWriter write) {
            Element value{};
            write(nullptr, &value);
            if constexpr (requires { typename T::key_type; }) {
                as<T>(p).emplace_hint(as<T>(p).end(), std::move(value));
            } else {
                as<T>(p).push_back(std::move(value));
            }
        };
        if constexpr (std::is_trivially_copyable_v<Element> && requires(T list) { list.data(); }) {
            type.data = [](const void* p) -> const void* { return as<T>(p).data(); };
            type.resize = [](void* p, std::size_t count) -> void* {
                as<T>(p).resize(count);
                return as<T>(p).data();
            };
        }
    }
}

/// `std::optional` or `std::unique_ptr`.
template <class T, class Element>
void describe_optional(TypeInfo& type, TypeBuilder& builder) {
    type.kind = Kind::optional;
    type.untracked = requires { typename T::deleter_type; };
    type.element = builder.use(type_info<Element>);
    type.choice = [](const void* p) -> std::size_t { return as<T>(p) ? 1 : 0; };
    type.chosen = [](const void* p) -> const void* { return &*as<T>(p); };
    type.choose = [](void* p, std::size_t choice) -> void* {
        as<T>(p).reset();
        if (choice == 0) return nullptr;
        if constexpr (requires { typename T::deleter_type; }) {
            as<T>(p).reset(new Element{});
        } else {
            as<T>(p) = T{std::in_place};
        }
        return &*as<T>(p);
    };
}

template <template <class...> class Variant, class... Choice, std::size_t... Index>
void describe_variant(TypeInfo& type, TypeBuilder& builder, Variant<Choice...>*, std::index_sequence<Index...>) {
    using T = Variant<Choice...>;
    type.kind = Kind::variant;
    (builder.add_field(nullptr, type_info<Choice>, 0), ...);
    type.choice = [](const void* p) { return as<T>(p).index(); };
    type.chosen = [](const void* p) {
        const void* value = nullptr;
        ((value = value ? value : get_if<Index>(&as<T>(p))), ...);
        return value;
    };
    type.choose = [](void* p, std::size_t choice) {
        void* value = nullptr;
        ((value = choice == Index ? &as<T>(p).template emplace<Index>() : value), ...);
        return value;
    };
}

template <template <class...> class Template, class... Args>
constexpr auto argument_indices(Template<Args...>*) {
    return std::index_sequence_for<Args...>{};
}

/// `Hook` has the `save` and `load` of a `Describe`. The engine's own may add `restore(T&, Saved&&)`, which puts a
/// snapshot's value back in place, and keeps what was derived from the parts that are unchanged.
template <class T, class Hook>
void describe_proxy(TypeInfo& type, TypeBuilder& builder) {
    using Saved = std::remove_cvref_t<decltype(Hook::save(std::declval<const T&>()))>;
    type.kind = Kind::proxy;
    type.element = builder.use(type_info<Saved>);
    type.each = [](const void* p, EntryReader read) {
        const Saved& saved = Hook::save(as<T>(p));
        read(nullptr, &saved);
    };
    type.append = [](void* p, EntryWriter write) {
        Saved saved = Hook::save(as<T>(p));
        write(nullptr, &saved);
        as<T>(p) = Hook::load(std::move(saved));
    };
    if constexpr (requires { Hook::restore; }) {
        type.restore = [](void* p, EntryWriter write) {
            Saved saved{};
            write(nullptr, &saved);
            Hook::restore(as<T>(p), std::move(saved));
        };
    }
}

template <class Shared>
struct SharedHook {
    using Value = typename Shared::SharedType;
    static const Value& save(const Shared& shared) { return *shared; }
    static Shared load(Value&& value) { return Shared{std::move(value)}; }
};

template <class Bitset>
struct BitsetHook {
    using Bits = std::array<bool, Bitset{}.size()>;
    static Bits save(const Bitset& bitset) {
        Bits bits{};
        for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = bitset[i];
        return bits;
    }
    static Bitset load(const Bits& bits) {
        Bitset bitset;
        for (std::size_t i = 0; i < bits.size(); ++i) bitset[i] = bits[i];
        return bitset;
    }
};

template <class Member>
void add_field(TypeBuilder& builder, const char* spelling, const void* whole, const Member* member) {
    const auto offset = reinterpret_cast<const char*>(member) - static_cast<const char*>(whole);
    builder.add_field(spelling, type_info<Member>, static_cast<std::size_t>(offset));
}

template <class T, std::size_t... Index>
void describe_tuple(TypeBuilder& builder, std::index_sequence<Index...>) {
    using std::get;
    [[maybe_unused]] const T sample{};
    (add_field(builder, nullptr, &sample, &get<Index>(sample)), ...);
}

template <class T, std::size_t... Index>
void describe_fields([[maybe_unused]] TypeBuilder& builder, std::index_sequence<Index...>) {
    [[maybe_unused]] constexpr auto fields = field_pointers(unmade<T>.value);
    (add_field(builder, spell_values<field_pointer<Index>(fields)>(), &unmade<T>, field_pointer<Index>(fields).pointer),
     ...);
}

/// Converts to the base classes of `T` and to nothing else. A first field that takes anything takes this too.
template <class T>
struct AnyBase {
    template <class Base>
        requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
    operator Base() const;
    template <class Other>
        requires(!std::is_base_of_v<Other, T>)
    operator Other() const = delete;
};

template <class T>
void describe_struct(TypeInfo& type, TypeBuilder& builder) {
    constexpr bool derived = requires { T{AnyBase<T>{}}; } && !requires { T{AnyBase<Cache<T*>>{}}; };
    static_assert(!derived, "reprise: state cannot have a base class; make the base a field");
    if constexpr (!derived) {
        using Pointers = decltype(field_pointers(std::declval<const T&>()));
        constexpr bool too_many = std::is_same_v<Pointers, TooManyFields>;
        static_assert(!too_many, "reprise: a struct can have 32 fields at most; group some in a nested struct");
        constexpr bool uncounted = std::is_same_v<Pointers, UncountedFields>;
        static_assert(!uncounted, "reprise: each field's type needs a default constructor that is not explicit");
        if constexpr (!too_many && !uncounted) {
            describe_fields<T>(builder, typename Pointers::Indices{});
            type.untracked = Pointers::any_mutable;
        }
    }
}

template <class Content>
void describe_asset(TypeInfo& type, TypeBuilder& builder, Asset<Content>*) {
    type.kind = Kind::asset;
    type.content = builder.type_name(spell_type<Content>());
}

template <class T>
void describe(TypeInfo& type, TypeBuilder& builder) {
    constexpr T* tag = nullptr;
    constexpr bool never = sizeof(T) == 0;
    if constexpr (requires { Describe<T>::save; }) {
        describe_proxy<T, Describe<T>>(type, builder);
        // What a class keeps beside its saved form is unknown, and its const functions may write. The engine's own say.
        type.has_cache = type.untracked = !type.restore;
        type.unhashed = requires { Describe<T>::unhashed; };
        type.name = builder.type_name(spell_type<T>());
    } else if constexpr (requires { Describe<T>::get_text; }) {
        type.kind = Kind::text;
        type.get_text = [](const void* p) { return Describe<T>::get_text(as<T>(p)); };
        type.set_text = [](void* p, std::string_view text) { Describe<T>::set_text(as<T>(p), text); };
    } else if constexpr (requires { typename T::DescribedAs; }) {
        // The engine's thin wrappers have the layout, and take the description, of what they wrap.
        describe<typename T::DescribedAs>(type, builder);
    } else if constexpr (requires { typename T::SharedType; }) {
        describe_proxy<T, SharedHook<T>>(type, builder);
        type.default_node = &T::default_node;
    } else if constexpr (std::is_same_v<T, bool>) {
        type.kind = Kind::boolean;
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
        // These four differ between platforms, and are described as on x86-64 Linux.
        constexpr bool is_character = std::is_same_v<T, char> || std::is_same_v<T, wchar_t>;
        type.kind = std::is_signed_v<T> || is_character ? Kind::signed_integer : Kind::unsigned_integer;
        if constexpr (std::is_same_v<T, long> || std::is_same_v<T, unsigned long>) type.width = 8;
        if constexpr (std::is_same_v<T, wchar_t>) type.width = 4;
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        type.kind = Kind::real;
    } else if constexpr (std::is_same_v<T, AssetId>) {
        type.kind = Kind::asset;
    } else if constexpr (std::is_enum_v<T>) {
        type.kind = Kind::enumeration;
        type.element = builder.use(type_info<std::underlying_type_t<T>>);
        describe_enumerators<T>(builder);
        type.name = builder.type_name(spell_type<T>());
    } else if constexpr (std::is_pointer_v<T> || std::is_same_v<T, std::string_view> ||
                         requires { typename T::weak_type; }) {
        static_assert(never,
                      "reprise: state cannot hold a pointer or a view; use an Entity, an index or a std::string");
    } else if constexpr (requires { typename T::hasher; }) {
        static_assert(never, "reprise: state cannot hold an unordered container; use std::map or std::set");
    } else if constexpr (is_instance<T, Cache>) {
        type.kind = Kind::cache;
        type.has_cache = true;
    } else if constexpr (is_instance<T, LastingCache>) {
        type.kind = Kind::cache;
    } else if constexpr (is_instance<T, Asset>) {
        describe_asset(type, builder, tag);
    } else if constexpr (std::is_same_v<T, Name> || requires(T text) {
                             std::string_view{text.c_str()};
                             text.clear();
                             text.npos;
                         }) {
        describe_text<T>(type);
    } else if constexpr (std::is_array_v<T>) {
        describe_array<std::remove_extent_t<T>>(type, builder, std::extent_v<T>);
    } else if constexpr (is_std_array<T>) {
        describe_array<typename T::value_type>(type, builder, std::tuple_size_v<T>);
    } else if constexpr (std::is_aggregate_v<T> && std::is_class_v<T>) {
        describe_struct<T>(type, builder);
        type.configuration = requires { requires T::is_configuration; };
        type.name = builder.type_name(spell_type<T>());
    } else if constexpr (requires(T list) {
                             typename T::allocator_type;
                             list.size();
                         }) {
        describe_container<T>(type, builder);
    } else if constexpr (requires(T maybe) {
                             maybe.has_value();
                             typename T::value_type;
                         }) {
        describe_optional<T, typename T::value_type>(type, builder);
    } else if constexpr (requires(T owner) {
                             typename T::deleter_type;
                             *owner;
                         }) {
        static_assert(!std::is_polymorphic_v<typename T::element_type>,
                      "reprise: state cannot be polymorphic; use a std::variant");
        if constexpr (!std::is_polymorphic_v<typename T::element_type>)
            describe_optional<T, typename T::element_type>(type, builder);
    } else if constexpr (requires(T variant) { variant.valueless_by_exception(); }) {
        describe_variant(type, builder, tag, argument_indices(tag));
    } else if constexpr (requires(T bits) { bits.to_ullong(); }) {
        describe_proxy<T, BitsetHook<T>>(type, builder);
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
        describe_tuple<T>(builder, std::make_index_sequence<std::tuple_size_v<T>>{});
    } else {
        static_assert(never, "reprise: state must be a plain struct (no constructors or private fields); or specialise "
                             "reprise::Describe");
    }
    if constexpr (requires { Describe<T>::name; }) type.name = Describe<T>::name;
}

template <class T>
constexpr TypeInfo lifetime_of() {
    constexpr bool usable =
        std::is_default_constructible_v<T> && (std::is_move_constructible_v<T> || std::is_array_v<T>);
    static_assert(usable, "reprise: state must be movable and have a default value, so that it can be loaded");
    TypeInfo type{.size = sizeof(T), .align = alignof(T)};
    if constexpr (usable) type.describe = describe<T>;
    // A C array only ever lives inside something else.
    if constexpr (usable && !std::is_array_v<T>) {
        type.construct = [](void* at) { new (at) T(); };
        if constexpr (!std::is_trivially_copyable_v<T>) {
            type.move_construct = [](void* at, void* from) { new (at) T(std::move(as<T>(from))); };
            type.destroy = [](void* at) {
                if (type_info<T>.recursive) cut_deep_parts(type_info<T>, at);
                as<T>(at).~T();
            };
        }
    }
    return type;
}

} // namespace reprise::detail
