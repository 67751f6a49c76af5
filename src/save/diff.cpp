#include "save/diff.hpp"

#include "core/internal.hpp"
#include "save/validation.hpp"
#include <reprise/events/detail/spelling.hpp>

#include <reprise/core/json.hpp>

#include <algorithm>

namespace reprise::detail {
namespace {

/// Something in a save that has a name of its own: a world, a saved value, or else just a text.
struct DiffItem {
    std::string name{};
    std::string text{};
    std::optional<TypeNumber> type{};
    ByteView bytes{};
    const StateTree* world = nullptr;
};

using DiffItems = std::vector<DiffItem>;

/// Lists what a save holds as named items: first whole values, and on demand the numbers and texts in one.
class SaveFlattener {
public:
    explicit SaveFlattener(const SaveFile& save) : save_(save) {
        for (const std::string& path : save.contents.assets) asset_paths_[asset_id(path)] = path;
        for (const SavedType& type : save.schema.types()) ++short_names_[without_scopes(type.name)];
    }

    /// Each one's name is the prefix of its items' names.
    DiffItems worlds() const {
        DiffItems all{{.world = &save_.contents.world}};
        for (const auto& [name, list] : save_.contents.checkpoints) {
            for (std::size_t i = 0; i < list.worlds.size(); ++i)
                all.push_back({.name = fmt::format("checkpoint {}[{}], ", name.view(), i), .world = &*list.worlds[i]});
        }
        for (const auto& [slot, world] : save_.contents.slots)
            all.push_back({.name = "slot " + slot + ", ", .world = &*world});
        return all;
    }

    /// The values in a world; none for null.
    DiffItems items_of(const DiffItem* world) const {
        DiffItems items;
        if (!world) return items;
        validate_tree(*world->world);
        add_world(world->name, *world->world, items);
        return items;
    }

    /// The numbers and texts in a value.
    DiffItems leaves_of(const DiffItem& item) const {
        if (!item.type) return {item};
        DiffItems leaves;
        pieces_read_ = 0;
        ValueReader in{save_.schema, item.bytes};
        add_leaves(in, *item.type, item.name, leaves);
        return leaves;
    }

private:
    /// With namespaces only if another type has its short name.
    std::string name_of(const std::string& type) const {
        const auto found = short_names_.find(without_scopes(type));
        return found != short_names_.end() && found->second == 1 ? found->first : type;
    }

    void add_world(const std::string& prefix, const StateTree& tree, DiffItems& items) const {
        const auto add = [&](std::string_view name, const auto& value) {
            items.push_back({prefix + std::string{name}, to_json(value)});
        };
        add("tick", tree.tick);
        add("seed", tree.seed);
        add("seed of the run", tree.run_seed);
        for (std::size_t i = 0; i < tree.scenes.size(); ++i) {
            const SceneNode& scene = tree.scenes[i];
            std::string name = i == 0 ? "game-wide" : without_scopes(scene.scene->type.name);
            const auto is_alike = [&](const SceneNode& other) {
                return other.scene->type.name == scene.scene->type.name;
            };
            if (std::ranges::any_of(std::span{tree.scenes}.first(i), is_alike)) name += fmt::format(" #{}", i);
            add_scene(prefix + name + ", ", scene, items);
        }
        for (const auto& [name, stream] : tree.random)
            add(fmt::format("random stream \"{}\"", name.view()), stream.state);
        for (const SceneRequestNode& request : tree.requests) {
            add("change of scene", request.change);
            add_value(prefix + "change of scene, ", *request.value, items);
        }
        add("input", tree.input);
        add("id of the last event", tree.last_event);
        add("generations of entities", joined(tree.generations));
        add("free entities", joined(tree.free_slots));
    }

