#pragma once

#include "environment/cache/store.h"

namespace torchsetup {

// A wheel without the libraries that the store has. They are nine tenths of torch, so this is what makes a second
// environment quick.
class ThinWheel {
public:
    struct Setting {
        const Store& store;
        const SharedFiles& shared;
        Store::Proof proof;
        QString staging;
        QString temporaryFolder;
    };

    // The wheel itself, whole.
    explicit ThinWheel(QString wheel = {}) : path_(std::move(wheel)) {}
    // Also the whole wheel, when nothing can be left out.
    static ThinWheel of(const QString& wheel, const Setting& setting, const Task& task);

    const QString& path() const { return path_; }
    // Once it has been unpacked: puts the libraries into their places, and into its RECORD.
    Result<> completeIn(const QString& staging) const;

private:
    struct Library {
        QString member;
        QString recordLine;
        QString link; // made first, so that nothing can take the file from the store meanwhile
    };

    QString path_;
    std::vector<Library> libraries_;
};

} // namespace torchsetup
