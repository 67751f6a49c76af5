#include "catalog/plural_rule.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"

namespace reprise::detail {
namespace {

constexpr int last_tried_count = 1000;

} // namespace

/// Reads the part of C's expressions that gettext allows, by precedence climbing.
class PluralRule::Parser {
public:
    explicit Parser(std::string_view text) : rest_(text) {}

    PluralRule read_header() {
        expect("nplurals");
        expect("=");
        const std::uint64_t forms = number();
        if (forms < 1 || forms > max_forms) fail("nplurals is {}; it must be from 1 to {}", forms, max_forms);
        rule_.forms_ = static_cast<std::size_t>(forms);
        expect(";");
        expect("plural");
        expect("=");
        choice(0);
        while (take(";")) {
        }
        if (!rest_.empty()) expected("an operator or the end");
        return std::move(rule_);
    }

private:
    struct Operator {
        std::string_view symbol;
        int precedence;
        Operation operation;
    };
    /// A symbol comes before any that it starts with.
    static constexpr Operator operators[] = {
        {"||", 1, Operation::either},    {"&&", 2, Operation::both},    {"==", 3, Operation::equal},
        {"!=", 3, Operation::unequal},   {"<=", 4, Operation::at_most}, {">=", 4, Operation::at_least},
        {"<", 4, Operation::less},       {">", 4, Operation::greater},  {"+", 5, Operation::sum},
        {"-", 5, Operation::difference}, {"*", 6, Operation::product},  {"/", 6, Operation::quotient},
        {"%", 6, Operation::remainder},
    };

    bool take(std::string_view word) {
        rest_ = trim_space(rest_);
        if (!equal_ignoring_case(rest_.substr(0, word.size()), word)) return false;
        rest_.remove_prefix(word.size());
        return true;
    }

    [[noreturn]] void expected(std::string_view what) const {
        if (rest_.empty()) fail("expected {}, but it ends", what);
        fail("expected {}, found \"{:.20}\"", what, rest_);
    }

    void expect(std::string_view word) {
        if (!take(word)) expected(fmt::format("\"{}\"", word));
    }

    std::uint64_t number() {
        rest_ = trim_space(rest_);
        const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
        const auto value = number_in<std::uint64_t>(digits);
        if (!value) expected("a number");
        rest_.remove_prefix(digits.size());
        return *value;
    }

    std::size_t add(const Term& term) {
        rule_.terms_.push_back(term);
        return rule_.terms_.size() - 1;
    }

    std::size_t choice(std::size_t depth) {
        const std::size_t condition = chain(1, depth);
        if (!take("?")) return condition;
        const std::size_t if_so = choice(depth + 1);
        expect(":");
        const std::size_t if_not = choice(depth + 1);
        return add({Operation::choice, condition, if_so, if_not});
    }

    const Operator* take_operator(int least_precedence) {
        for (const Operator& known : operators) {
            if (known.precedence >= least_precedence && take(known.symbol)) return &known;
        }
        return nullptr;
    }

    std::size_t chain(int least_precedence, std::size_t depth) {
        std::size_t left = operand(depth);
        while (const Operator* found = take_operator(least_precedence)) {
            const std::size_t right = chain(found->precedence + 1, depth);
            left = add({found->operation, left, right});
        }
        return left;
    }

    std::size_t operand(std::size_t depth) {
        if (depth > max_depth) fail("it nests deeper than {} levels", max_depth);
        if (take("!")) return add({Operation::negation, operand(depth + 1)});
        if (take("n")) return add({Operation::variable});
        if (!take("(")) return add({.number = number()});
        const std::size_t inner = choice(depth + 1);
        expect(")");
        return inner;
    }

    std::string_view rest_;
    PluralRule rule_;
};

PluralRule PluralRule::parse(std::string_view header) try {
    if (header.size() > max_length) fail("it has more than {} characters", max_length);
    PluralRule rule = Parser{header}.read_header();
    for (int count = 0; count <= last_tried_count; ++count) {
        const auto form = rule.evaluate(rule.terms_.size() - 1, count);
        if (!form) fail("it divides by zero for n = {}", count);
        if (*form >= rule.forms_)
            fail("it gives the form {} for n = {}, and nplurals is {}", *form, count, rule.forms_);
    }
    return rule;
} catch (const Error& error) {
    fail("Plural-Forms: {}", error.what());
}

std::optional<std::size_t> PluralRule::form_of(std::uint64_t count) const {
    if (terms_.empty()) return count == 1 ? 0 : 1;
    const auto form = evaluate(terms_.size() - 1, count);
    if (!form || *form >= forms_) return std::nullopt;
    return static_cast<std::size_t>(*form);
}

std::optional<int> PluralRule::example_of(std::size_t form) const {
    // Zero says least about a form, so it is tried last.
    for (int count = 1; count <= last_tried_count; ++count) {
        if (form_of(count) == form) return count;
    }
    return form_of(0) == form ? std::optional{0} : std::nullopt;
}

std::optional<std::uint64_t> PluralRule::evaluate(std::size_t index, std::uint64_t count) const {
    using enum Operation;
    const Term& term = terms_[index];
    if (term.operation == Operation::variable) return count;
    if (term.operation == number) return term.number;

    const auto left = evaluate(term.first, count);
    if (!left) return std::nullopt;
    const std::uint64_t a = *left;
    if (term.operation == negation) return a == 0;
    if (term.operation == choice) return evaluate(a != 0 ? term.second : term.third, count);
    if ((term.operation == either && a != 0) || (term.operation == both && a == 0)) return a != 0;

    const auto right = evaluate(term.second, count);
    if (!right) return std::nullopt;
    const std::uint64_t b = *right;
    switch (term.operation) {
    case equal: return a == b;
    case unequal: return a != b;
    case at_most: return a <= b;
    case at_least: return a >= b;
    case less: return a < b;
    case greater: return a > b;
    case sum: return a + b;
    case difference: return a - b;
    case product: return a * b;
    case quotient: return b == 0 ? std::nullopt : std::optional{a / b};
    case remainder: return b == 0 ? std::nullopt : std::optional{a % b};
    default: return b != 0;
    }
}

} // namespace reprise::detail