    void add_scene(const std::string& prefix, const SceneNode& scene, DiffItems& items) const {
        add_value(prefix, *scene.scene, items);
        for (const Shared<ValueNode>& state : scene.state) add_value(prefix, *state, items);
        std::vector<std::uint32_t> order;
        for (const Shared<TableNode>& table : *scene.tables) {
            for (const Shared<PageNode>& page : table->pages) {
                add_page(prefix, *table, *page, items);
                for (const Entity entity : page->rows->entities) order.push_back(entity.index);
            }
        }
        for (const EventNode* pending : scene.events_in_order()) {
            const EventNode& event = *pending;
            const std::string name = fmt::format("{}pending event {}, ", prefix, event.id);
            add_value(name, event.event, items);
            items.push_back({name + "delivery", fmt::format("due {}, cause {}, to {}, from {}", event.due, event.cause,
                                                            to_json(event.to), to_json(event.from))});
        }
        items.push_back({prefix + "now", to_json(scene.now)});
        items.push_back({prefix + "clock", to_json(scene.clock) + ' ' + to_json(scene.clock_state)});
        items.push_back({prefix + "below", to_json(scene.lets_below)});
        items.push_back({prefix + "paused rules", to_json(scene.paused)});
        items.push_back({prefix + "order of entities", to_json(order)});
    }

    void add_page(const std::string& prefix, const TableNode& table, const PageNode& page, DiffItems& items) const {
        std::vector<ValueReader> readers;
        readers.reserve(page.columns.size());
        for (const Shared<Encoded>& column : page.columns) readers.emplace_back(save_.schema, column->bytes);
        for (std::size_t row = 0; row < page.rows->entities.size(); ++row) {
            const std::string name = fmt::format("{}entity {}, ", prefix, page.rows->entities[row].index);
            for (std::size_t i = 0; i < readers.size(); ++i) {
                const std::string& column = (*table.types)[i].name;
                const TypeNumber type = save_.schema.named(column);
                items.push_back({name + name_of(column), {}, type, readers[i].skip(type)});
            }
            if (std::ranges::binary_search(page.rows->inactive_rows, row)) items.push_back({name + "inactive", "true"});
        }
    }

    void add_value(const std::string& prefix, const ValueNode& value, DiffItems& items) const {
        const std::string& type = value.type.name;
        if (type.empty()) return;
        if (type == solver_type_name) {
            return items.push_back(
                {prefix + "the physics solver", fmt::format("hash {:016x}", hash_bytes(value.data.bytes))});
        }
        items.push_back({prefix + name_of(type), {}, save_.schema.named(type), value.data.bytes});
    }

    void add_leaves(ValueReader& in, TypeNumber number, const std::string& name, DiffItems& leaves) const {
        const auto nested = in.nest();
        in.spend(name.size() / 16);
        const SavedType& type = save_.schema[number];
        switch (type.kind) {
        case Kind::structure:
            for (const SavedField& field : type.fields) add_leaves(in, field.type, name + '.' + field.name, leaves);
            return;
        case Kind::array:
        case Kind::list:
        case Kind::map: return add_entries(in, type, name, leaves);
        case Kind::optional:
            if (in.choice(type) == 0) return leaves.push_back({name, "null"});
            if (save_.schema[type.element].kind > Kind::text) leaves.push_back({name, "set"});
            return add_leaves(in, type.element, name, leaves);
        case Kind::variant: {
            const SavedField& choice = type.fields[in.choice(type)];
            leaves.push_back({name, choice.name});
            return add_leaves(in, choice.type, name + '.' + choice.name, leaves);
        }
        case Kind::proxy: {
            if (!type.is_reference()) return add_leaves(in, type.element, name, leaves);
            // Pieces that name each other many times over can stand for more than any world holds.
            constexpr std::size_t most = std::size_t{1} << 24;
            if (++pieces_read_ + leaves.size() > most) fail("it holds far more values than its size can account for");
            ValueReader piece = in.piece(in.number<std::uint64_t>());
            return add_leaves(piece, type.element, name, leaves);
        }
        case Kind::cache: return;
        default: return leaves.push_back({name, leaf_text(in, type)});
        }
    }

