// Stands for a third party's library: a class that hides its data, cannot be copied, and knows nothing of the engine.
#pragma once

#include <memory>

namespace nav {

class Navigator {
public:
    struct Cell {
        int x = 0, y = 0;
    };

    Navigator(int width, int height);
    ~Navigator();

    void block(Cell cell);
    /// The slow part: finds the way to `goal` from everywhere.
    void build(Cell goal);
    /// One step nearer to the goal; `from` itself at the goal, or if there is no way.
    Cell next(Cell from) const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace nav
