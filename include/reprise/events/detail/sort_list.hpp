#pragma once

#include <cstddef>

namespace reprise::detail::events {

/// Takes `count` nodes from the front of `list`, linked by the member `next`, and returns them in order.
template <auto next, class Node, class Less>
Node* take_sorted(Node*& list, std::size_t count, Less less) {
    if (count == 0) return nullptr;
    if (count == 1) {
        Node* only = list;
        list = only->*next;
        only->*next = nullptr;
        return only;
    }
    Node* left = take_sorted<next>(list, count / 2, less);
    Node* right = take_sorted<next>(list, count - count / 2, less);
    Node* merged = nullptr;
    Node** end = &merged;
    while (left && right) {
        Node*& lesser = less(right, left) ? right : left;
        *end = lesser;
        end = &(lesser->*next);
        lesser = lesser->*next;
    }
    *end = left ? left : right;
    return merged;
}

} // namespace reprise::detail::events
