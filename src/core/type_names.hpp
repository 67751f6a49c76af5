#pragma once

#include <string>
#include <string_view>

namespace reprise::detail {

/// A type's name with its template arguments spelt as on every platform. `std::int64_t` is `long` on some and
/// `long long` on others, so both become `long`; and standard templates lose their default arguments.
std::string portable_name(std::string_view compilers);

} // namespace reprise::detail
