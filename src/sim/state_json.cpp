#include "sim/state_json.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "save/internal.hpp"

#include <reprise/assets/assets.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

namespace reprise::detail {
namespace {

using JsonLines = std::vector<std::string>;

/// `open`, the lines at `depth` with commas between them, and `close`.
std::string json_block(char open, const JsonLines& lines, std::size_t depth, char close) {
    if (lines.empty()) return {open, close};
    const std::string indent(2 * depth, ' ');
    return fmt::format("{}\n{}{}\n{}{}", open, indent, fmt::join(lines, ",\n" + indent), indent.substr(2), close);
}

class StateWriter {
public:
    explicit StateWriter(const AssetNames* assets) : assets_(assets) {}

    std::string scene(const SceneNode& node, std::size_t depth) const {
        JsonLines state, entities, events, lines;
        std::vector<NamedType> state_types;
        state_types.reserve(node.state.size());
        for (const Shared<ValueNode>& value : node.state) state_types.push_back(value->type);
        for (const Shared<ValueNode>& value : node.state) {
            state.push_back(value->type.name == solver_type_name
                                ? fmt::format(R"("Solver": "{:016x}")", hash_bytes(value->data.bytes))
                                : member(value->load(), state_types));
        }
        for (const Shared<TableNode>& table : *node.tables) {
            for (const Shared<PageNode>& page : table->pages) add_entities(*table->types, *page, entities);
        }
        for (const EventNode* pending : node.events_in_order()) events.push_back(event(*pending, node.now));
        if (const AnyValue own = node.scene->load()) {
            lines.push_back(R"("scene": )" + name(own));
            lines.push_back(R"("fields": )" + fields(own));
            lines.push_back(R"("below": )" + to_json(node.lets_below));
        }
        lines.push_back(fmt::format(R"("now": {})", node.now));
        lines.push_back(R"("clock": )" + to_json(node.clock));
        lines.push_back(R"("paused": )" + to_json(node.paused));
        lines.push_back(R"("state": )" + json_block('{', state, depth + 1, '}'));
        lines.push_back(R"("entities": )" + json_block('[', entities, depth + 1, ']'));
        lines.push_back(R"("events": )" + json_block('[', events, depth + 1, ']'));
        return json_block('{', lines, depth, '}');
    }

private:
    static std::string name(const AnyValue& value) { return to_json(std::string{value.type().short_name}); }

    std::string fields(const AnyValue& value) const {
        std::string json;
        write_json(value.type(), value.get(), json, assets_);
        return json;
    }

    /// Its key has namespaces if another of its `siblings` has the same short name.
    std::string member(const AnyValue& value, std::span<const NamedType> siblings) const {
        const auto short_name = [](const NamedType& type) { return type.info.value->short_name; };
        const bool clashes = std::ranges::count(siblings, value.type().short_name, short_name) > 1;
        return (clashes ? to_json(std::string{value.type().name}) : name(value)) + ": " + fields(value);
    }

    void add_entities(const std::vector<NamedType>& types, const PageNode& page, JsonLines& lines) const {
        const RowsNode& rows = *page.rows;
        std::vector<EncodedView> unread;
        unread.reserve(page.columns.size());
        for (const Shared<Encoded>& column : page.columns) unread.emplace_back(*column);
        for (std::size_t row = 0; row < rows.entities.size(); ++row) {
            JsonLines components;
            for (std::size_t i = 0; i < unread.size(); ++i) {
                const AnyValue value{*types[i].info.value};
                decode(value.type(), value.get(), 1, unread[i]);
                components.push_back(member(value, types));
            }
            lines.push_back(
                fmt::format(R"({{"entity": {}, "active": {}, "components": {{{}}}}})", to_json(rows.entities[row]),
                            !std::ranges::binary_search(rows.inactive_rows, row), fmt::join(components, ", ")));
        }
    }

    std::string event(const EventNode& node, Tick now) const {
        const AnyValue value = node.event.load();
        const auto cause = node.cause != 0 ? std::optional{node.cause} : std::nullopt;
        const auto from = node.from ? std::optional{node.from} : std::nullopt;
        return fmt::format(R"({{"id": {}, "type": {}, "after": {}, "cause": {}, "to": {}, "from": {}, "fields": {}}})",
                           node.id, name(value), std::max(node.due, now) - now, to_json(cause), to_json(node.to),
                           to_json(from), fields(value));
    }

    const AssetNames* assets_;
};

} // namespace

std::string state_json(const StateTree& tree, const AssetNames* assets) {
    const StateWriter writer{assets};
    JsonLines scenes;
    for (std::size_t i = 1; i < tree.scenes.size(); ++i) scenes.push_back(writer.scene(tree.scenes[i], 3));
    const JsonLines lines{fmt::format(R"("tick": {})", tree.tick),
                          fmt::format(R"("seed": {})", tree.seed),
                          fmt::format(R"("last_event": {})", tree.last_event),
                          R"("input": )" + to_json(tree.input),
                          R"("random": )" + to_json(tree.random),
                          R"("game_wide": )" + writer.scene(tree.scenes.front(), 2),
                          R"("scenes": )" + json_block('[', scenes, 2, ']')};
    return json_block('{', lines, 1, '}') + '\n';
}

std::string source_text(SourceLine source) {
    // A build may name its sources relative to its own folder.
    std::string_view file = source.file;
    while (file.starts_with("../") || file.starts_with("./")) file.remove_prefix(file.find('/') + 1);
    return fmt::format("{}:{}", file, source.line);
}

void write_trace_line(const World& world, const AnyEvent& event, std::string& out) {
    const EventInfo& info = world.event();
    const auto end = std::back_inserter(out);
    fmt::format_to(end, R"({{"id":{},"tick":{},"type":)", info.id, info.tick);
    write_json_text(event.type.short_name, out);
    out += R"(,"cause":)";
    out += info.cause != 0 ? std::to_string(info.cause) : "null";
    out += R"(,"source":)";
    if (info.source.file) {
        write_json_text(source_text(info.source), out);
    } else {
        out += "null";
    }
    if (info.to) out += R"(,"to":)" + to_json(info.to);
    if (info.from) out += R"(,"from":)" + to_json(info.from);
    fmt::format_to(end, R"(,"heard":{},"fields":)", event.listeners);
    write_json(event.type, event.value, out, &detail::internals(world.assets()).names());
    out += '}';
}

} // namespace reprise::detail
