#include "os/composed_name.hpp"

#include "core/internal.hpp"

namespace reprise {

std::string composed_name(std::string_view name) { return utf8::composed(name); }

} // namespace reprise
