#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Reads names out of the signatures of `spell_type` and `spell_values`, as g++ and clang write them.
namespace reprise::detail {
namespace spelling_parts {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline bool in_identifier(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0;
}

inline std::string_view arguments_of(std::string_view signature) {
    constexpr std::string_view marker = "Spelled = ";
    signature.remove_prefix(signature.find(marker) + marker.size());
    signature.remove_suffix(1);
    return signature;
}

inline std::string_view last_identifier(std::string_view text) {
    std::size_t start = text.size();
    while (start > 0 && in_identifier(text[start - 1])) --start;
    return text.substr(start);
}

inline int nesting_change(char c) {
    if (c == '<' || c == '(' || c == '{') return 1;
    return c == '>' || c == ')' || c == '}' ? -1 : 0;
}

/// Where the qualified name that `text` ends with begins.
inline std::size_t start_of_last_name(std::string_view text) {
    std::size_t start = text.size();
    for (int depth = 0; start > 0; --start) {
        const char c = text[start - 1];
        depth -= nesting_change(c);
        if (depth < 0 || (depth == 0 && c == ',')) break;
    }
    return text.substr(start).starts_with(' ') ? start + 1 : start;
}

/// Puts clang's words for a template's arguments in the place of those of g++.
inline void respell_arguments(std::string& name) {
    constexpr std::pair<std::string_view, std::string_view> spellings[] = {
        {"long long unsigned int", "unsigned long long"},
        {"long unsigned int", "unsigned long"},
        {"short unsigned int", "unsigned short"},
        {"long int", "long"},
        {"short int", "short"},
        {"std::__cxx11::", "std::"},
        {" [", "["}};
    for (const auto& [theirs, ours] : spellings) {
        for (auto at = name.find(theirs); at != std::string::npos; at = name.find(theirs, at + ours.size())) {
            name.replace(at, theirs.size(), ours);
        }
    }
}

} // namespace spelling_parts

/// The type's name with its namespaces, less unnamed ones and enclosing functions.
inline std::string spelled_type(std::string_view signature) {
    using namespace spelling_parts;
    std::string name;
    for (const char c : arguments_of(signature)) {
        if (c == '>' && name.ends_with(' ')) name.pop_back();
        name += c;
        for (const std::string_view unnamed : {"{anonymous}::", "(anonymous namespace)::"}) {
            if (name.ends_with(unnamed)) name.resize(name.size() - unnamed.size());
        }
        // g++ names the function or lambda around a local type, and clang does not.
        if (name.ends_with(")::") || name.ends_with(") const::") || name.ends_with(")>::")) {
            name.resize(start_of_last_name(name));
        }
    }
    respell_arguments(name);
    return name;
}

/// The field that the one pointer points at; or of one value, its enumerator or its digits.
inline std::string_view spelled_field(std::string_view signature) {
    using namespace spelling_parts;
    while (!in_identifier(signature.back())) signature.remove_suffix(1);
    return last_identifier(signature);
}

/// For each value, the name of its enumerator, or nothing.
inline std::vector<std::string_view> spelled_enumerators(std::string_view signature) {
    using namespace spelling_parts;
    std::string_view values = arguments_of(signature).substr(1);
    std::vector<std::string_view> names;
    int depth = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        depth += nesting_change(values[i]);
        if (depth < 0 || (depth == 0 && values[i] == ',')) {
            const std::string_view name = last_identifier(values.substr(0, i));
            names.push_back(name.empty() || is_digit(name.front()) ? std::string_view{} : name);
        }
    }
    return names;
}

/// `name` with every `scope::` left out: "game::Got<game::Coin>" is "Got<Coin>".
/// It is built in `bare`, whose memory is used again.
inline const std::string& without_scopes(std::string_view name, std::string& bare) {
    using namespace spelling_parts;
    bare.clear();
    for (const char c : name) {
        bare += c;
        if (bare.ends_with("::")) bare.resize(start_of_last_name(bare));
    }
    return bare;
}

inline std::string without_scopes(std::string_view name) {
    std::string bare;
    return without_scopes(name, bare);
}

} // namespace reprise::detail
