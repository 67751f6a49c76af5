#include "inspector/edits.hpp"

#include "core/internal.hpp"

#include <fmt/core.h>

namespace reprise::inspector {
namespace {

using detail::Kind;
using detail::TypeInfo;
using Path = std::span<const std::size_t>;

detail::AnyValue copy_of(const TypeInfo& type, const void* value) {
    detail::Bytes bytes;
    detail::encode(type, value, 1, bytes);
    std::span<const std::uint8_t> unread = bytes;
    detail::AnyValue copy{type};
    detail::decode(type, copy.get(), 1, unread);
    return copy;
}

/// Fills a list or a map afresh, for its entries cannot be changed in place. `alter` gets the entry `index`, or, if it
/// is null, that entry is left out.
void refill(const TypeInfo& type, void* value, std::size_t index, const FunctionRef<void(void*)>* alter) {
    detail::Bytes bytes;
    std::size_t seen = 0, kept = 0;
    type.each(value, [&](const void* key, const void* entry) {
        if (seen++ == index && !alter) return;
        if (key) detail::encode(*type.key, key, 1, bytes);
        detail::encode(*type.element, entry, 1, bytes);
        ++kept;
    });
    type.clear(value);
    std::span<const std::uint8_t> unread = bytes;
    for (std::size_t i = 0; i < kept; ++i) {
        type.append(value, [&](void* key, void* entry) {
            if (key) detail::decode(*type.key, key, 1, unread);
            detail::decode(*type.element, entry, 1, unread);
            if (alter && i == index) (*alter)(entry);
        });
    }
}

/// Makes a `Change` to a value.
struct ChangeWriter {
    const Change& change;
    const detail::AssetNames& assets;
    std::string_view origin;

    void apply_here(const TypeInfo& type, void* value) const {
        switch (change.kind) {
        case Change::Kind::set: return detail::read_json(change.json, origin, type, value, &assets);
        case Change::Kind::choose: type.choose(value, change.index); return;
        case Change::Kind::append: return type.append(value, [](void*, void*) {});
        case Change::Kind::remove: return refill(type, value, change.index, nullptr);
        }
    }

    void apply(const TypeInfo& type, void* value, Path path) const {
        if (path.empty()) return apply_here(type, value);
        const std::size_t step = path.front();
        const auto apply_to_element = [&](void* element) { apply(*type.element, element, path.subspan(1)); };
        switch (type.kind) {
        case Kind::structure:
            return apply(*type.fields[step].type, detail::advanced(value, type.fields[step].offset), path.subspan(1));
        case Kind::array: return apply_to_element(detail::advanced(value, step * type.element->size));
        case Kind::optional: return apply_to_element(const_cast<void*>(type.chosen(value)));
        case Kind::variant:
            return apply(*type.fields[type.choice(value)].type, const_cast<void*>(type.chosen(value)), path.subspan(1));
        case Kind::proxy: return type.append(value, [&](void*, void* saved) { apply_to_element(saved); });
        default: {
            const FunctionRef<void(void*)> alter = apply_to_element;
            return refill(type, value, step, &alter);
        }
        }
    }
};

/// JSON that names as little of `value` as covers the part at `path`. Only structs can be set in part.
std::string patch_of(const TypeInfo& type, const void* value, Path path, const detail::AssetNames& assets) {
    if (type.kind == Kind::structure && !path.empty()) {
        const detail::Field& field = type.fields[path.front()];
        return fmt::format(R"({{"{}":{}}})", field.name,
                           patch_of(*field.type, detail::advanced(value, field.offset), path.subspan(1), assets));
    }
    std::string json;
    detail::write_json(type, value, json, &assets);
    return json;
}

bool sets(const Injection& injection, const EditTarget& target) {
    return injection.kind == Injection::Kind::state && injection.entity == target.entity &&
           injection.type == target.type.name;
}

} // namespace

void Edits::change(const EditTarget& target, const Change& change) {
    const TypeInfo& type = detail::type_named(target.type.name);
    detail::AnyValue changed = preview(target);
    if (!changed) changed = copy_of(type, target.value);
    ChangeWriter{change, assets_, type.short_name}.apply(type, changed.get(), change.path);
    std::string json = patch_of(type, changed.get(), change.path, assets_);
    detail::read_json(json, type.short_name, type, changed.get(), &assets_);

    // A drag changes one field on frame after frame.
    if (!waiting_.empty() && sets(waiting_.back(), target) && last_path_ == change.path) waiting_.pop_back();
    waiting_.push_back({Injection::Kind::state, std::string{type.name}, std::move(json), target.entity});
    last_path_ = change.path;
}

void Edits::send(const TypeInfo& type, const void* event, Entity to) {
    waiting_.push_back({Injection::Kind::event, std::string{detail::type_named(type.name).name},
                        patch_of(type, event, {}, assets_), to});
}

detail::AnyValue Edits::preview(const EditTarget& target) const {
    detail::AnyValue value;
    for (const Injection& injection : waiting_) {
        if (!sets(injection, target)) continue;
        if (!value) value = copy_of(target.type, target.value);
        detail::read_json(injection.json, target.type.short_name, target.type, value.get(), &assets_);
    }
    return value;
}

} // namespace reprise::inspector
