#include <reprise/world/migrations.hpp>

#include "core/internal.hpp"

#include <algorithm>

namespace reprise {
namespace {

template <class Step>
void insert_by_version(std::vector<Step>& steps, Step step) {
    if (step.version < 1) fail("a migration has the version {}; they count from 1", step.version);
    const auto later = std::ranges::upper_bound(steps, step.version, {}, &Step::version);
    steps.insert(later, std::move(step));
}

} // namespace

Migrations& Migrations::renamed_rule(const std::string& old_name, const std::string& new_name) {
    return add(detail::Rename{.of = detail::Rename::Of::rule, .old_name = old_name, .new_name = new_name});
}

Migrations& Migrations::dropped(const std::string& old_name) {
    using enum detail::Rename::Of;
    for (const auto of : {type, asset, rule}) add(detail::Rename{of, old_name});
    return *this;
}

int Migrations::version() const {
    return std::max(list_.conversions.empty() ? 0 : list_.conversions.back().version,
                    list_.worlds.empty() ? 0 : list_.worlds.back().version);
}

Migrations& Migrations::add(detail::Rename rename) {
    if (rename.of == detail::Rename::Of::member && !rename.new_name.empty()) {
        std::vector<std::string> known;
        for (const detail::Field& field : rename.type->fields) known.emplace_back(field.name);
        for (const detail::Enumerator& one : rename.type->enumerators) known.emplace_back(one.name);
        if (std::ranges::count(known, rename.new_name) == 0) {
            fail(R"(cannot rename "{}": {} has nothing named "{}"{})", rename.old_name, rename.type->short_name,
                 rename.new_name, nearest_hint(rename.new_name, known));
        }
    }
    // Several files may each declare it.
    const bool is_known = std::ranges::any_of(list_.renames, [&](const detail::Rename& one) {
        return one.of == rename.of && one.old_name == rename.old_name && one.type == rename.type &&
               one.new_name == rename.new_name && one.asset == rename.asset;
    });
    if (!is_known) list_.renames.push_back(std::move(rename));
    return *this;
}

Migrations& Migrations::add(const detail::Conversion& conversion) {
    insert_by_version(list_.conversions, conversion);
    return *this;
}

Migrations& Migrations::add(detail::WorldMigration migration) {
    insert_by_version(list_.worlds, std::move(migration));
    return *this;
}

} // namespace reprise
