#include "assets/document.hpp"

#include "core/internal.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <streambuf>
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

/// Text as a stream that tells how far it has been read, which the JSON parser does not.
class TextBuffer : public std::streambuf {
public:
    explicit TextBuffer(std::string_view text) {
        char* begin = const_cast<char*>(text.data());
        setg(begin, begin, begin + text.size());
    }
    std::size_t position() const { return static_cast<std::size_t>(gptr() - eback()); }
};

} // namespace

class Document::JsonReader final : public nlohmann::json::json_sax_t {
public:
    explicit JsonReader(Document& document)
        : document_(document), json_(document.source_.text()), buffer_(json_.text()), lines_(json_.text()) {}

    void read() {
        std::istream stream(&buffer_);
        constexpr bool strict = true, ignore_comments = true;
        nlohmann::json::sax_parse(stream, this, nlohmann::json::input_format_t::json, strict, ignore_comments);
    }

    bool null() override { return value(NodeKind::absent); }
    bool boolean(bool truth) override { return value(NodeKind::boolean, truth); }
    bool number_integer(std::int64_t number) override { return value(NodeKind::integer, static_cast<double>(number)); }
    bool number_unsigned(std::uint64_t number) override {
        if (!packing_ || number > UINT32_MAX) return value(NodeKind::integer, static_cast<double>(number));
        document_.packed_.push_back(static_cast<std::uint32_t>(number));
        ++document_.entries_.back().text.size;
        return true;
    }
    bool number_float(double number, const std::string&) override { return value(NodeKind::real, number); }
    bool string(std::string& text) override { return value(NodeKind::text, 0, text); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return begin(NodeKind::record); }
    bool start_array(std::size_t) override { return begin(NodeKind::list); }
    bool end_object() override { return end(); }
    bool end_array() override { return end(); }
    bool key(std::string& name) override {
        key_ = name;
        return true;
    }
    bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception& error) override {
        constexpr std::size_t most_shown = 200;
        std::string_view cause = error.what();
        // The library's own name and position for the fault come first.
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        document_.source_.fail(fmt::format("not valid JSON: {}", cause.substr(0, most_shown)), line());
    }

private:
    // The last letter read may be the line break after a number.
    int line() { return lines_.line_at(std::max<std::size_t>(buffer_.position(), 1) - 1); }

    /// Gives each number that the open list has packed an entry, as the list turns out to hold other things too.
    void unpack() {
        const Span part = std::exchange(document_.entries_.back().text, {});
        const int list_line = document_.entries_.back().line;
        for (std::uint32_t at = part.begin; at < part.begin + part.size; ++at)
            document_.entries_[document_.add(NodeKind::integer, {}, {}, list_line)].number = document_.packed_[at];
        document_.packed_.resize(part.begin);
    }

    bool value(NodeKind kind, double number = 0, std::string_view text = {}) {
        if (std::exchange(packing_, false)) unpack();
        document_.entries_[document_.add(kind, key_, text, line())].number = number;
        key_.clear();
        return true;
    }
    bool begin(NodeKind kind) {
        value(kind);
        open_.push_back(static_cast<std::uint32_t>(document_.entries_.size() - 1));
        document_.check_depth(open_.size(), line());
        packing_ = kind == NodeKind::list;
        if (packing_) document_.entries_.back().text = {static_cast<std::uint32_t>(document_.packed_.size()), 0};
        return true;
    }
    bool end() {
        packing_ = false;
        document_.close(open_.back());
        open_.pop_back();
        return true;
    }

    Document& document_;
    StrictCommas json_;
    TextBuffer buffer_;
    LineCounter lines_;
    std::string key_;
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
        document_.check_depth(depth, line);
        // A comment splits an element's text in two.
        std::string text;
        for (const pugi::xml_node child : element) text += child.value();

        const std::uint32_t index = document_.add(NodeKind::record, element.name(), text, line);
        for (const pugi::xml_attribute attribute : element.attributes())
            document_.add(NodeKind::text, attribute.name(), attribute.value(), line);
        for (const pugi::xml_node child : element)
            if (child.type() == pugi::node_element) add(child, depth + 1);
        document_.close(index);
    }

    Document& document_;
    LineCounter lines_;
};

Document::Document(AssetSource source) : source_(std::move(source)) {
    const std::string_view text = trim_space(source_.text());
    if (text.empty()) source_.fail("the file is empty");

    // The names of Tiled's XML files all end in "x".
    xml_ = text.front() == '<' || (text.front() != '{' && source_.path().ends_with('x'));
    // Each entry has one of these letters to itself, but for the rare text or fraction in a JSON list. So they can be
    // counted before any memory goes to them.
    const auto starts_entry = [xml = xml_](char letter) {
        return xml ? letter == '<' || letter == '=' : letter == ':' || letter == '[' || letter == '{';
    };
    const auto count = static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_entry));
    if (xml_ ? count > max_file_values : has_too_many_values(text))
        source_.fail(fmt::format("the file holds more than the limit of {} values; save tile layers as Base64",
                                 max_file_values));
    entries_.reserve(std::min(count, max_file_values) + 1);
    if (xml_)
        XmlReader(*this).read();
    else
        JsonReader(*this).read();
}

std::uint32_t Document::add(NodeKind kind, std::string_view key, std::string_view text, int line) {
    const auto keep = [this](std::string_view letters) {
        const Span span{static_cast<std::uint32_t>(strings_.size()), static_cast<std::uint32_t>(letters.size())};
        strings_ += letters;
        return span;
    };
    const auto index = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({.key = keep(key), .text = keep(text), .end = index + 1, .line = line, .kind = kind});
    return index;
}

void Document::close(std::uint32_t index) { entries_[index].end = static_cast<std::uint32_t>(entries_.size()); }

void Document::check_depth(std::size_t depth, int line) const {
    if (depth > max_depth) source_.fail(fmt::format("nested deeper than the limit of {} levels", max_depth), line);
}

} // namespace reprise::detail
