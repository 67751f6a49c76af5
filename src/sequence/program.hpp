#pragma once

#include "sequence/outline.hpp"
#include "sequence/step.hpp"

#include <map>
#include <string>
#include <vector>

namespace reprise::detail {

/// One sequence's steps, checked and linked.
class SequenceProgram {
public:
    /// `scene` is null for a sequence of the whole game. Throws an `Error` for a mistake in the steps.
    SequenceProgram(const SequenceRule& rule, const TypeInfo* scene, int number, Rulebook& book);

    const TypeInfo& locals() const { return *locals_; }
    const TypeInfo* scene() const { return scene_; }
    Name name() const { return outline_.name; }
    int number() const { return outline_.program; }
    const SequenceOutline& outline() const { return outline_; }
    std::span<const SequenceStep> steps() const { return steps_; }
    /// How many steps an instance is in at most.
    std::size_t width() const { return width_; }

    /// Throws an `Error` if there is none, for an index may come from the inspector.
    const SequenceStep& operator[](int index) const;
    /// Whether there is a step of that kind at that index, as there is unless someone has edited the instance.
    bool has(const ActiveStep& step) const;
    /// Throws an `Error` if it has no such step.
    const SequenceStep& operator[](const ActiveStep& step) const;
    int end(int index) const { return index + (*this)[index].size; }
    /// Whether `inner` is `outer`, or lies in it.
    bool holds(int outer, int inner) const { return outer <= inner && inner < end(outer); }
    /// The step that follows in the same block, or -1.
    int next(int index) const { return end(index) < end((*this)[index].parent) ? end(index) : -1; }
    /// The step that `from` jumps to. Throws an `Error` if there is none, or it cannot be entered from there.
    int find_jump(int from, Name target) const;

    /// For messages: `the step "ask+1" of Greeting at gate.cpp:12`.
    std::string describe(int index) const;

private:
    void link();
    void find_event(int index, Rulebook& book);
    void check_loops() const;
    void make_outline();

    const TypeInfo* locals_;
    const TypeInfo* scene_;
    std::vector<SequenceStep> steps_;
    std::map<Name, int> names_;
    SequenceOutline outline_;
    std::size_t width_ = 1;
};

/// All sequences of a game.
class SequenceLibrary {
public:
    explicit SequenceLibrary(Rulebook& book);
    /// Throws an `Error` if the game declares no sequence.
    static const SequenceLibrary& of(const World& world);

    std::span<const SequenceProgram> programs() const { return programs_; }
    /// The scene's own, or else the game's; null if there is neither. A null `scene` is the game-wide world.
    const SequenceProgram* find(const TypeInfo& locals, const TypeInfo* scene) const;
    /// Throws an `Error` that says where it is declared instead, if anywhere.
    const SequenceProgram& get(const TypeInfo& locals, const TypeInfo* scene, SourceLine source) const;
    const SequenceProgram& of(const Sequence& instance) const;

private:
    void check_calls(const SequenceProgram& program) const;
    void check_migrations(std::span<const StepMigration> migrations) const;

    std::vector<SequenceProgram> programs_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> by_types_; ///< by the indices of the locals and the scene
};

} // namespace reprise::detail
