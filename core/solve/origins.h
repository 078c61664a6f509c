#pragma once

#include "solve/attempt.h"
#include "sources/origin_pages.h"

namespace torchsetup {

// Knows where each package of one resolution may come from. It asks no solver.
class Origins {
public:
    // The files that a package is bound to, and where they are.
    struct Binding {
        std::vector<WheelLink> files;
        PackageOrigin origin;
    };

    Origins(const SolveContext& context, OriginPages& pages) : context_(context), pages_(pages) {}

    // Reads the places that the project and the installed packages name. Call it first.
    Result<> read();
    // Fails if a private index does not answer.
    Result<> checkIndexesAnswer();
    // Without the main one.
    const PackageIndexes& indexes() const { return indexes_; }
    // Adds a file that the solver may take beside those of the indexes.
    void offer(const WheelLink& file, const PackageOrigin& origin);

    // Of the project or of an installed package, or else of the first private index that has the name.
    Result<std::optional<Binding>> bindingOf(const QString& name);

    void prefetch(const QStringList& names) { pages_.prefetch(indexes_.extras, names); }
    // For a file on a page of links, or one that was offered.
    std::optional<Binding> findListed(const QUrl& file) const;
    // The address, with the password of a known index on its server.
    QString withLogin(const QString& address) const { return withKnownCredentials(address, known_); }

    // True if the project binds this installed package to a place that it did not come from.
    bool isFromElsewhere(const Distribution& package) const;
    // True if only its own origin could replace this installed package, and no other version is available there.
    bool isHeld(const Distribution& package) const;
    // True unless the package from that origin is only a namesake of the installed one.
    bool mayReplace(const Distribution& package, const PackageOrigin& origin);

    // A wheel that a browser saved under another name, as "numpy (1).whl". A solver gets its outline.
    struct Renamed {
        WheelLink file;
        Outline outline;
    };
    const std::vector<Renamed>& renamed() const { return renamed_; }

private:
    void bindLockedFiles();
    Result<> bindToOwnIndexes();
    void bindInstalled();
    void bind(const QString& name, const Binding& binding);
    bool isChosenElsewhere(const QString& name) const;

    const SolveContext& context_;
    OriginPages& pages_;
    PackageIndexes indexes_;
    std::vector<Renamed> renamed_;
    QStringList known_; // every index and page, with its password
    QHash<QString, Binding> bindings_;
    QSet<QString> byProject_;
    QHash<QString, Binding> listed_; // by the file's address
    QHash<QString, bool> isOnIndex_; // by installed package and index
};

// Two addresses of one file compare equal in this form.
QString keyOfFile(const QUrl& file);

// torch's own packages, and those that come with it.
bool isTorchsOwn(const QString& name, const Catalog& catalog);

} // namespace torchsetup
