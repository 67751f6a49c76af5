#include <reprise/core/json.hpp>

#include "core/strings.hpp"
#include "core/utf8.hpp"
#include "core/values.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <iterator>
#include <set>

namespace reprise::detail {
namespace {

/// Whether a map's keys can be those of a JSON object.
bool has_object_keys(const TypeInfo& type, const void* map) {
    if (!type.key || type.key->kind != Kind::text) return false;
    bool fit = true;
    std::set<std::string_view> seen;
    type.each(map, [&](const void* key, const void*) {
        const std::string_view text = type.key->get_text(key);
        fit = fit && seen.insert(text).second && utf8::is_valid(text);
    });
    return fit;
}

class JsonWriter {
public:
    JsonWriter(std::string& out, const AssetNames* assets) : out_(out), assets_(assets) {}

    void write(const TypeInfo& type, const void* value) {
        const int level = type.kind > Kind::structure ? 1 : 0;
        depth_ += level;
        if (depth_ > max_state_depth) fail_too_deep(type);
        write_kind(type, value);
        depth_ -= level;
    }

private:
    void write_kind(const TypeInfo& type, const void* value) {
        switch (type.kind) {
        case Kind::boolean: return print("{}", as<bool>(value));
        case Kind::signed_integer: return print("{}", get_integer(type, value));
        case Kind::unsigned_integer: return print("{}", static_cast<std::uint64_t>(get_integer(type, value)));
        case Kind::real: return type.size == sizeof(float) ? real(as<float>(value)) : real(as<double>(value));
        case Kind::enumeration: return enumerator(type, value);
        case Kind::asset: return asset(as<AssetId>(value));
        case Kind::text: return text(type.get_text(value));
        case Kind::structure: return structure(type, value);
        case Kind::array: return array(type, value);
        case Kind::list:
        case Kind::map: return entries(type, value);
        case Kind::optional: return optional(type, value);
        case Kind::variant: return variant(type, value);
        case Kind::proxy: return type.each(value, [&](const void*, const void* saved) { write(*type.element, saved); });
        case Kind::cache: return print("null");
        }
    }

    template <class... Args>
    void print(fmt::format_string<Args...> format, Args&&... args) {
        fmt::format_to(std::back_inserter(out_), format, std::forward<Args>(args)...);
    }

    void separate() {
        if (out_.back() != '{' && out_.back() != '[') out_ += ',';
    }

    template <class Real>
    void real(Real value) {
        // JSON has no infinity or NaN, and its readers take a bare -0 for the integer 0.
        if (std::isnan(value)) return print("\"nan\"");
        if (std::isinf(value)) return print("\"{}\"", value);
        if (value == 0 && std::signbit(value)) return print("-0.0");
        // Readers parse a double and round that again, which takes this one float to its neighbour.
        if (std::abs(value) == 7.038531e-26f) return print("{}", static_cast<double>(value));
        print("{}", value);
    }

    void text(std::string_view bytes) {
        if (utf8::is_valid(bytes)) return write_json_text(bytes, out_);
        print(R"({{"$hex":"{}"}})", to_hex(bytes));
    }

    void optional(const TypeInfo& type, const void* value) {
        if (type.choice(value) == 0) return print("null");
        const std::size_t start = out_.size();
        write(*type.element, type.chosen(value));
        const std::string_view held = std::string_view{out_}.substr(start);
        if (held != "null" && !held.starts_with(R"({"$value":)")) return;
        out_.insert(start, R"({"$value":)");
        out_ += '}';
    }

    void enumerator(const TypeInfo& type, const void* value) {
        const std::int64_t number = get_integer(type, value);
        for (const Enumerator& known : type.enumerators) {
            if (known.value == number) return print("\"{}\"", known.name);
        }
        std::int64_t named = 0;
        std::string names;
        for (const Enumerator& known : type.enumerators) {
            if (!std::has_single_bit(static_cast<std::uint64_t>(known.value)) || (number & known.value) == 0) continue;
            names.append(named == 0 ? "" : "|").append(known.name);
            named |= known.value;
        }
        if (named == number && number != 0 && are_flags(type.enumerators)) return print("\"{}\"", names);
        write(*type.element, value);
    }

    void asset(AssetId id) {
        if (id == AssetId{}) return print("null");
        const std::string name = assets_ ? assets_->name_of(id) : std::string{};
        if (name.empty()) return print("\"#{:016x}\"", static_cast<std::uint64_t>(id));
        text(name);
    }

    void structure(const TypeInfo& type, const void* value) {
        out_ += '{';
        for (const Field& field : type.fields) {
            if (field.type->kind == Kind::cache) continue;
            separate();
            print("\"{}\":", field.name);
            write(*field.type, advanced(value, field.offset));
        }
        out_ += '}';
    }

    void array(const TypeInfo& type, const void* value) {
        out_ += '[';
        for (std::size_t i = 0; i < type.length; ++i) {
            separate();
            write(*type.element, advanced(value, i * type.element->size));
        }
        out_ += ']';
    }

    /// A map that cannot be an object is a list of pairs.
    void entries(const TypeInfo& type, const void* value) {
        const bool object = has_object_keys(type, value);
        const bool pairs = type.key && !object;
        out_ += object ? '{' : '[';
        type.each(value, [&](const void* key, const void* entry) {
            separate();
            if (pairs) out_ += '[';
            if (key) {
                write(*type.key, key);
                out_ += object ? ':' : ',';
            }
            write(*type.element, entry);
            if (pairs) out_ += ']';
        });
        out_ += object ? '}' : ']';
    }

    void variant(const TypeInfo& type, const void* value) {
        const Field& choice = type.fields[type.choice(value)];
        out_ += '{';
        write_json_text(choice.name, out_);
        out_ += ':';
        write(*choice.type, type.chosen(value));
        out_ += '}';
    }

    std::string& out_;
    const AssetNames* assets_;
    int depth_ = 0;
};

} // namespace

void write_json(const TypeInfo& type, const void* value, std::string& out, const AssetNames* assets) {
    JsonWriter{out, assets}.write(type, value);
}

void write_json_text(std::string_view text, std::string& out) {
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace reprise::detail
