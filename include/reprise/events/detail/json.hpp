#pragma once

#include <reprise/events/detail/fields.hpp>
#include <reprise/events/detail/spelling.hpp>
#include <reprise/events/envelope.hpp>

#include <charconv>
#include <cmath>
#include <iterator>
#include <string>
#include <string_view>

// Writes an event's fields as JSON, with nothing but the standard library.
namespace reprise::detail::events {

inline void append_json_text(std::string& out, std::string_view text) {
    out += '"';
    for (const char c : text) {
        if (const auto code = static_cast<unsigned char>(c); code < 0x20) {
            out += {'\\', 'u', '0', '0', "01"[code / 16], "0123456789abcdef"[code % 16]};
            continue;
        }
        if (c == '"' || c == '\\') out += '\\';
        out += c;
    }
    out += '"';
}

template <class Number>
void append_json_number(std::string& out, Number number) {
    char digits[48];
    out.append(digits, std::to_chars(std::begin(digits), std::end(digits), number).ptr);
}

/// The name of the enumerator that equals `number`, or the digits of a number that has none, or nothing.
template <class Enum, std::underlying_type_t<Enum> number>
std::string_view spell_enumerator() {
    if constexpr (requires { typename std::integral_constant<Enum, static_cast<Enum>(number)>; }) {
        return spelled_field(spell_values<static_cast<Enum>(number)>());
    }
    return {};
}

/// Values from 0 to 127 go by name if they have one.
template <class Enum>
void append_json_enum(std::string& out, Enum value) {
    using Number = std::underlying_type_t<Enum>;
    const auto number = static_cast<Number>(value);
    std::string_view name;
    [&]<int... each>(std::integer_sequence<int, each...>) {
        ((name = number == Number(each) ? spell_enumerator<Enum, Number(each)>() : name), ...);
    }(std::make_integer_sequence<int, 128>{});
    if (name.empty() || name.front() <= '9') return append_json_number(out, +number);
    append_json_text(out, name);
}

template <class Value>
void append_json(std::string& out, const Value& value);

template <class Struct, std::size_t... index>
void append_json_fields(std::string& out, [[maybe_unused]] const Struct& value, std::index_sequence<index...>) {
    out += '{';
    ((out += index == 0 ? "" : ",",
      append_json_text(out, spelled_field(spell_values<field_pointer<index>(field_pointers(unmade<Struct>.value))>())),
      out += ':', append_json(out, *field_pointer<index>(field_pointers(value)).pointer)),
     ...);
    out += '}';
}

template <class Value>
concept has_known_fields = std::is_aggregate_v<Value> && std::is_class_v<Value> &&
                           requires(const Value& value) { typename decltype(field_pointers(value))::Indices; };

/// What has no form in JSON is null.
template <class Value>
void append_json(std::string& out, const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
        out += value ? "true" : "false";
    } else if constexpr (std::is_integral_v<Value>) {
        append_json_number(out, +value);
    } else if constexpr (std::is_floating_point_v<Value>) {
        std::isfinite(value) ? append_json_number(out, value) : append_json(out, nullptr);
    } else if constexpr (std::is_enum_v<Value>) {
        append_json_enum(out, value);
    } else if constexpr (std::is_same_v<Value, const char*>) {
        value ? append_json_text(out, value) : append_json(out, nullptr);
    } else if constexpr (std::is_class_v<Value> && std::is_convertible_v<const Value&, std::string_view>) {
        append_json_text(out, value);
    } else if constexpr (std::is_same_v<Value, Ticket>) {
        append_json(out, value.id());
    } else if constexpr (std::is_base_of_v<Address, Value>) {
        const std::uint32_t parts[] = {value.index(), value.generation()};
        value ? append_json(out, parts) : append_json(out, nullptr);
    } else if constexpr (requires { value.has_value(), *value; }) {
        value.has_value() ? append_json(out, *value) : append_json(out, nullptr);
    } else if constexpr (requires { std::begin(value); }) {
        out += '[';
        for (const auto& element : value) {
            if (out.back() != '[') out += ',';
            append_json(out, element);
        }
        out += ']';
    } else if constexpr (has_known_fields<Value>) {
        append_json_fields(out, value, typename decltype(field_pointers(value))::Indices{});
    } else {
        out += "null";
    }
}

} // namespace reprise::detail::events
