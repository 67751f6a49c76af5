#include "physics/solver_state.hpp"

#include "core/internal.hpp"

namespace reprise::physics {
namespace {

constexpr std::size_t word_size = sizeof(std::uint32_t);
template <class Item>
constexpr std::size_t words_in = sizeof(Item) / word_size;

static_assert(words_in<SavedBody> == 22 && words_in<SavedJoint> == 7 && words_in<SavedLeaf> == 6 &&
                  words_in<SavedBranch> == 3 && words_in<SavedContact> == 3 && words_in<SavedManifold> == 14 &&
                  words_in<SavedEdge> == 10 && words_in<SavedStepping> == 2,
              "see that the struct has no padding, and change saved_format");

/// In the first format, each contact has a manifold.
struct FirstFormatContact {
    std::int32_t node_a = 0, node_b = 0;
    SavedManifold manifold{};
    std::uint8_t point_count = 0, type = 0, enabled = 0, needs_filtering = 0;
};
static_assert(words_in<FirstFormatContact> == 17);

template <class Whole, class Visit>
void each_list_before_contacts(Whole& state, const Visit& visit) {
    visit(state.bodies);
    visit(state.collider_indices);
    visit(state.joints);
    visit(state.body_order);
    visit(state.joint_order);
    visit(state.tree.leaves);
    visit(state.tree.branches);
    visit(state.tree.free_nodes);
    visit(state.tree.moved_nodes);
}

template <class Item>
void take(std::span<const std::uint32_t>& words, Item* items, std::size_t count = 1) {
    if (words.size() < count * words_in<Item>) fail("the saved solver ends too soon");
    if (count > 0) std::memcpy(static_cast<void*>(items), words.data(), count * sizeof(Item));
    words = words.subspan(count * words_in<Item>);
}

/// Makes room for as many items as the next word says, if that many can follow.
template <class Item>
void take_count(std::span<const std::uint32_t>& words, std::vector<Item>& list) {
    if (words.empty() || words[0] > (words.size() - 1) / words_in<Item>) fail("the saved solver ends too soon");
    list.resize(words[0]);
    words = words.subspan(1);
}

template <class Item>
void take_list(std::span<const std::uint32_t>& words, std::vector<Item>& list) {
    take_count(words, list);
    take(words, list.data(), list.size());
}

} // namespace

SolverStateWriter::SolverStateWriter(const SolverState& state, std::size_t contacts, std::vector<std::uint32_t>& words)
    : words_(words), next_(words.data()), limit_(next_ + words.size()) {
    each_list_before_contacts(state, [&](const auto& list) { put_list(list); });
    const auto count = static_cast<std::uint32_t>(contacts);
    put(&count, sizeof count);
}

void SolverStateWriter::finish(const SolverState& state) {
    put_list(state.edges);
    put(&state.stepping, sizeof state.stepping);
    words_.resize(static_cast<std::size_t>(next_ - words_.data()));
}

template <class Item>
void SolverStateWriter::put_list(const std::vector<Item>& list) {
    const auto count = static_cast<std::uint32_t>(list.size());
    put(&count, sizeof count);
    if (count > 0) put(list.data(), list.size() * sizeof(Item));
}

void SolverStateWriter::grow(std::size_t count) {
    const auto written = static_cast<std::size_t>(next_ - words_.data());
    words_.resize(written + count + written / 16);
    next_ = words_.data() + written;
    limit_ = words_.data() + words_.size();
}

void unpack(std::span<const std::uint32_t> words, bool is_first_format, SolverState& state) {
    each_list_before_contacts(state, [&](auto& list) { take_list(words, list); });
    state.manifolds.clear();
    state.edges.clear();
    take_count(words, state.contacts);
    for (SavedContact& contact : state.contacts) {
        if (is_first_format) {
            FirstFormatContact it;
            take(words, &it);
            contact = {it.node_a, it.node_b, it.point_count, it.type, it.enabled, it.needs_filtering};
            if (it.point_count > 0) state.manifolds.push_back(it.manifold);
            continue;
        }
        take(words, &contact);
        if (contact.point_count == 0) continue;
        SavedManifold& manifold = state.manifolds.emplace_back();
        take(words, &manifold.point);
        take(words, &manifold.normal);
        take(words, &manifold.points[0]);
        if (contact.point_count > 1) take(words, &manifold.points[1]);
    }
    if (!is_first_format) take_list(words, state.edges);
    take(words, &state.stepping);
    if (!words.empty()) fail("the saved solver has the wrong length");
}

} // namespace reprise::physics
