#pragma once

#include "app/run_setup.hpp"

namespace reprise {

/// While it lives, a page can download the run as a recording or a save, and have a file checked before it opens it.
class Transfers final : FileRequests, NonCopyable {
public:
    explicit Transfers(RunSetup& setup) : setup_(setup) { answer_file_requests(*this); }
    ~Transfers() { stop_file_requests(*this); }

    /// Whether the page is asking the player a question.
    bool held() const { return held_; }

private:
    void store_values() override { setup_.store_values(); }
    void hold(bool held) override { held_ = held; }
    void write_recording(const std::string& file) override;
    void write_save(const std::string& file) override { setup_.run().simulation().save(file); }
    std::string check(const std::string& file) override;

    void expect_title(const std::string& title, const std::string& file) const;

    RunSetup& setup_;
    bool held_ = false;
};

} // namespace reprise
