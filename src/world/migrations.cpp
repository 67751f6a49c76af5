#include <reprise/world/migrations.hpp>

#include "core/fail.hpp"

#include <algorithm>

namespace reprise {

Migrations& Migrations::add(detail::Rename rename) {
    if (!rename.member.empty()) {
        std::vector<std::string> known;
        for (const detail::Field& field : rename.type->fields) known.emplace_back(field.name);
        for (const detail::Enumerator& one : rename.type->enumerators) known.emplace_back(one.name);
        if (std::ranges::count(known, rename.member) == 0) {
            fail(R"(cannot rename "{}": {} has nothing named "{}"{})", rename.old_name, rename.type->short_name,
                 rename.member, nearest_hint(rename.member, known));
        }
    }
    renames_.push_back(std::move(rename));
    return *this;
}

Migrations& Migrations::add(const detail::Conversion& conversion) {
    if (conversion.version < 1) {
        fail("the change of {} has the version {}; they count from 1", conversion.type->short_name, conversion.version);
    }
    conversions_.insert(std::ranges::upper_bound(conversions_, conversion.version, {}, &detail::Conversion::version),
                        conversion);
    return *this;
}

} // namespace reprise
