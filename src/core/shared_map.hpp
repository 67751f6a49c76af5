#pragma once

#include <reprise/core/detail/shared.hpp>

#include <algorithm>
#include <vector>

namespace reprise::detail {

/// A persistent map from integers to shared values: a radix tree with a hexadecimal digit for each level. A copy is one
/// pointer, and a change copies one path. Its shape follows from its keys alone, so equal maps have equal hashes.
template <class T>
struct SharedMap {
    static constexpr int digit_bits = 4, max_height = 64 / digit_bits - 1;

    struct Node;
    struct Branch {
        std::uint8_t digit = 0;
        Shared<Node> node{};
    };
    struct Leaf {
        std::uint8_t digit = 0;
        Shared<T> value{};
    };
    /// One at height 0 has leaves, and any other has branches, by rising digit. Only a root may have none.
    struct Node {
        std::vector<Branch> branches{};
        std::vector<Leaf> leaves{};

        bool empty() const { return branches.empty() && leaves.empty(); }
    };

    std::uint8_t height = 0; ///< the least that holds the highest key
    Shared<Node> root{};

    /// Null if there is none.
    const Shared<T>* find(std::uint64_t key) const {
        if (!holds(key)) return nullptr;
        const Node* node = &*root;
        for (int level = height; level > 0; --level) {
            const auto branch = std::ranges::find(node->branches, digit_of(key, level), &Branch::digit);
            if (branch == node->branches.end()) return nullptr;
            node = &*branch->node;
        }
        const auto leaf = std::ranges::find(node->leaves, digit_of(key, 0), &Leaf::digit);
        return leaf != node->leaves.end() ? &leaf->value : nullptr;
    }

    void set(std::uint64_t key, Shared<T> value) {
        while (!holds(key)) raise();
        Node* node = &root.edit();
        for (int level = height; level > 0; --level) node = &entry(node->branches, digit_of(key, level)).node.edit();
        entry(node->leaves, digit_of(key, 0)).value = std::move(value);
    }

    void erase(std::uint64_t key) {
        if (!find(key)) return;
        erase_from(root.edit(), height, key);
        lower();
    }

    /// Takes off the levels that no key needs.
    void lower() {
        for (; height > 0 && (root->empty() || (root->branches.size() == 1 && root->branches[0].digit == 0));
             --height) {
            if (!root->empty()) root = Shared<Node>{root->branches[0].node};
        }
    }

    /// Calls `visit(key, value)` by rising key.
    template <class Visit>
    void each(const Visit& visit) const {
        each_below(*root, height, 0, visit);
    }

    /// Calls `visit(key, value)` for each value that `other` lacks, or has another one for.
    template <class Visit>
    void each_not_in(SharedMap other, const Visit& visit) const {
        SharedMap own = *this;
        while (own.height < other.height) own.raise();
        while (other.height < own.height) other.raise();
        each_unshared(own.root, other.root, 0, visit);
    }

private:
    static std::uint8_t digit_of(std::uint64_t key, int level) {
        return static_cast<std::uint8_t>((key >> level * digit_bits) % (1 << digit_bits));
    }

    bool holds(std::uint64_t key) const { return key >> height * digit_bits >> digit_bits == 0; }

    void raise() {
        if (!root->empty()) root = Shared<Node>{Node{{{0, root}}}};
        ++height;
    }

    template <class Entry>
    static Entry& entry(std::vector<Entry>& entries, std::uint8_t digit) {
        const auto place = std::ranges::lower_bound(entries, digit, {}, &Entry::digit);
        return place != entries.end() && place->digit == digit ? *place : *entries.insert(place, {digit});
    }

    static void erase_from(Node& node, int level, std::uint64_t key) {
        const std::uint8_t digit = digit_of(key, level);
        if (level == 0) {
            node.leaves.erase(std::ranges::find(node.leaves, digit, &Leaf::digit));
            return;
        }
        const auto branch = std::ranges::find(node.branches, digit, &Branch::digit);
        erase_from(branch->node.edit(), level - 1, key);
        if (branch->node->empty()) node.branches.erase(branch);
    }

    template <class Visit>
    static void each_below(const Node& node, int level, std::uint64_t prefix, const Visit& visit) {
        if (level == 0) {
            for (const Leaf& leaf : node.leaves) visit(prefix << digit_bits | leaf.digit, leaf.value);
            return;
        }
        for (const Branch& one : node.branches)
            each_below(*one.node, level - 1, prefix << digit_bits | one.digit, visit);
    }

    template <class Visit>
    static void each_unshared(const Shared<Node>& own, const Shared<Node>& other, std::uint64_t prefix,
                              const Visit& visit) {
        if (own.is(other)) return;
        for (const Leaf& leaf : own->leaves) {
            const auto same = std::ranges::find(other->leaves, leaf.digit, &Leaf::digit);
            if (same == other->leaves.end() || !same->value.is(leaf.value)) {
                visit(prefix << digit_bits | leaf.digit, leaf.value);
            }
        }
        const Shared<Node> none;
        for (const Branch& branch : own->branches) {
            const auto same = std::ranges::find(other->branches, branch.digit, &Branch::digit);
            each_unshared(branch.node, same != other->branches.end() ? same->node : none,
                          prefix << digit_bits | branch.digit, visit);
        }
    }
};

} // namespace reprise::detail