    void add_entries(ValueReader& in, const SavedType& type, const std::string& name, DiffItems& leaves) const {
        const std::size_t count = in.count(type);
        const bool is_blank = type.kind != Kind::map && save_.schema.fixed_size(type.element) == 0;
        leaves.push_back({name + ".size()", std::to_string(count)});
        for (std::size_t i = 0; i < count && !is_blank; ++i) {
            DiffItems key_leaves;
            if (type.kind == Kind::map) add_leaves(in, type.key, {}, key_leaves);
            std::string key = type.kind == Kind::map ? "" : std::to_string(i);
            for (const DiffItem& leaf : key_leaves) key += (key.empty() ? "" : ", ") + leaf.text;
            add_leaves(in, type.element, fmt::format("{}[{}]", name, key), leaves);
        }
    }

    std::string leaf_text(ValueReader& in, const SavedType& type) const {
        switch (type.kind) {
        case Kind::boolean: return to_json(in.integer(type) != 0);
        case Kind::unsigned_integer: return to_json(static_cast<std::uint64_t>(in.integer(type)));
        case Kind::real: return type.size == sizeof(float) ? to_json(in.number<float>()) : to_json(in.number<double>());
        case Kind::text: return to_json(std::string{in.text()});
        case Kind::asset: {
            const auto id = in.number<AssetId>();
            return asset_paths_.contains(id) ? to_json(asset_paths_.at(id)) : to_json(id);
        }
        default:
            const std::int64_t number = in.integer(type);
            const auto named = std::ranges::find(type.enumerators, number, &SavedEnumerator::value);
            return named != type.enumerators.end() ? named->name : std::to_string(number);
        }
    }

    const SaveFile& save_;
    std::map<AssetId, std::string> asset_paths_;
    std::map<std::string, int> short_names_;
    mutable std::size_t pieces_read_ = 0; ///< for one value
};

/// Calls `visit` once for each name, with null for a side that lacks it.
void match_items(const DiffItems& a, const DiffItems& b, FunctionRef<void(const DiffItem*, const DiffItem*)> visit) {
    std::multimap<std::string_view, const DiffItem*> unmatched;
    for (const DiffItem& item : b) unmatched.emplace(item.name, &item);
    std::vector<bool> matched(b.size());
    for (const DiffItem& item : a) {
        const auto other = unmatched.extract(item.name);
        if (other) matched[static_cast<std::size_t>(other.mapped() - b.data())] = true;
        visit(&item, other ? other.mapped() : nullptr);
    }
    for (std::size_t i = 0; i < b.size(); ++i) {
        if (!matched[i]) visit(nullptr, &b[i]);
    }
}

/// One side of a difference; of a long text, the part where it first differs from the other.
std::string shown(const DiffItem* item, const DiffItem* other) {
    if (!item) return "(absent)";
    if (item->type) return "(present)";
    constexpr std::size_t longest = 120;
    const std::string& text = item->text;
    if (text.size() <= longest) return text;
    const auto alike =
        other ? static_cast<std::size_t>(std::ranges::mismatch(text, other->text).in1 - text.begin()) : 0;
    const std::size_t start = alike - std::min(alike, longest / 4);
    return (start > 0 ? "..." : "") + text.substr(start, longest) + (start + longest < text.size() ? "..." : "");
}

} // namespace

void each_difference(const SaveFile& a, const SaveFile& b, FunctionRef<void(const std::string&)> report) {
    const SaveFlattener first{a}, second{b};
    const bool same_types = a.schema.types() == b.schema.types();
    const auto compare_leaves = [&](const DiffItem* one, const DiffItem* other) {
        if (one && other && one->text == other->text) return;
        report(fmt::format("{}: {} -> {}", (one ? one : other)->name, shown(one, other), shown(other, one)));
    };
    const auto compare_items = [&](const DiffItem* one, const DiffItem* other) {
        if (!one || !other || !one->type) return compare_leaves(one, other);
        if (same_types && one->type == other->type && std::ranges::equal(one->bytes, other->bytes)) return;
        match_items(first.leaves_of(*one), second.leaves_of(*other), compare_leaves);
    };
    Bytes scratch;
    match_items(first.worlds(), second.worlds(), [&](const DiffItem* one, const DiffItem* other) {
        if (same_types && one && other && hash_of(*one->world, scratch) == hash_of(*other->world, scratch)) return;
        match_items(first.items_of(one), second.items_of(other), compare_items);
    });
}

} // namespace reprise::detail
