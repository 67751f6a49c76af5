// A mock of a store's SDK, such as Steamworks. It knows nothing of the engine, and prints what it is asked to do.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace store {

class Client {
public:
    /// Called from `run_callbacks` when the overlay opens or closes.
    std::function<void(bool open)> on_overlay;

    /// To be called once a frame.
    void run_callbacks();
    /// The overlay opens for a moment, to celebrate.
    void unlock(const std::string& achievement);
    /// Calls `answer` with the score's rank, later, and on another thread where there are threads.
    void submit_score(int score, std::function<void(int rank)> answer);

private:
    bool connected_ = false;
    bool overlay_open_ = false;
    int overlay_frames_ = 0;
    int answer_frames_ = 0;
    std::vector<std::function<void()>> answers_;
};

} // namespace store
