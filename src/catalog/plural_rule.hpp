#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace reprise::detail {

/// Which form of a plural a count takes. By default it is English's rule.
class PluralRule {
public:
    static constexpr std::size_t max_forms = 16, max_length = 1000, max_depth = 32;

    /// Compiles "nplurals=2; plural=n != 1;". It tries the counts up to 1000, and throws an `Error` if one divides by
    /// zero or gives a form that is not there.
    static PluralRule parse(std::string_view header);

    std::size_t forms() const { return forms_; }
    /// Nothing if the rule fails for this count.
    std::optional<std::size_t> form_of(std::uint64_t count) const;
    /// The smallest count that takes a form, to show a translator what it is for.
    std::optional<int> example_of(std::size_t form) const;

private:
    class Parser;

    enum class Operation : std::uint8_t {
        variable,
        number,
        negation,
        choice,
        either,
        both,
        equal,
        unequal,
        at_most,
        at_least,
        less,
        greater,
        sum,
        difference,
        product,
        quotient,
        remainder,
    };
    struct Term {
        Operation operation = Operation::number;
        std::size_t first = 0, second = 0, third = 0; ///< its operands, as indices of terms
        std::uint64_t number = 0;
    };

    std::optional<std::uint64_t> evaluate(std::size_t index, std::uint64_t count) const;

    std::vector<Term> terms_; ///< the whole expression is the last
    std::size_t forms_ = 2;
};

} // namespace reprise::detail
