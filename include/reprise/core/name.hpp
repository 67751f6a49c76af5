#pragma once

#include <cstddef>
#include <string_view>

namespace reprise {

namespace detail {
[[noreturn]] void fail_bad_name(std::string_view text);
} // namespace detail

/// A short fixed-capacity string that never allocates: the name of an action, a random stream or a rule.
class Name {
public:
    /// In bytes.
    static constexpr std::size_t max_size = 31;

    constexpr Name() = default;
    /// Converts from a string literal.
    constexpr Name(const char* text) : Name(std::string_view{text}) {}
    /// Throws an `Error` if `text` is longer than `max_size` bytes.
    constexpr explicit Name(std::string_view text) : size_(static_cast<unsigned char>(text.size())) {
        if (text.size() > max_size) detail::fail_bad_name(text);
        for (std::size_t i = 0; i < text.size(); ++i) characters_[i] = text[i];
    }

    /// Valid for as long as this name is.
    constexpr std::string_view view() const { return {characters_, size_}; }
    /// Whether it has no characters.
    constexpr bool empty() const { return size_ == 0; }
    friend constexpr bool operator==(const Name& a, const Name& b) { return a.view() == b.view(); }
    friend constexpr bool operator<(const Name& a, const Name& b) { return a.view() < b.view(); }

private:
    char characters_[max_size]{};
    unsigned char size_ = 0;
};

} // namespace reprise
