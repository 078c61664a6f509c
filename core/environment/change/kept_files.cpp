#include "environment/change/kept_files.h"

#include "base/text.h"
#include "environment/integration/activation.h"
#include "system/file_tree.h"

namespace torchsetup {

QString keptFolderIn(const QString& prefix) {
    return ownFolderIn(prefix) + "/kept";
}

QString keptPathFor(const QString& path, const QString& prefix) {
    const auto isFree = [&](QString candidate) {
        if (isThere(candidate)) {
            return false;
        }
        while (!isThere(candidate)) {
            candidate = parentOf(candidate);
        }
        return candidate.size() <= prefix.size() || isFolder(QFileInfo(candidate));
    };
    const QString relative = path.sliced(prefix.size());
    QString kept = keptFolderIn(prefix) + relative;
    constexpr int mostCopies = 1000;
    for (int number = 2; !isFree(kept) && number < mostCopies; ++number) {
        kept = keptFolderIn(prefix) + '/' + QString::number(number) + relative;
    }
    return kept;
}

Note filesSetAsideNote(const QString& prefix) {
    return {"files-set-aside", Note::Level::Warning,
            Text::tr("Some files that were edited or added by hand were replaced. They are kept in %1")
                .arg(nativePath(keptFolderIn(prefix)))};
}

} // namespace torchsetup
