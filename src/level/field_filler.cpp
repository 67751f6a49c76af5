#include "level/field_filler.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/level/objects.hpp>

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "level/property_values.hpp"
#include "level/summary.hpp"

#include <cfloat>
#include <cmath>

namespace reprise::detail {
namespace {

template <class Named>
const Named* find_named(std::span<const Named> all, std::string_view name) {
    for (const Named& one : all)
        if (same_name(one.name, name)) return &one;
    return nullptr;
}

template <class Named>
const Named& require_named(std::span<const Named> all, std::string_view name, const TypeInfo& type,
                           std::string_view what) {
    if (const Named* found = find_named(all, name)) return *found;
    fail("{} has no {} \"{}\"{}", type.short_name, what, name, nearest_hint(name, all, &Named::name));
}

/// One property on its way into one value.
class PropertyConverter {
public:
    PropertyConverter(const FieldFiller& filler, const Property& property, const TypeInfo& type, void* value)
        : filler_(filler), property_(property), type_(type), value_(value) {}

    void run() const {
        switch (type_.kind) {
        case Kind::boolean: return set(need(truth_of(property_), "true or false"));
        case Kind::signed_integer:
        case Kind::unsigned_integer: return fill_integer();
        case Kind::real: return fill_real();
        case Kind::enumeration: return fill_enum();
        case Kind::asset: return fill_asset();
        case Kind::text: return type_.set_text(value_, text("text"));
        case Kind::structure: return fill_structure();
        case Kind::array: return fill_array();
        case Kind::list: return fill_list();
        case Kind::map: return fill_map();
        case Kind::optional: return filler_.fill(property_, *type_.element, type_.choose(value_, 1));
        case Kind::variant: return fill_variant();
        case Kind::proxy:
            return type_.append(value_, [&](void*, void* saved) { filler_.fill(property_, *type_.element, saved); });
        case Kind::cache: fail("the field is a cache, and cannot be set");
        }
    }

private:
    [[noreturn]] void mismatch(std::string_view wanted) const {
        fail("expected {}, found {}", wanted, describe_value(property_));
    }
    template <class T>
    T need(std::optional<T> value, std::string_view wanted) const {
        if (!value) mismatch(wanted);
        return *value;
    }
    const std::vector<Property>& items(PropertyKind kind, std::string_view wanted) const {
        if (property_.kind != kind) mismatch(wanted);
        return property_.items;
    }
    std::string_view text(std::string_view wanted) const { return need(text_of(property_), wanted); }
    template <class T>
    bool is() const {
        return type_.name == type_of<T>().name;
    }
    template <class T>
    void set(T value) const {
        *static_cast<T*>(value_) = std::move(value);
    }

    void fill_integer() const {
        const bool is_signed = type_.kind == Kind::signed_integer;
        const double limit = std::ldexp(1, std::min<int>(type_.size * 8 - is_signed, DBL_MANT_DIG));
        const double number = need(number_of(property_), "a whole number"), least = is_signed ? -limit : 0;
        if (number != std::floor(number)) mismatch("a whole number");
        if (number < least || number >= limit) mismatch(fmt::format("a number from {} to {}", least, limit - 1));
        set_integer(type_, value_, static_cast<std::int64_t>(number));
    }

    void fill_real() const {
        const double number = need(number_of(property_), "a number");
        if (type_.size == sizeof(double)) return set(number);
        if (std::abs(number) > FLT_MAX) mismatch("a number that a float can hold");
        set(static_cast<float>(number));
    }

    void fill_enum() const {
        if (number_of(property_)) return filler_.fill(property_, *type_.element, value_);
        // Tiled writes an enum that allows several values as their names between commas.
        std::int64_t bits = 0;
        for (std::string_view rest = text(fmt::format("a value of {}", type_.short_name)); !rest.empty();) {
            const std::string_view name = rest.substr(0, rest.find(','));
            bits |= require_named(type_.enumerators, name, type_, "value").value;
            rest.remove_prefix(std::min(name.size() + 1, rest.size()));
        }
        set_integer(type_, value_, bits);
    }

    void fill_asset() const {
        // Without its project, Tiled's JSON does not tell a file in a class from text, so its path counts from the map.
        std::string_view path = text("a file");
        while (property_.kind == PropertyKind::text && path.starts_with("../")) path.remove_prefix(3);
        set(detail::internals(filler_.world.assets()).names().id_of(path, type_.content));
    }

