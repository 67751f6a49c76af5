#include "core/type_registry.hpp"

#include "core/fail.hpp"
#include "core/type_names.hpp"
#include <reprise/events/detail/spelling.hpp>

#include <reprise/core/name.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace reprise::detail {
namespace {

/// What a `TypeInfo` points into.
struct TypeStorage {
    std::vector<Field> fields;
    std::vector<Enumerator> enumerators;
    std::vector<ByteRun> runs;
    std::vector<Segment> segments;
    std::vector<std::int32_t> real_words;
};

/// The name of a type that the user did not name, by its shape: `list<int32>`.
std::string shape_name(const TypeInfo& type) {
    if (!type.name.empty()) return std::string{type.name};
    std::string parts;
    for (const Field& field : type.fields) parts += (parts.empty() ? "" : ", ") + shape_name(*field.type);
    switch (type.kind) {
    case Kind::boolean: return "bool";
    case Kind::signed_integer: return fmt::format("int{}", type.width * 8);
    case Kind::unsigned_integer: return fmt::format("uint{}", type.width * 8);
    case Kind::real: return fmt::format("float{}", type.size * 8);
    case Kind::asset: return fmt::format("asset<{}>", type.content);
    case Kind::text: return "text";
    case Kind::array: return fmt::format("array<{}, {}>", shape_name(*type.element), type.length);
    case Kind::list: return fmt::format("list<{}>", shape_name(*type.element));
    case Kind::map: return fmt::format("map<{}, {}>", shape_name(*type.key), shape_name(*type.element));
    case Kind::optional: return fmt::format("optional<{}>", shape_name(*type.element));
    case Kind::variant: return fmt::format("variant<{}>", parts);
    case Kind::structure: return fmt::format("tuple<{}>", parts);
    case Kind::cache: return "cache";
    case Kind::proxy:
        if (type.default_node) return fmt::format("shared<{}>", shape_name(*type.element));
        break;
    case Kind::enumeration: break;
    }
    return shape_name(*type.element);
}

/// Adds the bytes of a `type` at `offset` to `runs`; false if it has state elsewhere.
bool add_runs(const TypeInfo& type, std::size_t offset, std::vector<ByteRun>& runs) {
    switch (type.kind) {
    case Kind::boolean:
    case Kind::signed_integer:
    case Kind::unsigned_integer:
    case Kind::real:
    case Kind::enumeration:
    case Kind::asset:
        if (type.width != type.size) return false;
        if (runs.empty() || runs.back().offset + runs.back().size != offset) runs.push_back({offset, 0});
        runs.back().size += type.size;
        return true;
    case Kind::structure:
        for (const Field& field : type.fields) {
            if (!add_runs(*field.type, offset + field.offset, runs)) return false;
        }
        return true;
    case Kind::array:
        for (std::size_t i = 0; i < type.length; ++i) {
            if (!add_runs(*type.element, offset + i * type.element->size, runs)) return false;
        }
        return true;
    default: return false;
    }
}

void add_segments(const TypeInfo& type, std::size_t offset, std::vector<Segment>& segments) {
    if (std::vector<ByteRun> runs; add_runs(type, offset, runs)) {
        for (const ByteRun& run : runs) {
            const bool joins = !segments.empty() && !segments.back().type &&
                               segments.back().offset + segments.back().size == run.offset;
            if (!joins) segments.push_back({run.offset});
            segments.back().size += run.size;
        }
    } else if (type.kind == Kind::structure) {
        for (const Field& field : type.fields) add_segments(*field.type, offset + field.offset, segments);
    } else if (type.kind != Kind::cache) {
        segments.push_back({offset, 0, &type});
    }
}

/// Marks the last word of each real that lies in place in a `type` at `offset`. If a packed struct puts one where that
/// is not one of `words`, it makes `aligned` false.
void mark_reals(const TypeInfo& type, std::size_t offset, std::vector<std::int32_t>& words, bool& aligned) {
    if (type.kind == Kind::real) {
        words[(offset + type.size - 1) / 4] = -1;
        aligned = aligned && offset % 4 == 0;
    } else if (type.kind == Kind::structure) {
        for (const Field& field : type.fields) mark_reals(*field.type, offset + field.offset, words, aligned);
    } else if (type.kind == Kind::array) {
        for (std::size_t i = 0; i < type.length; ++i) {
            mark_reals(*type.element, offset + i * type.element->size, words, aligned);
        }
    }
}

std::vector<std::int32_t> real_words_of(const TypeInfo& type) {
    std::vector<std::int32_t> one((type.size + 3) / 4), words;
    bool aligned = type.size % 4 == 0;
    mark_reals(type, 0, one, aligned);
    if (std::ranges::count(one, -1) == 0) return {};
    if (!aligned) return {-1};
    // Whole rounds of the scan, and whole values. A large value is scanned alone.
    const std::size_t length = one.size() > 64 ? one.size() : std::lcm(one.size(), real_scan_words);
    while (words.size() < std::max(length, real_scan_words)) words.insert(words.end(), one.begin(), one.end());
    return words;
}

/// Gives a type the traits of its parts, and returns whether that changed it.
bool inherit_traits(TypeInfo& type) {
    // A `Shared` cannot be written to in place, and a proxy that restores itself sees to what it holds.
    if (type.default_node || type.restore) return false;
    const std::pair before{type.has_cache, type.untracked};
    const auto inherit = [&](const TypeInfo* part) {
        type.has_cache = type.has_cache || (part && part->has_cache);
        type.untracked = type.untracked || (part && part->untracked);
    };
    inherit(type.key);
    inherit(type.element);
    for (const Field& field : type.fields) inherit(field.type);
    return before != std::pair{type.has_cache, type.untracked};
}

/// Clears `recursive` once no part has it, and returns whether it did. What keeps it in the end leads to a cycle.
bool find_bounded(TypeInfo& type) {
    const auto is_recursive = [](const TypeInfo* part) { return part && part->recursive; };
    const bool has_such_part = is_recursive(type.key) || is_recursive(type.element) ||
                               std::ranges::any_of(type.fields, is_recursive, &Field::type);
    return (type.kind == Kind::proxy || !has_such_part) && std::exchange(type.recursive, false);
}

class TypeRegistry final : public TypeBuilder {
public:
    std::span<const TypeInfo* const> types() const { return {types_.data(), types_.size()}; }
    std::span<const Segment> segments_of(const TypeInfo& type) const { return storage_[type.index - 1].segments; }

