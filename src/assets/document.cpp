#include "assets/document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace reprise::detail {

std::string_view trim_space(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::optional<double> parse_number(std::string_view text) { return number_in<double>(trim_space(text)); }

std::optional<Color> parse_color(std::string_view text) {
    text = trim_space(text);
    if (text.starts_with('#')) text.remove_prefix(1);
    const auto hex = number_in<std::uint32_t>(text, 16);
    if (!hex || (text.size() != 6 && text.size() != 8)) return {};
    Color color = Color::rgb(*hex);
    if (text.size() == 8) color.a = static_cast<std::uint8_t>(*hex >> 24);
    return color;
}

NodeKind Node::kind() const {
    if (item_ != no_item) return NodeKind::integer;
    return missing_.empty() ? document_->entries_[index_].kind : NodeKind::absent;
}
std::string_view Node::key() const {
    if (item_ != no_item) return {};
    return missing_.empty() ? document_->view(document_->entries_[index_].key) : missing_;
}
int Node::line() const { return document_->entries_[index_].line; }

std::optional<std::string_view> Node::spelling() const {
    const std::string_view wanted = text();
    const std::string_view file = is_xml() ? source().bytes() : source().text();
    const std::string_view rest = file.substr(std::min<std::size_t>(document_->entries_[index_].offset, file.size()));
    const std::string_view spelt = trim_space(rest.substr(0, rest.find_first_of("<\"'")));
    const auto plain = [](std::string_view text) {
        std::string kept(text);
        std::erase_if(kept, [](char c) { return c == '\\' || trim_space({&c, 1}).empty(); });
        return kept;
    };
    if (spelt.empty() || plain(spelt) != plain(wanted)) return std::nullopt;
    return spelt;
}

bool Node::is_xml() const { return document_->xml_; }
const AssetSource& Node::source() const { return document_->source_; }

Node Node::operator[](std::string_view name) const {
    if (!missing_.empty()) return *this;
    if (*this && kind() != NodeKind::record) expected(is_xml() ? "an element" : "an object");
    const auto& entries = document_->entries_;
    for (std::uint32_t child = index_ + 1; child < entries[index_].end; child = entries[child].end)
        if (document_->view(entries[child].key) == name) return {*document_, child};
    Node absent = *this;
    absent.missing_ = name;
    return absent;
}

Node Node::required() const {
    if (!*this) fail("is missing");
    return *this;
}

std::vector<Node> Node::children(NodeKind container, std::string_view what) const {
    if (!*this) return {};
    if (kind() != container) expected(what);
    std::vector<Node> found;
    if (container == NodeKind::list)
        for (std::uint32_t item = 0; item < packed_items().size(); ++item) found.push_back({*document_, index_, item});
    const auto& entries = document_->entries_;
    for (std::uint32_t child = index_ + 1; child < entries[index_].end; child = entries[child].end)
        found.push_back({*document_, child});
    return found;
}

std::span<const std::uint32_t> Node::packed_items() const {
    const Document::Span part = document_->entries_[index_].text;
    return std::span(document_->packed_).subspan(part.begin, part.size);
}

std::vector<std::uint32_t> Node::wholes(std::uint32_t most) const {
    std::vector<std::uint32_t> found;
    if (kind() == NodeKind::list) found.assign(packed_items().begin(), packed_items().end());
    for (std::uint32_t item = 0; item < found.size(); ++item)
        if (found[item] > most) Node(*document_, index_, item).whole(0, most);
    if (found.empty())
        for (const Node item : items()) found.push_back(static_cast<std::uint32_t>(item.whole(0, most)));
    return found;
}

std::vector<Node> Node::members() const { return children(NodeKind::record, is_xml() ? "an element" : "an object"); }
std::vector<Node> Node::items() const { return children(NodeKind::list, "a list"); }

std::map<std::string_view, Node> Node::by_key() const {
    std::map<std::string_view, Node> found;
    for (const Node member : members()) found.emplace(member.key(), member);
    return found;
}

std::vector<Node> Node::all(std::string_view plural, std::string_view singular) const {
    if (!is_xml()) return (*this)[plural].items();
    std::vector<Node> found = members();
    std::erase_if(found,
                  [&](const Node& child) { return child.kind() != NodeKind::record || child.key() != singular; });
    return found;
}

std::size_t Document::count(std::string_view plural, std::string_view singular) const {
    const NodeKind kind = xml_ ? NodeKind::record : NodeKind::list;
    const std::string_view key = xml_ ? singular : plural;
    std::size_t found = 0;
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        const Entry& entry = entries_[index];
        if (entry.kind != kind || entry.key.size != key.size() || key.empty() || view(entry.key) != key) continue;
        if (xml_)
            ++found;
        else
            for (std::uint32_t item = index + 1; item < entry.end; item = entries_[item].end) ++found;
    }
    return found;
}

