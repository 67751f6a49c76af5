#include "cli/trace/event_line.hpp"

#include "cli/escape.hpp"
#include "core/internal.hpp"

#include <vector>

namespace reprise::cli {
namespace {

using detail::JsonToken;

/// An export copies parts of a line as they are, so they must be standard JSON.
void scan_trace_json(std::string_view json, FunctionRef<void(const JsonToken&)> visit) {
    detail::scan_json(json, {.strict = true}, visit);
}

std::uint64_t number_member(std::string_view name, std::string_view json) {
    const auto number = detail::number_in<std::uint64_t>(json);
    if (number && *number <= max_traced_number) return *number;
    fail("\"{}\" must be a whole number from 0 to {}, not {:.40}", name, max_traced_number, json);
}

/// `json` is the member's value as the line spells it.
void read_member(const JsonToken& member, std::string_view json, TracedEvent& event) {
    const std::string_view name = member.key;
    if (name == "id") event.id = number_member(name, json);
    if (name == "tick") event.tick = number_member(name, json);
    if (name == "cause") event.cause = number_member(name, json);
    if (name == "heard") event.heard = number_member(name, json);
    if (name == "type" || name == "source") {
        if (member.type != JsonToken::string) fail("\"{}\" must be text, not {:.40}", name, json);
        (name == "type" ? event.type : event.source) = member.text;
    }
    if (name == "to") event.to = json;
    if (name == "from") event.from = json;
    if (name == "fields") event.fields = json;
}

/// A long string, such as the file of a slot, is cut between two characters.
std::string shortened(std::string_view scalar) {
    std::size_t cut = 200;
    if (scalar.size() <= cut || !scalar.starts_with('"')) return std::string(scalar);
    while (!utf8::starts_code_point(scalar[cut])) --cut;
    return std::string(scalar.substr(0, cut)) + "...\"";
}

/// JSON as the commands print it: `{by: @3:1, damage: 2}`. Each entity in it but the null one goes to `on_entity`.
std::string brief_form(std::string_view json, FunctionRef<void(Entity)> on_entity) {
    /// An open array or object, which may turn out to be an entity.
    struct Container {
        std::size_t start = 0;
        bool is_object = false;
        int members = 0, entity_members = 0;
        Entity entity{};
    };
    std::vector<Container> open;
    std::string out;
    scan_trace_json(json, [&](const JsonToken& token) {
        const std::string_view spelling = json.substr(token.offset, token.size);
        if (token.is_end()) {
            const Container closed = open.back();
            open.pop_back();
            out += spelling;
            if (closed.members != 2 || closed.entity_members != 2) return;
            out.resize(closed.start);
            out += closed.entity ? fmt::format("@{}:{}", closed.entity.index, closed.entity.generation) : "none";
            if (closed.entity) on_entity(closed.entity);
            return;
        }
        if (!open.empty()) {
            Container& parent = open.back();
            if (parent.members++ > 0) out += ", ";
            if (parent.is_object) out.append(token.key).append(": ");
            const bool is_index = token.key == "index", is_part = is_index || token.key == "generation";
            const auto number = is_part ? detail::number_in<std::uint32_t>(spelling) : std::nullopt;
            if (number) (is_index ? parent.entity.index : parent.entity.generation) = *number;
            parent.entity_members += number.has_value();
        }
        if (token.is_start()) open.push_back({out.size(), token.type == JsonToken::start_object});
        out += shortened(spelling);
    });
    return out;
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
    // The name and the start of the array or object that is the current member's value.
    std::string open_key;
    std::size_t open_offset = 0;
    scan_trace_json(line, [&](const JsonToken& token) {
        if (token.depth != 1 || token.type == JsonToken::null) return;
        has_tick = has_tick || token.key == "tick";
        if (token.is_start()) {
            open_key = token.key;
            open_offset = token.offset;
        } else if (token.is_end()) {
            read_member({.key = open_key}, line.substr(open_offset, token.offset + 1 - open_offset), event);
        } else {
            read_member(token, line.substr(token.offset, token.size), event);
        }
    });
    if (event.id == 0 || !has_tick || event.type.empty())
        fail(R"(an event needs an "id" from 1 up, a "tick" and a "type")");
    if (event.cause >= event.id)
        fail("#{} cannot be caused by #{}, which was not sent before it", event.id, event.cause);
}

std::string describe_event(const TracedEvent& event, int indent) {
    std::string text = fmt::format("#{:<6} tick {:<5} {:{}}{}", event.id, event.tick, "", indent, event.type);
    const auto add = [&](std::string_view label, std::string_view json) {
        if (!json.empty() && json != "{}") text.append(label).append(brief_form(json, [](Entity) {}));
    };
    add(" ", event.fields);
    add(" to ", event.to);
    add(" from ", event.from);
    if (!event.source.empty()) text.append("  ").append(event.source);
    return printable(text);
}

bool mentions_entity(const TracedEvent& event, FunctionRef<bool(Entity)> wanted) {
    bool found = false;
    for (const std::string_view json : {event.to, event.from, event.fields}) {
        if (!found && json.find("generation") != std::string_view::npos)
            brief_form(json, [&](Entity entity) { found = found || wanted(entity); });
    }
    return found;
}

std::string text_field(const TracedEvent& event, std::string_view name) {
    std::string text;
    scan_trace_json(event.fields, [&](const JsonToken& token) {
        if (token.depth == 1 && token.key == name) text = token.text;
    });
    return text;
}

} // namespace reprise::cli
