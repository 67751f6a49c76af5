#include "inspector/summary.hpp"

#include "core/internal.hpp"

#include <reprise/core/math.hpp>

#include <fmt/core.h>

namespace reprise::inspector {
namespace {

class SummaryWriter {
public:
    explicit SummaryWriter(const detail::AssetNames& assets) : assets_(assets) {}

    std::string text;

    void add(const detail::TypeInfo& type, const void* value, bool outermost = false) {
        using detail::Kind;
        switch (type.kind) {
        case Kind::structure: return add_struct(type, value, outermost);
        case Kind::array: return add_count(type.length);
        case Kind::list:
        case Kind::map: return add_count(type.count(value));
        case Kind::optional:
            return type.choice(value) ? add(*type.element, type.chosen(value), outermost) : put("none");
        case Kind::variant: return put(type.fields[type.choice(value)].name);
        case Kind::proxy:
            return type.each(value, [&](const void*, const void* saved) { add(*type.element, saved, outermost); });
        case Kind::cache: return put("(not state)");
        case Kind::text: return detail::write_json_text(type.get_text(value).substr(0, longest), text);
        case Kind::real:
            return put(fmt::format("{:.6g}",
                                   type.size == sizeof(float) ? detail::as<float>(value) : detail::as<double>(value)));
        default: return add_word(type, value);
        }
    }

private:
    static constexpr std::size_t longest = 200;

    void put(std::string_view more) { text += more; }
    void add_count(std::size_t count) { put(count == 1 ? "[1 entry]" : fmt::format("[{} entries]", count)); }

    void add_word(const detail::TypeInfo& type, const void* value) {
        std::string json;
        detail::write_json(type, value, json, &assets_);
        put(json == "null" ? "none" : json.starts_with('"') ? json.substr(1, json.size() - 2) : json);
    }

    void add_struct(const detail::TypeInfo& type, const void* value, bool outermost) {
        if (is_entity(type)) return put(name_of(detail::as<Entity>(value)));
        if (&type == &detail::type_of<Color>()) {
            const Color color = detail::as<Color>(value);
            return put(fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a));
        }
        const bool plain = is_coordinates(type);
        put(plain ? "(" : outermost ? "" : "{");
        std::string_view separator;
        for (const detail::Field& field : type.fields) {
            if (field.type->kind == detail::Kind::cache) continue;
            put(std::exchange(separator, ", "));
            if (text.size() > longest) return put("...");
            if (!plain) put(fmt::format("{}: ", field.name));
            add(*field.type, detail::advanced(value, field.offset));
        }
        put(plain ? ")" : outermost ? "" : "}");
    }

    const detail::AssetNames& assets_;
};

} // namespace

std::string summary_of(const detail::TypeInfo& type, const void* value, const detail::AssetNames& assets) {
    SummaryWriter summary{assets};
    summary.add(type, value, true);
    return std::move(summary.text);
}

std::string name_of(Entity entity) { return entity ? fmt::format("#{}", entity.index) : "none"; }

bool is_entity(const detail::TypeInfo& type) { return type.name == detail::type_of<Entity>().name; }

bool is_coordinates(const detail::TypeInfo& type) {
    return &type == &detail::type_of<Vec2>() || &type == &detail::type_of<Vec2i>() || &type == &detail::type_of<Rect>();
}

} // namespace reprise::inspector
