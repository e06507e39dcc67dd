#include "tests/bench/peer.hpp"

#include <fnmatch.h>
#include <map>

#include "tests/bench/measure.h"

namespace peer
{

struct Library : bench_peer {
    std::vector<std::pair<const char *, Prepare>> cases;
};

void *open(const bench_peer *self, const char *case_name, const bench *ours)
{
    cv::setNumThreads(0);
    for (const auto &[pattern, prepare] : static_cast<const Library *>(self)->cases) {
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

} // namespace peer

bool register_peer(const char *library, const char *pattern, Prepare prepare) noexcept
{
    static std::map<std::string, peer::Library> libraries;
    peer::Library &entry = libraries[library];
    if (entry.cases.empty()) {
        entry = {{library, peer::open, peer::run, peer::agrees, peer::close}, {}};
        bench_register_peer(&entry);
    }
    entry.cases.emplace_back(pattern, prepare);
    return true;
}
