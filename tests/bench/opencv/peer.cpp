#include "tests/bench/opencv/peer.hpp"

#include <fnmatch.h>

#include "tests/bench/measure.h"

namespace peer
{

std::vector<std::pair<const char *, Prepare>> &registered()
{
    static std::vector<std::pair<const char *, Prepare>> peers;
    return peers;
}

void *open(const char *case_name, const bench *ours)
{
    cv::setNumThreads(0);
    for (const auto &[pattern, prepare] : registered()) {
        if (fnmatch(pattern, case_name, 0) == 0) {
            auto *work = new Work(prepare(*ours));
            work->run();
            return work;
        }
    }
    return nullptr;
}

void run(void *work)
{
    static_cast<Work *>(work)->run();
}

bool agrees(void *work)
{
    return static_cast<Work *>(work)->agrees();
}

void close(void *work)
{
    delete static_cast<Work *>(work);
}

const bench_peer opencv = {"OpenCV " CV_VERSION, open, run, agrees, close};

} // namespace peer

bool register_peer(const char *pattern, Prepare prepare) noexcept
{
    bench_linked_peer = &peer::opencv;
    peer::registered().emplace_back(pattern, prepare);
    return true;
}
