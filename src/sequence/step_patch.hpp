#pragma once

#include "sequence/instance.hpp"
#include "sequence/step_matching.hpp"

#include <map>
#include <string>

namespace reprise::detail {

/// Carries instances over from a save's outline of a sequence to this build's steps.
class StepPatch {
public:
    /// `saved` must be valid.
    StepPatch(const SequenceOutline& saved, const SequenceProgram& program, std::span<const StepMigration> migrations);
    StepPatch(const StepPatch&) = delete;
    StepPatch& operator=(const StepPatch&) = delete;

    /// Replaces the instance's active steps, and adds a loss for each guess. False if it has no place to go on from.
    bool apply(const SequenceInstance& instance, std::vector<std::string>& losses) const;

private:
    /// Where an active step goes on.
    struct Place {
        enum class Kind : std::uint8_t {
            same,       ///< the step is still there
            near,       ///< it has gone, and this is what stands there
            redirected, ///< by `dropped_step`
            dropped,    ///< its branch has gone; this is the step that held that
            nowhere,
        };

        Kind kind = Kind::nowhere;
        int index = 0;
        ActiveStep::Phase phase = ActiveStep::Phase::begins;
        bool doubtful = false;
    };

    std::vector<OutlineStep> migrated(const SequenceOutline& saved, std::span<const StepMigration> migrations);
    Place place_of(const ActiveStep& step) const;
    Place place_near(int gone) const;
    bool can_keep(const World& world, const ActiveStep& step, int index) const;
    bool runs_beside(int a, int b) const;
    void add_enclosing_steps(const SequenceInstance& instance, std::span<const ActiveStep> before) const;
    void add_new_branches(const SequenceInstance& instance, std::span<const ActiveStep> before) const;
    std::string describe_loss(const ActiveStep& step, std::string_view outcome) const;

    const SequenceProgram& program_;
    OutlineTree current_;
    std::map<int, Name> redirects_; ///< by the index of a dropped step; `migrated` fills it
    OutlineTree old_;
    StepMatching matching_;
};

} // namespace reprise::detail
