#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace reprise::detail {

/// One line of a script, read word by word. A fault throws an `Error` with the cause alone.
/// Each `what` names what is wanted, for the message if it is not there.
class ScriptWords {
public:
    /// Leaves out the line's comment.
    explicit ScriptWords(std::string_view line);

    bool done() const { return rest_.empty(); }
    /// The next word, as it is written; empty at the end.
    std::string_view peek() const;
    /// Takes the next word if it is `keyword`, in any letter case.
    bool take(std::string_view keyword);

    /// The next word, or text in quotes, which has JSON's escapes.
    std::string word(std::string_view what);
    std::uint64_t whole_number(std::string_view what, std::uint64_t most);
    float number(std::string_view what);
    /// All that is left: as it is written, or the text in it if it is in quotes.
    std::string rest();
    void expect_done() const;

private:
    std::string_view next(std::string_view what);

    std::string_view rest_;
};

} // namespace reprise::detail