    void add(TypeInfo& root) {
        const std::size_t first_new = types_.size();
        use(root);
        // Types can hold each other, so all are described before any is finished.
        for (current_ = first_new; current_ < types_.size(); ++current_) describe_current();
        for (std::size_t i = first_new; i < types_.size(); ++i) {
            if (types_[i]->kind == Kind::enumeration) types_[i]->width = types_[i]->element->width;
        }
        for (current_ = first_new; current_ < types_.size(); ++current_) finish_current();
        for (bool changed = true; changed;) {
            changed = false;
            for (std::size_t i = types_.size(); i-- > first_new;) {
                changed = inherit_traits(*types_[i]) || changed;
                changed = find_bounded(*types_[i]) || changed;
            }
        }
    }

    const TypeInfo* use(TypeInfo& type) override {
        if (type.index == 0) {
            types_.push_back(&type);
            storage_.emplace_back();
            type.index = static_cast<std::uint32_t>(types_.size());
        }
        return &type;
    }

    std::string_view type_name(const char* spelling) override {
        const std::string spelled = spelled_type(spelling);
        const std::string_view name = keep(portable_name(spelled));
        if (name != spelled) compilers_names_.emplace(name, keep(spelled));
        return name;
    }

    std::string_view compilers_name(std::string_view name) const {
        const auto found = compilers_names_.find(name);
        return found != compilers_names_.end() ? found->second : name;
    }

    void add_field(const char* spelling, TypeInfo& type, std::size_t offset) override {
        std::vector<Field>& fields = storage_[current_].fields;
        const std::string_view name = spelling ? spelled_field(spelling) : keep(std::to_string(fields.size()));
        fields.push_back({name, use(type), offset});
    }

