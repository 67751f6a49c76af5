#include "navigator.hpp"

#include <array>
#include <queue>
#include <vector>

namespace nav {

struct Navigator::Impl {
    struct Node {
        bool closed = false;
        bool has_way = false;
        Cell next{};
    };

    Node* find(Cell cell) {
        const bool inside = cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
        return inside ? &nodes[cell.y * width + cell.x] : nullptr;
    }

    int width = 0, height = 0;
    std::vector<Node> nodes;
};

Navigator::Navigator(int width, int height)
    : impl_(std::make_unique<Impl>(Impl{width, height, std::vector<Impl::Node>(width * height)})) {}

Navigator::~Navigator() = default;

void Navigator::block(Cell cell) {
    if (Impl::Node* node = impl_->find(cell)) node->closed = true;
}

void Navigator::build(Cell goal) {
    std::queue<Cell> open;
    const auto visit = [&](Cell cell, Cell next) {
        Impl::Node* node = impl_->find(cell);
        if (!node || node->closed) return;
        *node = {.closed = true, .has_way = true, .next = next};
        open.push(cell);
    };
    for (visit(goal, goal); !open.empty(); open.pop()) {
        const Cell from = open.front();
        for (const Cell step : std::array<Cell, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}})
            visit({from.x + step.x, from.y + step.y}, from);
    }
}

Navigator::Cell Navigator::next(Cell from) const {
    const Impl::Node* node = impl_->find(from);
    return node && node->has_way ? node->next : from;
}

} // namespace nav
