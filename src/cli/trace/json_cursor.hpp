#pragma once

#include <reprise/core/function_ref.hpp>

#include <string>
#include <string_view>

namespace reprise::cli {

/// Checks JSON and cuts it into its parts without copying them, for a trace can hold gigabytes.
/// A fault throws an `Error` that names the column.
class JsonCursor {
public:
    /// Takes a member's name, with no quotes but with its escapes, and its whole value. An array's have no names.
    using Visitor = FunctionRef<void(std::string_view name, std::string_view value)>;

    explicit JsonCursor(std::string_view text) : text_(text) {}

    /// Reads the whole text as one object or array.
    void each_part(Visitor visit);

private:
    char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    bool take(char letter);
    void skip_blanks();
    [[noreturn]] void expected(std::string_view what) const;

    void read_parts(Visitor visit, int depth);
    std::string_view read_value(int depth);
    void read_text();
    void read_number();
    void read_digits();

    std::string_view text_;
    std::size_t at_ = 0;
};

/// Puts what a JSON string says into `text`.
void unquote(std::string_view json, std::string& text);

} // namespace reprise::cli
