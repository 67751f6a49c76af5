#include <reprise/core/json.hpp>

#include "core/values.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <iterator>

namespace reprise::detail {
namespace {

class JsonWriter {
public:
    JsonWriter(std::string& out, const AssetNames* assets) : out_(out), assets_(assets) {}

    void write(const TypeInfo& type, const void* value) {
        switch (type.kind) {
        case Kind::boolean: return print("{}", as<bool>(value));
        case Kind::signed_integer: return print("{}", get_integer(type, value));
        case Kind::unsigned_integer: return print("{}", static_cast<std::uint64_t>(get_integer(type, value)));
        case Kind::real: return type.size == sizeof(float) ? real(as<float>(value)) : real(as<double>(value));
        case Kind::enumeration: return enumerator(type, value);
        case Kind::asset: return asset(as<AssetId>(value));
        case Kind::text: return write_json_text(type.get_text(value), out_);
        case Kind::structure: return structure(type, value);
        case Kind::array: return array(type, value);
        case Kind::list:
        case Kind::map: return entries(type, value);
        case Kind::optional: return type.choice(value) ? write(*type.element, type.chosen(value)) : print("null");
        case Kind::variant: return variant(type, value);
        case Kind::proxy: return type.each(value, [&](const void*, const void* saved) { write(*type.element, saved); });
        case Kind::cache: return print("null");
        }
    }

private:
    template <class... Args>
    void print(fmt::format_string<Args...> format, Args&&... args) {
        fmt::vformat_to(std::back_inserter(out_), format, fmt::make_format_args(args...));
    }

    void separate() {
        if (out_.back() != '{' && out_.back() != '[') out_ += ',';
    }

    template <class Real>
    void real(Real value) {
        // JSON has no infinity or NaN, and its readers take a bare -0 for the integer 0.
        if (!std::isfinite(value)) return print("\"{}\"", value);
        if (value == 0 && std::signbit(value)) return print("-0.0");
        print("{}", value);
    }

    void enumerator(const TypeInfo& type, const void* value) {
        const std::int64_t number = get_integer(type, value);
        for (const Enumerator& known : type.enumerators) {
            if (known.value == number) return print("\"{}\"", known.name);
        }
        write(*type.element, value);
    }

    void asset(AssetId id) {
        if (id == AssetId{}) return print("null");
        const std::string name = assets_ ? assets_->name_of(id) : std::string{};
        if (name.empty()) return print("\"#{:016x}\"", static_cast<std::uint64_t>(id));
        write_json_text(name, out_);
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

    /// A map with text keys is an object; any other is a list of pairs.
    void entries(const TypeInfo& type, const void* value) {
        const bool object = type.key && type.key->kind == Kind::text;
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
};

} // namespace

void write_json(const TypeInfo& type, const void* value, std::string& out, const AssetNames* assets) {
    JsonWriter{out, assets}.write(type, value);
}

void write_json_text(std::string_view text, std::string& out) {
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace reprise::detail
