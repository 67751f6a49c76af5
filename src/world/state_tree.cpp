#include "world/state_tree.hpp"

#include "world/entities.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

void visit_parts(const std::vector<SharedPart>& parts, PartVisitor enter) {
    for (const SharedPart& part : parts) {
        std::optional<Encoded> encoded;
        const auto bytes = [&]() -> const Bytes& {
            if (!encoded) encode(*part.type->element, part.node().value, 1, encoded.emplace());
            return encoded->bytes;
        };
        if (!enter(part, bytes)) continue;
        bytes();
        visit_parts(encoded->parts, enter);
    }
}

} // namespace

void NamedType::set(const TypeInfo* type) {
    name = type ? type->name : "";
    info.value = type;
}

void ValueNode::store(const TypeInfo& of, const void* value) {
    type.set(&of);
    data.clear();
    encode(of, value, 1, data);
}

AnyValue ValueNode::load() const {
    if (!type.info.value) return {};
    AnyValue value{*type.info.value};
    EncodedView unread{data};
    decode(value.type(), value.get(), 1, unread);
    return value;
}

std::size_t TableNode::size() const {
    return pages.empty() ? 0 : (pages.size() - 1) * Table::page_rows + pages.back()->rows->entities.size();
}

std::vector<const EventNode*> SceneNode::events_in_order() const {
    std::vector<const EventNode*> list;
    events.each([&](EventId, const Shared<EventNode>& event) { list.push_back(&*event); });
    std::ranges::stable_sort(list, {}, &EventNode::due);
    return list;
}

std::size_t size_of(const NumberPages& pages) {
    return pages->empty() ? 0 : (pages->size() - 1) * Entities::page_slots + pages->back()->size();
}

std::vector<std::uint32_t> joined(const NumberPages& pages) {
    std::vector<std::uint32_t> numbers;
    for (const auto& page : *pages) numbers.insert(numbers.end(), page->begin(), page->end());
    return numbers;
}

std::uint64_t hash_of(const StateTree& tree, Bytes& scratch) {
    return hash_value(type_of<StateTree>(), &tree, scratch);
}

void each_shared(const TypeInfo& type, const void* value, PartVisitor enter) {
    Encoded encoded;
    encode(type, value, 1, encoded);
    visit_parts(encoded.parts, enter);
}

} // namespace reprise::detail