    void add_enumerators(const char* spelling, std::int64_t first) override {
        std::vector<Enumerator>& known = storage_[current_].enumerators;
        for (auto bits = static_cast<std::uint64_t>(first);
             const std::string_view name : spelled_enumerators(spelling)) {
            const auto value = static_cast<std::int64_t>(bits++);
            if (!name.empty() && std::ranges::count(known, value, &Enumerator::value) == 0)
                known.push_back({name, value});
        }
    }

private:
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

    void describe_current() {
        TypeInfo& type = *types_[current_];
        type.width = type.size;
        type.describe(type, *this);
        type.fields = storage_[current_].fields;
        type.enumerators = storage_[current_].enumerators;
    }

    void finish_current() {
        TypeInfo& type = *types_[current_];
        TypeStorage& storage = storage_[current_];
        type.name = keep(shape_name(type));
        type.short_name = keep(without_scopes(type.name));
        if (type.kind == Kind::variant) name_choices(storage.fields);
        type.recursive = true;
        type.flat = add_runs(type, 0, storage.runs);
        if (type.flat) type.runs = storage.runs;
        if (type.kind == Kind::structure) add_segments(type, 0, storage.segments);
        if (type.flat || type.kind == Kind::structure) storage.real_words = real_words_of(type);
        type.real_words = storage.real_words;
    }

    /// A choice goes by its type's name, so that choices can be reordered. That has namespaces only if another choice
    /// has the same short name, and a repeated type gets its place added.
    void name_choices(std::vector<Field>& choices) {
        for (std::size_t i = 0; i < choices.size(); ++i) {
            const std::string full = shape_name(*choices[i].type), brief = without_scopes(full);
            const bool clashes = std::ranges::any_of(choices, [&](const Field& other) {
                const std::string others = shape_name(*other.type);
                return others != full && without_scopes(others) == brief;
            });
            std::string name = clashes ? full : brief;
            for (std::size_t earlier = 0; earlier < i; ++earlier) {
                if (choices[earlier].name == name) name += fmt::format("#{}", i);
            }
            choices[i].name = keep(name);
        }
    }

    std::vector<TypeInfo*> types_;
    std::deque<TypeStorage> storage_;
    std::deque<std::string> texts_;
    std::map<std::string_view, std::string_view> compilers_names_;
    std::size_t current_ = 0;
};

TypeRegistry& registry() {
    // Never destroyed, so that a static world can still use its types while the program exits.
    static TypeRegistry& instance = *new TypeRegistry;
    return instance;
}

const TypeInfo* find_by(std::string_view TypeInfo::* member, std::string_view name) {
    const TypeInfo* found = nullptr;
    for (const TypeInfo* type : all_types()) {
        if (type->*member != name) continue;
        if (found) {
            fail(R"(the types "{}" and "{}" both answer to "{}"; rename one, or pin its name with reprise::Describe)",
                 found->name, type->name, name);
        }
        found = type;
    }
    return found;
}

} // namespace

bool register_type(TypeInfo& type) noexcept {
    registry().add(type);
    return true;
}

std::span<const TypeInfo* const> all_types() { return registry().types(); }

std::span<const Segment> segments_of(const TypeInfo& type) { return registry().segments_of(type); }

std::string_view compilers_name(const TypeInfo& type) { return registry().compilers_name(type.name); }

const TypeInfo* find_type(std::string_view name) {
    const TypeInfo* exact = find_by(&TypeInfo::name, name);
    return exact ? exact : find_by(&TypeInfo::short_name, name);
}

const TypeInfo& type_named(std::string_view name) {
    if (const TypeInfo* type = find_type(name)) return *type;
    fail("no type named \"{}\"{}", name, nearest_hint(name, all_types(), &TypeInfo::short_name));
}

void fail_bad_name(std::string_view text) {
    fail("the name \"{}\" has {} bytes; the most is {}", text, text.size(), Name::max_size);
}

} // namespace reprise::detail
