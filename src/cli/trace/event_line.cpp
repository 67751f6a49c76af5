#include "cli/trace/event_line.hpp"

#include "cli/printable.hpp"
#include "cli/trace/json_cursor.hpp"
#include "core/internal.hpp"

#include <charconv>

namespace reprise::cli {
namespace {

template <class Number>
bool read_whole(std::string_view json, Number& number) {
    const auto [end, fault] = std::from_chars(json.data(), json.data() + json.size(), number);
    return fault == std::errc{} && end == json.data() + json.size();
}

std::uint64_t number_member(std::string_view name, std::string_view json) {
    std::uint64_t number = 0;
    if (read_whole(json, number) && number <= max_traced_number) return number;
    fail("\"{}\" must be a whole number from 0 to {}, not {:.40}", name, max_traced_number, json);
}

void text_member(std::string_view name, std::string_view json, std::string& text) {
    if (!json.starts_with('"')) fail("\"{}\" must be text, not {:.40}", name, json);
    unquote(json, text);
}

bool has_parts(std::string_view json) { return json.starts_with('{') || json.starts_with('['); }

std::optional<Entity> as_entity(std::string_view json) {
    if (!json.starts_with('{')) return std::nullopt;
    Entity entity;
    int members = 0, fitting = 0;
    JsonCursor{json}.each_part([&](std::string_view name, std::string_view value) {
        ++members;
        fitting += name == "index" && read_whole(value, entity.index);
        fitting += name == "generation" && read_whole(value, entity.generation);
    });
    return members == 2 && fitting == 2 ? std::optional{entity} : std::nullopt;
}

void append_briefly(std::string_view json, std::string& out) {
    if (const auto entity = as_entity(json)) {
        out += *entity ? fmt::format("@{}:{}", entity->index, entity->generation) : "none";
    } else if (has_parts(json)) {
        out += json.front();
        const std::size_t start = out.size();
        JsonCursor{json}.each_part([&](std::string_view name, std::string_view value) {
            if (out.size() > start) out += ", ";
            if (json.front() == '{') out.append(name).append(": ");
            append_briefly(value, out);
        });
        out += json.back();
    } else if (constexpr std::size_t longest = 200; json.size() > longest && json.starts_with('"')) {
        // Such as the file of a slot. The cut falls between two letters of UTF-8.
        std::size_t cut = longest;
        while ((json[cut] & 0xc0) == 0x80) --cut;
        out.append(json.substr(0, cut)).append("...\"");
    } else {
        out += json;
    }
}

bool holds_entity(std::string_view json, FunctionRef<bool(Entity)> wanted) {
    if (!has_parts(json)) return false;
    if (const auto entity = as_entity(json)) return *entity && wanted(*entity);
    bool found = false;
    JsonCursor{json}.each_part(
        [&](std::string_view, std::string_view value) { found = found || holds_entity(value, wanted); });
    return found;
}

} // namespace

void parse_event_line(std::string_view line, TracedEvent& event) {
    bool has_tick = false;
    event.id = event.cause = 0;
    event.type.clear();
    event.source.clear();
    event.heard.reset();
    event.to = event.from = {};
    event.fields = "{}";
    JsonCursor{line}.each_part([&](std::string_view name, std::string_view value) {
        if (value == "null") return;
        if (name == "id") event.id = number_member(name, value);
        if (name == "tick") event.tick = number_member(name, value);
        if (name == "cause") event.cause = number_member(name, value);
        if (name == "heard") event.heard = number_member(name, value);
        if (name == "type") text_member(name, value, event.type);
        if (name == "source") text_member(name, value, event.source);
        if (name == "to") event.to = value;
        if (name == "from") event.from = value;
        if (name == "fields") event.fields = value;
        has_tick = has_tick || name == "tick";
    });
    if (event.id == 0 || !has_tick || event.type.empty())
        fail(R"(an event needs an "id" from 1 up, a "tick" and a "type")");
    if (event.cause >= event.id)
        fail("#{} cannot be caused by #{}, which was not sent before it", event.id, event.cause);
}

std::string describe_event(const TracedEvent& event, int indent) {
    std::string text = fmt::format("#{:<6} tick {:<5} {:{}}{}", event.id, event.tick, "", indent, event.type);
    const auto add = [&](std::string_view label, std::string_view json) {
        if (!json.empty() && json != "{}") append_briefly(json, text.append(label));
    };
    add(" ", event.fields);
    add(" to ", event.to);
    add(" from ", event.from);
    if (!event.source.empty()) text.append("  ").append(event.source);
    return printable(text);
}

bool mentions_entity(const TracedEvent& event, FunctionRef<bool(Entity)> wanted) {
    return holds_entity(event.to, wanted) || holds_entity(event.from, wanted) || holds_entity(event.fields, wanted);
}

std::string text_field(const TracedEvent& event, std::string_view name) {
    std::string text;
    if (!has_parts(event.fields)) return text;
    JsonCursor{event.fields}.each_part([&](std::string_view member, std::string_view value) {
        if (member == name && value.starts_with('"')) unquote(value, text);
    });
    return text;
}

} // namespace reprise::cli