std::string_view Node::text() const {
    if (kind() != NodeKind::text && !(is_xml() && *this)) expected("text");
    return document_->view(document_->entries_[index_].text);
}

std::optional<double> Node::numeric() const {
    if (item_ != no_item) return packed_items()[item_];
    if (kind() == NodeKind::integer || kind() == NodeKind::real) return document_->entries_[index_].number;
    return kind() == NodeKind::text ? parse_number(text()) : std::nullopt;
}

double Node::real() const {
    const std::optional<double> value = numeric();
    if (!value) expected("a number");
    return *value;
}

float Node::number() const {
    const double value = real();
    if (std::abs(value) > max_magnitude) expected("a number within a billion of zero");
    return static_cast<float>(value);
}

std::int64_t Node::whole(std::int64_t least, std::int64_t most) const {
    const std::optional<double> value = numeric();
    if (!value || *value != std::floor(*value) || *value < static_cast<double>(least) ||
        *value > static_cast<double>(most))
        expected(fmt::format("a whole number from {} to {}", least, most));
    return static_cast<std::int64_t>(*value);
}

bool Node::flag(bool fallback) const {
    if (!*this) return fallback;
    if (kind() == NodeKind::boolean) return document_->entries_[index_].number != 0;
    if (const std::optional<double> value = numeric()) return *value != 0;
    if (kind() != NodeKind::text) expected("true or false");
    return choice<bool>({"false", "true"});
}

std::optional<Color> Node::color() const {
    if (text("").empty()) return {};
    const std::optional<Color> parsed = parse_color(text());
    if (!parsed) expected("a colour as #RRGGBB or #AARRGGBB");
    return parsed;
}

Vec2 Node::pair(std::string_view x, std::string_view y, float fallback) const {
    return {(*this)[x].number(fallback), (*this)[y].number(fallback)};
}

int Node::position_in(std::initializer_list<std::string_view> names) const {
    const std::string_view given = trim_space(text(""));
    if (given.empty()) return 0;
    for (const std::string_view& name : names)
        if (equal_ignoring_case(name, given)) return static_cast<int>(&name - names.begin());
    expected(fmt::format("one of {}", fmt::join(names.begin(), names.end(), ", ")));
}

std::string Node::placed(std::string_view message) const {
    const auto& entries = document_->entries_;
    std::string path;
    // In XML the line says enough, so only the innermost element is named.
    if (is_xml()) path = fmt::format("<{}>", document_->view(entries[0].key));
    const auto append = [&](std::string_view name) {
        if (!path.empty()) path += is_xml() ? ' ' : '.';
        path += name;
    };
    for (std::uint32_t parent = 0; parent != index_;) {
        std::uint32_t child = parent + 1;
        int position = 0;
        for (; entries[child].end <= index_; child = entries[child].end) ++position;
        const std::string_view name = document_->view(entries[child].key);
        if (entries[parent].kind == NodeKind::list)
            path += fmt::format("[{}]", position);
        else if (is_xml() && entries[child].kind == NodeKind::record)
            path = fmt::format("<{}>", name);
        else
            append(name);
        parent = child;
    }
    if (item_ != no_item) path += fmt::format("[{}]", item_);
    if (!missing_.empty()) append(missing_);
    return path.empty() ? std::string(message) : fmt::format("{}: {}", path, message);
}

void Node::fail(std::string_view message) const { source().fail(placed(message), line()); }

void Node::warn(std::string_view message) const {
    constexpr int most_warnings = 50;
    if (document_->warnings_ > most_warnings) return;
    if (document_->warnings_++ == most_warnings) return source().warn("further warnings are left out");
    source().warn(placed(message), line());
}

void Node::expected(std::string_view what) const {
    constexpr std::size_t most_shown = 60;
    const Document::Entry& entry = document_->entries_[index_];
    std::string found;
    switch (kind()) {
    case NodeKind::absent: fail(fmt::format("is missing; expected {}", what));
    case NodeKind::boolean: found = entry.number != 0 ? "true" : "false"; break;
    case NodeKind::integer:
    case NodeKind::real: found = fmt::format("{}", real()); break;
    case NodeKind::text: found = fmt::format("\"{}\"", text().substr(0, most_shown)); break;
    case NodeKind::list: found = "a list"; break;
    case NodeKind::record: found = is_xml() ? "an element" : "an object"; break;
    }
    fail(fmt::format("expected {}, found {}", what, found));
}

} // namespace reprise::detail
