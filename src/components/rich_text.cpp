#include <reprise/components/rich_text.hpp>
#include <reprise/core/error.hpp>

#include "components/rich_text_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace reprise {

using PartKind = detail::RichTextPart::Kind;

namespace {

/// Formats numbers without allocating.
class Digits {
public:
    template <class... Args>
    explicit Digits(fmt::format_string<Args...> format, Args... args)
        : size_(std::min(fmt::format_to_n(digits_, sizeof digits_, format, std::move(args)...).size, sizeof digits_)) {}

    std::string_view view() const { return {digits_, size_}; }

private:
    char digits_[320]; // the largest double, with nine decimals
    std::size_t size_;
};

std::string_view checked_name(std::string_view name) {
    if (name.empty() || !std::ranges::all_of(name, detail::is_name_character)) {
        throw Error{fmt::format(
            R"(RichText::with: "{}" is not a name; use letters, digits and underscores, with no braces)", name)};
    }
    return name;
}

} // namespace

detail::RichTextParts::RichTextParts(std::string_view encoded)
    : pattern_(encoded.substr(0, encoded.find(rich_text_separator))), rest_(encoded.substr(pattern_.size())) {}

std::optional<detail::RichTextPart> detail::RichTextParts::next() {
    if (rest_.size() < 2 || rest_[0] != rich_text_separator) return std::nullopt;
    const std::size_t equals = rest_.find('=', 2);
    if (equals == std::string_view::npos) return std::nullopt;
    std::size_t at = equals + 1;
    std::uint64_t size = 0;
    for (; at < rest_.size() && rest_[at] >= '0' && rest_[at] <= '9' && size < rest_.size(); ++at) {
        size = size * 10 + static_cast<unsigned>(rest_[at] - '0');
    }
    if (at == rest_.size() || rest_[at] != ':' || size > rest_.size() - at - 1) return std::nullopt;
    const RichTextPart part{static_cast<PartKind>(rest_[1]), rest_.substr(2, equals - 2),
                            rest_.substr(at + 1, static_cast<std::size_t>(size))};
    rest_.remove_prefix(at + 1 + part.payload.size());
    return part;
}

std::string_view RichText::pattern() const { return detail::RichTextParts{encoded()}.pattern(); }

void RichText::append(std::string_view bytes) {
    if (bytes.empty()) return;
    if (long_.empty() && short_size_ + bytes.size() <= inline_size) {
        std::memmove(short_ + short_size_, bytes.data(), bytes.size());
        short_size_ = static_cast<std::uint8_t>(short_size_ + bytes.size());
        return;
    }
    if (long_.empty()) {
        long_.reserve(short_size_ + bytes.size() + inline_size);
        long_.assign(short_, short_size_);
        short_size_ = 0;
    }
    long_ += bytes;
}

void RichText::assign(std::string_view bytes) {
    long_.clear();
    short_size_ = 0;
    append(bytes);
}

RichText& RichText::put(char kind, std::string_view name, std::string_view payload) {
    // It is built anew, since `name` and `payload` may be views of this very text.
    detail::RichTextParts parts{encoded()};
    RichText result;
    result.append(parts.pattern());
    const bool is_value = detail::RichTextPart{static_cast<PartKind>(kind)}.is_value();
    for (std::string_view from = parts.rest(); const auto part = parts.next(); from = parts.rest()) {
        const bool replaced = is_value && part->is_value() && part->name == name;
        if (!replaced) result.append(from.substr(0, from.size() - parts.rest().size()));
    }
    const char head[] = {detail::rich_text_separator, kind};
    result.append({head, sizeof head});
    result.append(name);
    result.append(Digits{"={}:", payload.size()}.view());
    result.append(payload);
    return *this = std::move(result);
}

RichText& RichText::with(std::string_view name, std::string_view text) {
    return put(static_cast<char>(PartKind::text), checked_name(name), text);
}

RichText& RichText::with(std::string_view name, const RichText& text) {
    return put(static_cast<char>(PartKind::nested), checked_name(name), text.encoded());
}

RichText& RichText::with(std::string_view name, Image image) {
    const Digits id{"{:016x}", static_cast<std::uint64_t>(image.id)};
    return put(static_cast<char>(PartKind::image), checked_name(name), id.view());
}

RichText& RichText::with(std::string_view name, double number, int decimals) {
    return with_fraction(name, number, std::clamp(decimals, 0, 9));
}

RichText& RichText::with_whole(std::string_view name, long long number) {
    return put(static_cast<char>(PartKind::whole), checked_name(name), Digits{"{}", number}.view());
}

RichText& RichText::with_whole(std::string_view name, unsigned long long number) {
    return put(static_cast<char>(PartKind::whole), checked_name(name), Digits{"{}", number}.view());
}

RichText& RichText::with_fraction(std::string_view name, double number, int decimals) {
    const Digits digits{"{:.{}f}", number, decimals < 0 ? 2 : decimals};
    std::string_view text = digits.view();
    if (decimals < 0 && text.find('.') != std::string_view::npos) {
        text = text.substr(0, text.find_last_not_of('0') + 1);
        if (text.ends_with('.')) text.remove_suffix(1);
    }
    // Neither zero nor NaN shows a sign; that of NaN differs between processors.
    if (text.starts_with('-') && text.find_first_of("123456789i") == std::string_view::npos) text.remove_prefix(1);
    return put(static_cast<char>(PartKind::fraction), checked_name(name), text);
}

RichText tr(std::string_view pattern, std::string_view context) {
    RichText text;
    for (std::size_t at = 0; (at = pattern.find(detail::rich_text_separator)) != std::string_view::npos;) {
        text.append(pattern.substr(0, at));
        pattern.remove_prefix(at + 1);
    }
    text.append(pattern);
    if (!context.empty()) text.put(static_cast<char>(PartKind::context), {}, context);
    return text;
}

RichText tr(std::string_view one, std::string_view many, long long count, std::string_view context) {
    RichText text = tr(one, context);
    text.put(static_cast<char>(PartKind::plural), Digits{"{}", count}.view(), many);
    text.with("n", count);
    return text;
}

RichText rich(std::string_view pattern) {
    RichText text = tr(pattern);
    if (!text.empty()) text.put(static_cast<char>(PartKind::untranslated), {}, {});
    return text;
}

} // namespace reprise
