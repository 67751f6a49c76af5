#include "assets/document.hpp"

#include "assets/optional_formats.hpp"
#include "assets/xml_format.hpp"
#include "core/internal.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <utility>

namespace reprise::detail {
namespace {

/// Turns rising offsets into line numbers, reading the text only once.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}

    int line_at(std::size_t offset) {
        offset = std::clamp(offset, counted_, text_.size());
        line_ += static_cast<int>(std::count(text_.begin() + counted_, text_.begin() + offset, '\n'));
        counted_ = offset;
        return line_;
    }

private:
    std::string_view text_;
    std::size_t counted_ = 0;
    int line_ = 1;
};

std::string xml_root_name(std::string_view text) {
    pugi::xml_document start;
    start.load_buffer(text.data(), std::min<std::size_t>(text.size(), 1 << 16));
    return start.document_element().name();
}

} // namespace

class Document::JsonReader {
public:
    explicit JsonReader(Document& document) : document_(document), lines_(document.source_.text()) {}

    void read() {
        const AssetSource& source = document_.source_;
        scan_json(source.text(), {source.name()}, [this](const JsonToken& token) { take(token); });
    }

private:
    void take(const JsonToken& token) {
        switch (token.type) {
        case JsonToken::null: return add(NodeKind::absent, token);
        case JsonToken::boolean: return add(NodeKind::boolean, token);
        case JsonToken::integer: return add_integer(token);
        case JsonToken::real: return add(NodeKind::real, token);
        case JsonToken::string: return add(NodeKind::text, token);
        case JsonToken::start_array: return open(NodeKind::list, token);
        case JsonToken::start_object: return open(NodeKind::record, token);
        case JsonToken::end_array:
        case JsonToken::end_object: return close();
        }
    }

    /// Gives each number that the open list has packed an entry, as the list turns out to hold other things too.
    void unpack() {
        const Span part = std::exchange(document_.entries_.back().text, {});
        const int list_line = document_.entries_.back().line;
        for (std::uint32_t at = part.begin; at < part.begin + part.size; ++at)
            document_.entries_[document_.add(NodeKind::integer, {}, {}, list_line)].number = document_.packed_[at];
        document_.packed_.resize(part.begin);
    }

    void add(NodeKind kind, const JsonToken& token) {
        if (std::exchange(packing_, false)) unpack();
        const std::uint32_t index = document_.add(kind, token.key, token.text, lines_.line_at(token.offset));
        document_.entries_[index].number = token.number;
        document_.entries_[index].offset = static_cast<std::uint32_t>(token.offset + 1); // past a string's quote
    }

    void add_integer(const JsonToken& token) {
        if (!packing_ || token.number < 0 || token.number > UINT32_MAX) return add(NodeKind::integer, token);
        document_.packed_.push_back(static_cast<std::uint32_t>(token.number));
        ++document_.entries_.back().text.size;
    }

    void open(NodeKind kind, const JsonToken& token) {
        add(kind, token);
        open_.push_back(static_cast<std::uint32_t>(document_.entries_.size() - 1));
        packing_ = kind == NodeKind::list;
        if (packing_) document_.entries_.back().text = {static_cast<std::uint32_t>(document_.packed_.size()), 0};
    }

    void close() {
        packing_ = false;
        document_.close(open_.back());
        open_.pop_back();
    }

    Document& document_;
    LineCounter lines_;
    std::vector<std::uint32_t> open_;
    /// Whether the last entry is a list that has held only whole numbers so far.
    bool packing_ = false;
};

class Document::XmlReader {
public:
    explicit XmlReader(Document& document) : document_(document), lines_(document.source_.bytes()) {}

    void read() {
        const std::string_view bytes = document_.source_.bytes();
        pugi::xml_document tree;
        const pugi::xml_parse_result result =
            tree.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
        if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
        if (!result)
            document_.source_.fail(fmt::format("not valid XML: {}", result.description()),
                                   lines_.line_at(static_cast<std::size_t>(result.offset)));
        add(tree.document_element(), 1);
    }

private:
    void add(pugi::xml_node element, std::size_t depth) {
        const int line = lines_.line_at(static_cast<std::size_t>(element.offset_debug()));
        if (depth > max_json_depth)
            document_.source_.fail(fmt::format("nested more than {} deep", max_json_depth), line);
        // A comment splits an element's text in two.
        std::string text;
        for (const pugi::xml_node child : element) text += child.value();

        const std::uint32_t index = document_.add(NodeKind::record, element.name(), text, line);
        document_.entries_[index].offset = static_cast<std::uint32_t>(element.text().data().offset_debug());
        for (const pugi::xml_attribute attribute : element.attributes()) {
            const std::uint32_t added = document_.add(NodeKind::text, attribute.name(), attribute.value(), line);
            // pugixml leaves each name and value where the file has it.
            const std::ptrdiff_t offset = element.offset_debug() + (attribute.value() - element.name());
            document_.entries_[added].offset = static_cast<std::uint32_t>(offset);
        }
        for (const pugi::xml_node child : element)
            if (child.type() == pugi::node_element) add(child, depth + 1);
        document_.close(index);
    }

    Document& document_;
    LineCounter lines_;
};

void read_xml_into(Document& document) { Document::XmlReader(document).read(); }

constexpr XmlFormat xml_reader{read_xml_into, xml_root_name};

Document::Document(AssetSource source) : source_(std::move(source)) {
    const std::string_view text = trim_space(source_.text());
    if (text.empty()) source_.fail("the file is empty");

    // The names of Tiled's XML files all end in "x".
    xml_ = text.front() == '<' || (text.front() != '{' && source_.path().ends_with('x'));
    // Each entry has one of these letters to itself, but for the rare text or fraction in a JSON list. So they can be
    // counted before any memory goes to them.
    const auto starts_entry = [xml = xml_](char c) {
        return xml ? c == '<' || c == '=' : c == ':' || c == '[' || c == '{';
    };
    const auto count = static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_entry));
    if (xml_ ? count > max_file_values : has_too_many_values(text))
        source_.fail(fmt::format("the file holds more than the limit of {} values; save tile layers as Base64",
                                 max_file_values));
    entries_.reserve(std::min(count, max_file_values) + 1);
    if (xml_)
        require_reader(linked_xml, OptionalFormat::xml, source_).read(*this);
    else
        JsonReader(*this).read();
}

std::uint32_t Document::add(NodeKind kind, std::string_view key, std::string_view text, int line) {
    const auto keep = [this](std::string_view characters) {
        const Span span{static_cast<std::uint32_t>(strings_.size()), static_cast<std::uint32_t>(characters.size())};
        strings_ += characters;
        return span;
    };
    const auto index = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({.key = keep(key), .text = keep(text), .end = index + 1, .line = line, .kind = kind});
    return index;
}

void Document::close(std::uint32_t index) { entries_[index].end = static_cast<std::uint32_t>(entries_.size()); }

} // namespace reprise::detail
