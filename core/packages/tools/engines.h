#pragma once

#include "base/text.h"
#include "packages/tools/pip.h"
#include "packages/tools/uv.h"
#include "request/request.h"

#include <atomic>

namespace torchsetup {

// uv and pip for one run. It turns from uv to pip, with a note, when uv cannot do its work.
class Engines {
public:
    // A newer pip is fetched into `wheelFolder`.
    Engines(InstallerKind kind, const QString& temporaryFolder, const QString& wheelFolder,
            const InstallerMessages& messages)
        : uv(temporaryFolder, messages), pip(temporaryFolder, wheelFolder, messages),
          usesUv_(kind == InstallerKind::Uv) {}

    bool usesUv() const { return usesUv_; }
    static bool isBlocked(const Error& error) { return error.code == uvBlocked; }

    // An antivirus program often lets go of a file after a moment, so uv gets a second try.
    template <class Work>
    auto run(const Work& work, const Task& task, const std::function<bool(const Error&)>& isUvsFault = isBlocked) {
        for (int attempt = 1; usesUv_; ++attempt) {
            auto result = work(uv);
            if (result || result.error().isCancelled() || !isUvsFault(result.error())) {
                return result;
            }
            task.log("uv failed: " + result.error().detail);
            if (attempt == 2 && usesUv_.exchange(false)) {
                task.notify({"uv-replaced-by-pip", Note::Level::Info,
                             Text::tr("uv could not do its work, which is usually an antivirus program's doing, so pip "
                                      "takes over. That is slower.")});
            }
            task.sleep(std::chrono::milliseconds(500));
        }
        return work(pip);
    }

    Uv uv;
    Pip pip;

private:
    std::atomic<bool> usesUv_;
};

} // namespace torchsetup
