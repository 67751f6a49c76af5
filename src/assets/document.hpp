#pragma once

#include "core/internal.hpp"

#include <reprise/assets/source.hpp>
#include <reprise/core/math.hpp>

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::detail {

class Document;

enum class NodeKind : std::uint8_t { absent, boolean, integer, real, text, list, record };

/// A place in a `Document`. An XML element is a record of its attributes and child elements, so that one reader serves
/// both formats. Each getter fails with file, line, path and cause; one with a `fallback` accepts an absent value.
class Node {
public:
    /// Coordinates and sizes beyond this are refused, which keeps sums of them finite.
    static constexpr double max_magnitude = 1e9;

    NodeKind kind() const;
    /// False for a missing member and for JSON's null.
    explicit operator bool() const { return kind() != NodeKind::absent; }
    std::string_view key() const;
    int line() const;
    bool is_xml() const;
    const AssetSource& source() const;

    /// The first member of that name, which may be absent.
    Node operator[](std::string_view name) const;
    /// This node, which must be present.
    Node required() const;
    /// A record's members in the file's order; none if it is absent.
    std::vector<Node> members() const;
    /// The same by name, for a record so large that looking up each with `[]` would be slow.
    std::map<std::string_view, Node> by_key() const;
    /// A list's items; none if it is absent.
    std::vector<Node> items() const;
    /// A list's items, each a whole number from 0 to `most`. A long one takes far less memory this way.
    std::vector<std::uint32_t> wholes(std::uint32_t most) const;
    /// The items of the list `plural` in JSON, or the elements called `singular` in XML.
    std::vector<Node> all(std::string_view plural, std::string_view singular) const;

    /// A string, an attribute, or the text inside an element.
    std::string_view text() const;
    std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }
    /// That text as a part of the file's bytes, without the space around it, so that it can be replaced there. Nothing
    /// if the file spells it with a comment inside, with escapes other than JSON's for a slash, or not in UTF-8.
    std::optional<std::string_view> spelling() const;
    /// Any finite number.
    double real() const;
    float number() const;
    float number(float fallback) const { return *this ? number() : fallback; }
    std::int64_t whole(std::int64_t least, std::int64_t most) const;
    int integer(int least, int most) const { return static_cast<int>(whole(least, most)); }
    int integer(int least, int most, int fallback) const { return *this ? integer(least, most) : fallback; }
    bool flag(bool fallback) const;
    /// "#RRGGBB" or "#AARRGGBB"; nothing if absent or empty.
    std::optional<Color> color() const;
    /// The members `x` and `y`, each `fallback` if absent.
    Vec2 pair(std::string_view x, std::string_view y, float fallback = 0) const;
    /// The enumerator at the position of this text among `names`, in any letter case; the first if absent or empty.
    template <class Enum = int>
    Enum choice(std::initializer_list<std::string_view> names) const {
        return static_cast<Enum>(position_in(names));
    }

    [[noreturn]] void fail(std::string_view message) const;
    /// After many in one file, it says so and gives no more.
    void warn(std::string_view message) const;
    /// Fails with "expected `what`, found ...".
    [[noreturn]] void expected(std::string_view what) const;

private:
    friend class Document;
    static constexpr std::uint32_t no_item = UINT32_MAX;

    Node(const Document& document, std::uint32_t index, std::uint32_t item = no_item)
        : document_(&document), index_(index), item_(item) {}

    std::vector<Node> children(NodeKind container, std::string_view what) const;
    std::span<const std::uint32_t> packed_items() const;
    std::optional<double> numeric() const;
    int position_in(std::initializer_list<std::string_view> names) const;
    std::string placed(std::string_view message) const;

    const Document* document_;
    /// For a missing member, the nearest node that exists, with the name that was asked of it.
    std::uint32_t index_;
    /// For an item of a packed list, which has no entry of its own, its position there.
    std::uint32_t item_;
    std::string_view missing_;
};

/// A parsed JSON or XML file. It keeps members in the file's order and knows the line of each.
class Document : NonCopyable {
public:
    /// Throws an `Error` if the file is neither.
    explicit Document(AssetSource source);

    Node root() const { return {*this, 0}; }
    const AssetSource& source() const { return source_; }
    /// How many nodes `Node::all` would give in the whole file.
    std::size_t count(std::string_view plural, std::string_view singular) const;

private:
    friend class Node;
    friend void read_xml_into(Document& document);
    class JsonReader;
    class XmlReader;

    /// A part of `strings_`.
    struct Span {
        std::uint32_t begin = 0, size = 0;
    };
    /// Nodes lie in the file's order, each followed by all that it holds, up to `end`.
    struct Entry {
        Span key{};
        /// For a list of nothing but whole numbers, such as a layer's cells, the part of `packed_` that holds them.
        Span text{};
        double number = 0;
        std::uint32_t end = 0;
        int line = 0;
        /// Where its text begins in the file.
        std::uint32_t offset = 0;
        NodeKind kind = NodeKind::absent;
    };

    /// Appends a node that holds nothing yet, and returns its index.
    std::uint32_t add(NodeKind kind, std::string_view key, std::string_view text, int line);
    /// Makes the node at `index` hold all that was added after it.
    void close(std::uint32_t index);
    std::string_view view(Span span) const { return std::string_view(strings_).substr(span.begin, span.size); }

    AssetSource source_;
    bool xml_ = false;
    std::vector<Entry> entries_;
    std::string strings_;
    std::vector<std::uint32_t> packed_;
    mutable int warnings_ = 0;
};

/// `text` without the white space around it.
std::string_view trim_space(std::string_view text);
/// The finite number that all of `text` spells, if any.
std::optional<double> parse_number(std::string_view text);
/// "#RRGGBB" or "#AARRGGBB", with or without the "#".
std::optional<Color> parse_color(std::string_view text);

} // namespace reprise::detail
