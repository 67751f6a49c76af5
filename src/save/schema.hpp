#pragma once

#include "save/byte_reader.hpp"

#include <map>
#include <optional>
#include <string>

namespace reprise::detail {

/// An index into a `Schema`.
using TypeNumber = std::uint32_t;

struct SavedField {
    std::string name{};
    TypeNumber type = 0;

    friend bool operator==(const SavedField&, const SavedField&) = default;
};

struct SavedEnumerator {
    std::string name{};
    std::int64_t value = 0;

    friend bool operator==(const SavedEnumerator&, const SavedEnumerator&) = default;
};

/// A `TypeInfo` as files hold it. These three structs, and the order of `Kind`, are part of the file formats.
struct SavedType {
    std::string name{};
    Kind kind = Kind::cache;
    std::uint32_t size = 0; ///< a number's bytes, an array's length, or 8 for a reference
    TypeNumber key = 0;
    TypeNumber element = 0;
    std::vector<SavedField> fields{};
    std::vector<SavedEnumerator> enumerators{};

    /// Whether a value is only the key of a piece, which holds its `element`.
    bool is_reference() const { return kind == Kind::proxy && size != 0; }

    friend bool operator==(const SavedType&, const SavedType&) = default;
};

/// The descriptions of the types in a file, by which its bytes can be read without the program that wrote them.
class Schema {
public:
    /// How deep values may lie inside each other.
    static constexpr int max_depth = 1000;

    using Pieces = std::map<std::uint64_t, Bytes>;

    Schema() = default;
    /// Throws an `Error` unless the types are consistent.
    explicit Schema(std::vector<SavedType> types);

    /// Adds a type of this program, and all that it holds.
    TypeNumber add(const TypeInfo& type);

    const std::vector<SavedType>& types() const { return types_; }
    const SavedType& operator[](TypeNumber number) const { return types_[number]; }
    /// Throws an `Error` if there is none.
    TypeNumber named(const std::string& name) const;
    bool has(std::string_view name) const { return by_name_.contains(name); }
    /// The size of each value, if they are all alike.
    std::optional<std::uint64_t> fixed_size(TypeNumber number) const;

    /// The encoded `Shared` nodes that the file's values refer to, by key.
    Shared<Pieces> pieces;

private:
    TypeNumber describe(const TypeInfo& type);
    void check(const SavedType& type) const;
    std::uint64_t measure(TypeNumber number, int depth);

    std::vector<SavedType> types_;
    std::vector<std::uint64_t> sizes_;
    std::map<std::string, TypeNumber, std::less<>> by_name_;
    std::map<std::uint32_t, TypeNumber> added_; ///< by `TypeInfo::index`
};

/// Takes values of a schema's types from bytes, and checks each count, choice and depth on the way.
class ValueReader : public ByteReader {
public:
    ValueReader(const Schema& schema, ByteView bytes);

    /// A reader of the piece with this key, which lies inside the value that this one is at.
    ValueReader piece(std::uint64_t key) const;

    const Schema& schema() const { return schema_; }

    /// Counts one more level of nesting for as long as the result lives.
    [[nodiscard]] auto nest() {
        if (depth_ == Schema::max_depth) fail("its values lie more than {} deep in each other", Schema::max_depth);
        spend(1);
        ++depth_;
        return ScopeGuard{[this] { --depth_; }};
    }

    /// An integer, a bool or an enum. A `uint64` above the signed range wraps.
    std::int64_t integer(const SavedType& type);
    double real(const SavedType& type);
    std::string_view text();
    /// How many entries an array, a list or a map has.
    std::size_t count(const SavedType& type);
    /// The index in `fields` of a variant's choice; for an optional, 1 if it holds a value.
    std::size_t choice(const SavedType& type);
    /// Skips a value and returns its bytes.
    ByteView skip(TypeNumber number);

    /// Counts work against an allowance that grows with the bytes, so that a small file cannot cause a hang.
    void spend(std::uint64_t steps);
    /// Adds to that allowance for entries that take no bytes, and that the caller has limited.
    void allow(std::uint64_t entries) { allowance_ += 4 * entries; }
    /// Goes back to where `rest()` was `earlier`.
    void return_to(ByteView earlier) { static_cast<ByteReader&>(*this) = ByteReader{earlier}; }
    void expect_end() const;

private:
    const Schema& schema_;
    std::uint64_t allowance_;
    int depth_ = 0;
};

/// Appends the description of `type`, with any other types that `schema` has, and then the value. That names
/// each `Shared` by a key, and the caller stores their pieces.
void write_described(Schema schema, const TypeInfo& type, const void* value, Bytes& out);
/// Reads all of `bytes`, as `write_described` wrote them, into `value`.
Schema read_described(ByteView bytes, const TypeInfo& type, void* value, Shared<Schema::Pieces> pieces = {});

} // namespace reprise::detail