    /// Nothing if the reference is empty.
    std::optional<SpawnedObject> referred() const {
        // Without its project, Tiled's JSON does not tell a reference in a class from a number.
        const bool numbered = property_.kind == PropertyKind::integer;
        if (!numbered && property_.kind != PropertyKind::object) mismatch("a reference to an object");
        const std::string id = numbered ? fmt::format("{}", property_.number) : property_.text;
        if (const auto found = filler_.objects.find(id); found != filler_.objects.end()) return found->second;
        if (id == "0") return {};

        // Only LDtk's ids are unique across levels.
        const Level* level = filler_.project.editor == LevelEditor::ldtk ? filler_.project.level_with(id) : nullptr;
        if (!level) fail("it refers to object {}, which does not exist", id);
        SpawnedObject target{level->find_object(id), level};
        filler_.world.each([&](Entity entity, const MapObject& object) {
            if (object.id == id) target.entity = entity;
        });
        return target;
    }

    /// From the pixels of the target's level to the scene's, with the levels laid out as in the editor.
    Vec2 shift_of(const SpawnedObject& target) const {
        return filler_.shift + (target.level->position - filler_.level.position);
    }

    void fill_entity() const {
        const std::optional<SpawnedObject> target = referred();
        if (target && !target->entity && target->level == &filler_.level)
            fail("it refers to object {}, whose class \"{}\" has no prefab", target->object->id, target->object->type);
        set(target ? target->entity : Entity{});
    }

    void fill_reference() const {
        const std::optional<SpawnedObject> target = referred();
        if (!target) return set(MapReference{});
        set(MapReference{full_name_of(*target->level), target->object->id, target->object->center});
    }

    void fill_structure() const {
        if (is<Entity>()) return fill_entity();
        if (is<MapReference>()) return fill_reference();
        if (property_.kind == PropertyKind::group) {
            for (const Property& member : property_.items) {
                const Field& field = require_named(type_.fields, member.name, type_, "field");
                inside(member.name, member, *field.type, advanced(value_, field.offset));
            }
        } else if (is<Color>()) {
            set(need(color_of(property_), "a colour"));
        } else if (is<Vec2i>() && property_.kind == PropertyKind::point) {
            set(property_.cell);
        } else if (is<Vec2>() && property_.kind == PropertyKind::point) {
            set(property_.point + filler_.shift);
        } else if (is<Vec2>() && property_.kind == PropertyKind::object) {
            if (const auto target = referred()) set(target->object->center + shift_of(*target));
        } else {
            mismatch(fmt::format("a class with the members of {}", type_.short_name));
        }
    }

    void fill_array() const {
        const std::string wanted = fmt::format("a list of {}", type_.length);
        if (items(PropertyKind::list, wanted).size() != type_.length) mismatch(wanted);
        for (std::size_t index = 0; index < type_.length; ++index)
            fill_item(index, advanced(value_, index * type_.element->size));
    }

    void fill_list() const {
        type_.clear(value_);
        if (property_.kind == PropertyKind::object && type_.element == &type_of<Vec2>()) {
            if (const auto path = referred())
                for (const Vec2 point : path->object->outline)
                    type_.append(value_,
                                 [&](void*, void* item) { *static_cast<Vec2*>(item) = point + shift_of(*path); });
            return;
        }
        for (std::size_t index = 0; index < items(PropertyKind::list, "a list").size(); ++index)
            type_.append(value_, [&](void*, void* item) { fill_item(index, item); });
    }

    void fill_map() const {
        type_.clear(value_);
        for (const Property& member : items(PropertyKind::group, "a class"))
            type_.append(value_, [&](void* key, void* item) {
                inside(member.name, {.kind = PropertyKind::text, .text = member.name}, *type_.key, key);
                inside(member.name, member, *type_.element, item);
            });
    }

    void fill_variant() const {
        if (property_.type.empty()) mismatch("a class or enum named after one of the variant's types");
        const Field& choice = require_named(type_.fields, property_.type, type_, "choice");
        filler_.fill(property_, *choice.type,
                     type_.choose(value_, static_cast<std::size_t>(&choice - type_.fields.data())));
    }

    void fill_item(std::size_t index, void* item) const {
        inside(fmt::format("item {}", index + 1), property_.items[index], *type_.element, item);
    }

    void inside(std::string_view step, const Property& part, const TypeInfo& type, void* value) const {
        try {
            filler_.fill(part, type, value);
        } catch (const Error& error) {
            fail("{}: {}", step, error.what());
        }
    }

    const FieldFiller& filler_;
    const Property& property_;
    const TypeInfo& type_;
    void* value_;
};

} // namespace

void FieldFiller::fill(const Property& property, const TypeInfo& type, void* value) const {
    // An enum that allows several values is empty when none is chosen.
    const bool takes_empty = type.kind == Kind::text || (type.kind == Kind::enumeration && !property.type.empty());
    const bool blank = property.kind == PropertyKind::text && property.text.empty() && !takes_empty;
    if (property.kind != PropertyKind::none && !blank) PropertyConverter(*this, property, type, value).run();
}

const Field* find_field(const TypeInfo& type, std::string_view name) {
    return type.kind == Kind::structure ? find_named(type.fields, name) : nullptr;
}

} // namespace reprise::detail
