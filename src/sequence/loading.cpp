#include "core/internal.hpp"
#include "sequence/rules.hpp"
#include "sequence/step_patch.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <map>

namespace reprise::detail {
namespace {

bool has_steps_of(const SequenceProgram& program, const Sequence& state) {
    return std::ranges::all_of(state.steps, [&](const ActiveStep& step) { return program.has(step); });
}

/// Fits the instances of one loaded world to this build's sequences.
class SequenceLoader {
public:
    SequenceLoader(World& game_wide, std::vector<std::string>& losses)
        : world_(game_wide), universe_(WorldData::of(game_wide).universe), library_(SequenceLibrary::of(game_wide)),
          saved_(game_wide.get<const SequenceOutlines>().started), losses_(losses) {}

    bool fit() {
        std::vector<Entity> instances;
        for (const auto& world_data : universe_.scenes.all()) {
            // A query would pass over the inactive ones.
            for (const Table* table : world_data->tables()) {
                if (!table->has(component_type<Sequence>())) continue;
                for (std::size_t row = 0; row < table->size(); ++row) {
                    if (world_.alive(table->entity(row))) instances.push_back(table->entity(row));
                }
            }
        }
        const auto is_current = [&](const SequenceOutline& outline) {
            const std::span programs = library_.programs();
            return outline.program >= 0 && outline.program < std::ssize(programs) &&
                   programs[outline.program].outline() == outline;
        };
        const auto is_in_place = [&](Entity instance) {
            const SequenceProgram* program = program_for(instance);
            const Sequence& state = world_.get<const Sequence>(instance);
            return program && program->number() == state.program && has_steps_of(*program, state);
        };
        if (std::ranges::all_of(saved_, is_current) && std::ranges::all_of(instances, is_in_place)) return false;

        for (const Entity instance : instances) fit(instance);
        // Only now, for cancelling looks at the steps of callers and callees.
        for (const Entity instance : to_cancel_) cancel_sequence(world_, instance);
        std::vector<SequenceOutline>& outlines = world_.get<SequenceOutlines>().started;
        outlines.clear();
        for (const auto& [number, program] : running_) outlines.push_back(program->outline());
        return true;
    }

private:
    /// By the type of its locals, which migrations have renamed by now.
    const SequenceProgram* program_for(Entity instance) const {
        const TypeInfo* scene = WorldData::of(*world_of(world_, instance)).rules.scene;
        for (const TypeInfo* type : components_of(world_, instance)) {
            if (const SequenceProgram* program = library_.find(*type, scene)) return program;
        }
        return nullptr;
    }

    void fit(Entity entity) {
        const SequenceProgram* program = program_for(entity);
        auto& state = world_.get<Sequence>(entity);
        const std::vector<ActiveStep> before = state.steps;
        if (!program) {
            // If its struct has gone too, that is the loss, unless the game has dropped it on purpose.
            if (components_of(world_, entity).size() > 1) {
                losses_.push_back(
                    fmt::format("the sequence {} was stopped: its scene has it no more", state.name.view()));
            }
            world_.destroy(entity);
            return release(before, {});
        }
        const auto outline = std::ranges::find(saved_, state.program, &SequenceOutline::program);
        state.program = program->number();
        state.name = program->name();
        running_[program->number()] = program;
        if (before.empty() || (outline != saved_.end() && outline->steps == program->outline().steps &&
                               outline->migrations == program->outline().migrations && has_steps_of(*program, state))) {
            return;
        }

        const SequenceInstance instance{{world_, entity, state.owner, *program}, state};
        const StepPatch* patch = outline != saved_.end() ? patch_for(*outline, *program) : nullptr;
        if (!patch)
            losses_.push_back(fmt::format("the sequence {} was cancelled: its outline is corrupt", state.name.view()));
        if (!patch || !patch->apply(instance, losses_)) {
            // From here, cancelling runs the clean-up of the whole sequence.
            state.steps.assign(1, {.phase = ActiveStep::Phase::ends});
            to_cancel_.push_back(entity);
        }
        release(before, state.steps);
    }

    /// Null if the outline is corrupt.
    const StepPatch* patch_for(const SequenceOutline& saved, const SequenceProgram& program) {
        const std::pair key{saved.program, program.number()};
        if (!patches_.contains(key) && !OutlineTree::is_valid(saved.steps)) return nullptr;
        const std::span migrations = universe_.rules.book().migrations().list().steps;
        return &patches_.try_emplace(key, saved, program, migrations).first->second;
    }

    /// Lets go of what the steps that were not kept waited for.
    void release(std::span<const ActiveStep> before, std::span<const ActiveStep> after) {
        for (const ActiveStep& step : before) {
            if (step.timer && std::ranges::count(after, step.timer, &ActiveStep::timer) == 0) world_.cancel(step.timer);
            if (!step.child || std::ranges::count(after, step.child, &ActiveStep::child) > 0) continue;
            if (is_dialogue(step.kind)) world_.destroy(step.child);
            if (auto* callee = step.kind == StepKind::call ? world_.try_get<Sequence>(step.child) : nullptr) {
                callee->caller = {};
                to_cancel_.push_back(step.child);
            }
        }
    }

    World& world_;
    Universe& universe_;
    const SequenceLibrary& library_;
    const std::vector<SequenceOutline>& saved_;
    std::vector<std::string>& losses_;
    std::map<std::pair<int, int>, StepPatch> patches_;
    std::map<int, const SequenceProgram*> running_;
    std::vector<Entity> to_cancel_;
};

} // namespace

bool fit_loaded_sequences(World& game_wide, std::vector<std::string>& losses) {
    return SequenceLoader{game_wide, losses}.fit();
}

} // namespace reprise::detail
