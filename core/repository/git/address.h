#pragma once

#include <QUrl>

#include <optional>

namespace torchsetup {

// A repository, as its page or its clone command names it.
struct RepositoryAddress {
    QUrl url;
    // What follows /tree/ in a page's address: a branch, a tag or a commit, and then perhaps a path. Only the server
    // can tell where the one ends.
    QString place;

    QString name() const;
    // With no secret, and the same for every spelling of the address.
    QString shown() const;
};

// Nothing for text that is no address. One for SSH is read over HTTPS, which needs no key.
std::optional<RepositoryAddress> parseRepositoryAddress(const QString& typed);

} // namespace torchsetup
