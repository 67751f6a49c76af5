#include "app/run.hpp"

#include "app/injection.hpp"
#include "app/warn.hpp"

namespace reprise {

void Run::add_source(InputSource& source) {
    sources_.push_back(&source);
    const SourceTraits added = source.traits();
    traits_.controls_until = std::max(traits_.controls_until, added.controls_until);
    traits_.known_until = std::max(traits_.known_until, added.known_until);
    traits_.ignores_quit = traits_.ignores_quit || added.ignores_quit;
    if (added.recording) traits_.recording = added.recording;
}

void Run::tick() {
    played_live_ = takes_live_input();
    input_.clear();
    input_.injections.swap(injected_);
    for (InputSource* source : sources_) source->fill(*this, input_);
    for (TickConsumer* consumer : consumers_) consumer->before_tick(*this);
    step(input_);
    present_ = simulation_.tick();
    if (!stopped() && simulation_.quit_requested() && !traits_.ignores_quit) ending_ = Ending::quit;
    for (TickConsumer* consumer : consumers_) consumer->after_tick(*this);
}

void Run::repeat_tick(const InputFrame& input) {
    for (InputSource* source : sources_) source->skip(*this);
    for (TickConsumer* consumer : consumers_) consumer->before_repeat(*this);
    step(input);
}

void Run::step(const InputFrame& input) {
    try {
        simulation_.step(input);
    } catch (const BrokenInvariant& broken) {
        if (on_broken_invariant) return on_broken_invariant(broken);
        if (!stopped()) stop(broken.what());
    }
}

void Run::take_over() {
    present_ = simulation_.tick();
    for (TickConsumer* consumer : consumers_) consumer->cut(*this);
    std::erase_if(sources_, [this](InputSource* source) { return !source->take_over(*this); });
    traits_ = {};
    ending_ = Ending::none;
    failure_.clear();
}

void Run::quit() {
    if (ended()) return;
    inject(event_injection(QuitRequested{}));
    tick();
}

void Run::finish() {
    // One file that cannot be written must not cost the others.
    std::string errors;
    for (TickConsumer* consumer : consumers_) {
        try {
            consumer->finish(*this);
        } catch (const Error& error) {
            errors.append(errors.empty() ? "" : "\n").append(error.what());
        }
    }
    if (!errors.empty()) throw Error(errors);
}

void Run::report(std::string failure) {
    failure_ = std::move(failure);
    if (!quiet_) tell("error: {}", failure_);
}

void Run::stop(std::string failure) {
    ending_ = Ending::stopped;
    for (TickConsumer* consumer : consumers_) consumer->stopped();
    report(std::move(failure));
}

bool Run::waiting() const { return std::ranges::any_of(sources_, &InputSource::waiting); }

bool Run::ended() const {
    const Recording* played = recording();
    return ending_ != Ending::none || simulation_.tick() >= end_ || (played && simulation_.tick() >= played->end);
}

} // namespace reprise
