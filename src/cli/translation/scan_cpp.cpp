// Finds the calls of `tr`, and what else in C++ bears on translation. It knows the brackets, and no more of the
// grammar.
#include "assets/internal.hpp"
#include "catalog/internal.hpp"
#include "cli/translation/cpp_tokens.hpp"
#include "cli/translation/text_list.hpp"
#include "core/internal.hpp"

#include <algorithm>

namespace reprise::cli {
namespace {

struct CallArgument {
    std::string literal{};
    bool has_string = false, has_other = false;
    bool closes_angle = false; ///< so the comma before it may be a template's

    bool is_literal() const { return has_string && !has_other; }
};

/// What lies between an opening bracket and its closing one.
struct BracketScope {
    bool is_struct = false;
    bool declares_text = false; ///< whether the struct's current declaration has named `RichText`
    bool is_tr_call = false;
    int line = 0;
    std::string note{};
    std::vector<CallArgument> arguments{1};
};

class CppScanner {
public:
    CppScanner(const std::string& name, TextList& texts) : name_(name), texts_(texts) {}

    void scan(std::vector<CppToken> tokens) {
        for (CppToken& token : tokens) {
            if (token.kind == CppToken::Kind::comment) {
                read_comment(token);
            } else {
                code_.push_back(std::move(token));
                read_last_token();
            }
        }
    }

private:
    /// The token so many before the last.
    const CppToken& back(std::size_t steps) const {
        return steps < code_.size() ? code_[code_.size() - 1 - steps] : nothing_;
    }

    void read_comment(const CppToken& comment) {
        constexpr std::string_view note_mark = "translators:", keys_mark = "reprise extract:";
        const std::string lower = lower_case(comment.text);
        if (lower.starts_with(keys_mark)) {
            for (std::string_view keys = std::string_view{comment.text}.substr(keys_mark.size()); !keys.empty();) {
                const std::string_view key = keys.substr(0, keys.find(','));
                texts_.data_keys.emplace(detail::trim_space(key));
                keys.remove_prefix(std::min(key.size() + 1, keys.size()));
            }
        } else if (lower.starts_with(note_mark)) {
            note_ = detail::trim_space(std::string_view{comment.text}.substr(note_mark.size()));
            note_line_ = comment.last_line;
        } else if (!note_.empty() && comment.line == note_line_ + 1 && back(0).line <= note_line_) {
            note_.append(" ").append(comment.text);
            note_line_ = comment.last_line;
        }
    }

    void read_last_token() {
        const CppToken& token = back(0);
        note_declarations();
        if (token.is(";")) note_.clear();
        if (token.is(")") || token.is("}") || token.is("]")) return close_scope();
        if (scopes_.back().is_tr_call) add_to_call(scopes_.back(), token);
        if (token.is("struct") || token.is("class")) declares_struct_ = true;
        if (token.is("(") || token.is("{") || token.is("[")) open_scope();
        if (token.is(";") || token.is("(") || token.is("{")) declares_struct_ = false;
    }

    void note_declarations() {
        const CppToken& token = back(0);
        if (token.is("(") && back(1).is("languages")) texts_.lists_languages = true;
        const bool is_designated = back(3).is(".") && (back(4).is(",") || back(4).is("{"));
        if (token.kind == CppToken::Kind::string && back(1).is("=") && back(2).is("language") && is_designated &&
            in_game_) {
            if (const auto tag = detail::LanguageTag::parse(token.text)) texts_.source_language = tag->spelling();
        }
        in_game_ = token.is("Game") || token.is("GameOptions") || (in_game_ && !token.is(";"));

        // A field's name is the word before "{", "=", "[", "," or ";".
        if (!scopes_.back().is_struct) return;
        BracketScope& scope = scopes_.back();
        if (token.is("RichText")) scope.declares_text = true;
        const bool ends_name = token.is("{") || token.is("=") || token.is("[") || token.is(",") || token.is(";");
        const bool follows_name = back(1).kind == CppToken::Kind::word && !back(1).is("RichText");
        if (scope.declares_text && ends_name && follows_name) texts_.data_keys.insert(back(1).text);
        if (token.is(";") || token.is("(") || token.is("=")) scope.declares_text = false;
    }

    void open_scope() {
        const bool is_member = back(2).is(".") || (back(2).is(">") && back(3).is("-"));
        BracketScope scope{.is_struct = back(0).is("{") && declares_struct_};
        if (back(0).is("(") && back(1).is("tr") && !is_member) {
            scope.is_tr_call = true;
            scope.line = back(1).line;
            scope.note = std::exchange(note_, {});
        }
        scopes_.push_back(std::move(scope));
    }

    static void add_to_call(BracketScope& call, const CppToken& token) {
        CallArgument& argument = call.arguments.back();
        if (token.is(",")) {
            call.arguments.emplace_back();
        } else if (token.kind == CppToken::Kind::string) {
            argument.literal += token.text;
            argument.has_string = true;
        } else if (!argument.has_string || !(token.is("sv") || token.is("s"))) {
            argument.has_other = true;
            argument.closes_angle = argument.closes_angle || token.is(">");
        }
    }

    void close_scope() {
        if (scopes_.size() == 1) return;
        if (scopes_.back().is_tr_call) add_call(scopes_.back());
        scopes_.pop_back();
    }

    void add_call(const BracketScope& call) {
        std::vector<CallArgument> arguments = call.arguments;
        if (arguments.size() > 3 && arguments[3].closes_angle) arguments.erase(arguments.begin() + 3);
        // The text of such a call comes from elsewhere, such as a data file.
        if (!arguments.front().has_string) return;
        const bool is_plural = arguments.size() > 2, has_context = arguments.size() % 2 == 0;
        const std::string place = fmt::format("{}:{}", name_, call.line);
        const bool is_readable = arguments.size() <= 4 && arguments.front().is_literal() &&
                                 (!is_plural || (arguments[1].is_literal() && !arguments[2].has_string)) &&
                                 (!has_context || arguments.back().is_literal());
        if (!is_readable) {
            return texts_.warnings.push_back(fmt::format(
                "{}: this text is left out; give tr() plain literals, and call it in each branch of a condition",
                place));
        }
        SourceText text{has_context ? arguments.back().literal : "",
                        arguments.front().literal,
                        is_plural ? arguments[1].literal : "",
                        {},
                        {place}};
        if (!call.note.empty()) text.notes = {call.note};
        texts_.add(std::move(text));
    }

    const std::string& name_;
    TextList& texts_;
    const CppToken nothing_;
    std::vector<CppToken> code_;
    std::vector<BracketScope> scopes_{1};
    bool declares_struct_ = false;
    bool in_game_ = false; ///< whether this statement names `Game` or `GameOptions`
    std::string note_;
    int note_line_ = 0;
};

} // namespace

void scan_cpp(std::string_view code, const std::string& name, TextList& texts) {
    CppScanner{name, texts}.scan(tokens_of_cpp(code));
}

} // namespace reprise::cli
