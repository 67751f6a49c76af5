#pragma once

#include <reprise/core/function_ref.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// What the engine knows about a type at run time. `type_of` in reflect.hpp fills it in.
namespace reprise::detail {

struct SharedValue;
struct TypeInfo;

enum class Kind : std::uint8_t {
    boolean,
    signed_integer,
    unsigned_integer,
    real,
    enumeration, ///< `element` is the underlying integer
    asset,       ///< an `AssetId`; `content` says what it loads as
    text,
    structure, ///< `fields`
    array,     ///< `length` values of `element`, side by side
    list,      ///< any number of `element`
    map,       ///< any number of `key` and `element`
    optional,  ///< choice 0 is empty, choice 1 an `element`
    variant,   ///< choice N is the type of `fields[N]`
    proxy,     ///< stands in the state as an `element`
    cache,     ///< not state
};

/// A member of a struct, or a choice of a variant.
struct Field {
    std::string_view name;
    const TypeInfo* type = nullptr;
    std::size_t offset = 0;
};

struct Enumerator {
    std::string_view name;
    std::int64_t value = 0;
};

/// Bytes of a value that are all state and no padding.
struct ByteRun {
    std::size_t offset = 0, size = 0;
};

/// Called with an entry's key (null unless in a map) and its value.
using EntryReader = FunctionRef<void(const void* key, const void* value)>;
using EntryWriter = FunctionRef<void(void* key, void* value)>;

class TypeBuilder;

struct TypeInfo {
    std::size_t size = 0, align = 0;
    void (*construct)(void* at) = nullptr;
    void (*move_construct)(void* at, void* from) = nullptr; ///< null if copying the bytes will do
    void (*destroy)(void* at) = nullptr;                    ///< null if there is nothing to do
    void (*describe)(TypeInfo&, TypeBuilder&) = nullptr;

    // The rest is set during static initialisation.
    Kind kind = Kind::structure;
    std::uint32_t index = 0;       ///< from 1, dense, and different in each program: for look-ups, never for an order
    std::string_view name{};       ///< as saved: with namespaces, and the same under every compiler
    std::string_view short_name{}; ///< as shown: without namespaces
    std::string_view content{};
    std::span<const Field> fields{};
    std::span<const Enumerator> enumerators{};
    const TypeInfo* key = nullptr;
    const TypeInfo* element = nullptr;
    std::size_t length = 0;
    std::size_t width = 0;      ///< a number's bytes in hashes and files: the most that it has on any platform
    bool flat = false;          ///< whether `runs` cover all of its state
    bool unhashed = false;      ///< whether it is saved, but left out of hashes
    bool configuration = false; ///< whether a save keeps only those of its fields that the game has changed
    bool recursive = false;     ///< whether its values can be of any depth
    // These two also hold if they hold for any part of it.
    bool has_cache = false; ///< whether it may hold more than its state, which a restore must reset
    bool untracked = false; ///< whether a const reference may write to it, so that no dirty flag tells of a change
    std::span<const ByteRun> runs{};
    /// A mask for each 4 bytes of a few values side by side: all ones where they hold a real's exponent. Empty if it
    /// holds no real in place.
    std::span<const std::int32_t> real_words{};

    // text
    std::string_view (*get_text)(const void*) = nullptr;
    void (*set_text)(void*, std::string_view) = nullptr;
    // list and map; a proxy has one entry, which `append` replaces
    std::size_t (*count)(const void*) = nullptr;
    void (*each)(const void*, EntryReader) = nullptr;
    void (*clear)(void*) = nullptr;
    void (*append)(void*, EntryWriter) = nullptr;
    // a proxy that can take a whole new entry in place, else null
    void (*restore)(void*, EntryWriter) = nullptr;
    // a proxy that is a `Shared`, else null
    const SharedValue& (*default_node)() = nullptr;
    // a list whose entries lie side by side, else null
    const void* (*data)(const void*) = nullptr;
    void* (*resize)(void*, std::size_t) = nullptr;
    // optional and variant
    std::size_t (*choice)(const void*) = nullptr;
    const void* (*chosen)(const void*) = nullptr;
    void* (*choose)(void*, std::size_t) = nullptr; ///< makes that choice's default value, and returns it
};

/// Takes the compiler's spellings of a type, its fields and its enumerators, and keeps the names found in them.
class TypeBuilder {
public:
    /// Has `type` described too, and returns it.
    virtual const TypeInfo* use(TypeInfo& type) = 0;
    virtual std::string_view type_name(const char* spelling) = 0;
    /// `spelling` ends in the field's name; null numbers the field.
    virtual void add_field(const char* spelling, TypeInfo& type, std::size_t offset) = 0;
    /// `spelling` lists the values from `first` on.
    virtual void add_enumerators(const char* spelling, std::int64_t first) = 0;

protected:
    ~TypeBuilder() = default;
};

/// Destroys what lies deep inside a value, so that its destructor cannot overflow the stack.
void cut_deep_parts(const TypeInfo& type, void* value);

/// Describes `type` and all that it holds, and lists them in the type registry. For static initialisation only.
bool register_type(TypeInfo& type) noexcept;

} // namespace reprise::detail
