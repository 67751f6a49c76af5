#include "cli/translation/cpp_tokens.hpp"

#include "assets/internal.hpp"
#include "catalog/internal.hpp"
#include "components/internal.hpp"
#include "core/internal.hpp"

#include <algorithm>

namespace reprise::cli {
namespace {

class CppTokenizer {
public:
    explicit CppTokenizer(std::string_view code) {
        // A compiler too reads every line end as LF, even in a raw string.
        while (!code.empty()) code_.append(detail::take_text_line(code)) += '\n';
        rest_ = code_;
    }

    std::vector<CppToken> read() {
        std::vector<CppToken> tokens;
        while (!rest_.empty()) {
            const std::string_view before = rest_;
            CppToken token = take_token();
            token.line = line_;
            line_ += static_cast<int>(std::ranges::count(before.substr(0, before.size() - rest_.size()), '\n'));
            token.last_line = line_;
            const bool is_space = token.kind == CppToken::Kind::symbol && (token.text <= " " || token.text == "\\");
            if (!is_space) tokens.push_back(std::move(token));
        }
        return tokens;
    }

private:
    std::string_view take(std::size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    CppToken take_token() {
        using enum CppToken::Kind;
        if (rest_.starts_with("//")) return {comment, words_of_comment(take(rest_.find('\n')))};
        if (rest_.starts_with("/*")) {
            take(2);
            const std::string_view inside = take(rest_.find("*/"));
            take(2);
            return {comment, words_of_comment(inside)};
        }
        if (rest_.starts_with('"')) return {string, take_quoted()};
        if (rest_.starts_with('\'')) return {word, "'" + take_quoted()};
        if (!detail::is_name_character(rest_.front())) return {symbol, std::string{take(1)}};

        const bool is_number = rest_.front() >= '0' && rest_.front() <= '9';
        std::size_t size = 1;
        while (size < rest_.size() && (detail::is_name_character(rest_[size]) || (is_number && rest_[size] == '\'')))
            ++size;
        const std::string_view name = take(size);
        if (rest_.starts_with('"') && detail::is_listed(name, "R u8R uR LR")) return {string, take_raw()};
        if (rest_.starts_with('"') && name == "u8") return {string, take_quoted()};
        return {word, std::string{name}};
    }

    static std::string words_of_comment(std::string_view comment) {
        std::string words;
        while (!comment.empty()) {
            std::string_view line = detail::take_text_line(comment);
            line = detail::trim_space(line.substr(std::min(line.find_first_not_of(" \t/*"), line.size())));
            if (!line.empty()) words.append(words.empty() ? "" : " ").append(line);
        }
        return words;
    }

    /// One with no closing quote, as in a disabled block's prose, ends with its line.
    std::string take_quoted() {
        const char quote = take(1).front();
        std::string text;
        while (!rest_.empty() && !rest_.starts_with('\n')) {
            const char character = take(1).front();
            if (character == quote) break;
            character == '\\' ? take_escape(text) : text.push_back(character);
        }
        return text;
    }

    void take_escape(std::string& text) {
        if (detail::take_c_escape(rest_, text)) return;
        const std::string_view letter = take(1);
        if (letter == "u" || letter == "U") {
            const auto code = detail::number_in<std::uint32_t>(take(letter == "u" ? 4 : 8), 16);
            text += utf8::encoded(code.value_or(utf8::replacement_character));
        } else if (letter != "\n") {
            text += letter;
        }
    }

    std::string take_raw() {
        constexpr std::size_t longest_delimiter = 16;
        const std::size_t open = rest_.substr(0, longest_delimiter + 2).find('(');
        if (open == std::string_view::npos) return take_quoted();
        const std::string closer = fmt::format("){}\"", take(open + 1).substr(1, open - 1));
        std::string text{take(rest_.find(closer))};
        take(closer.size());
        return text;
    }

    std::string code_;
    std::string_view rest_;
    int line_ = 1;
};

} // namespace

std::vector<CppToken> tokens_of_cpp(std::string_view code) { return CppTokenizer{code}.read(); }

} // namespace reprise::cli
