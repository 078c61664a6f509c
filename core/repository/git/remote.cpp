#include "repository/git/remote.h"

#include "base/credentials.h"
#include "base/files.h"
#include "base/text.h"
#include "base/try.h"
#include "repository/tree_writer.h"

#include <QDeadlineTimer>
#include <QFileDevice>
#include <QRegularExpression>

namespace torchsetup {
namespace {

constexpr const char* gitFlush = "0000";
constexpr const char* gitDelimiter = "0001";
constexpr const char* refsService = "/info/refs?service=git-upload-pack";
constexpr const char* packService = "/git-upload-pack";

QByteArray packetLine(const QByteArray& text) {
    return QByteArray::number(text.size() + 5, 16).rightJustified(4, '0') + text + '\n';
}

// Takes the whole lines off the buffer's start. False when it holds something else, or a line is refused.
bool takePacketLines(QByteArray& buffer, const std::function<bool(QByteArrayView)>& take) {
    qsizetype at = 0;
    while (buffer.size() - at >= 4) {
        bool isNumber = false;
        const qsizetype length = std::max<qsizetype>(buffer.mid(at, 4).toUShort(&isNumber, 16), 4);
        if (!isNumber) {
            return false;
        }
        if (buffer.size() - at < length) {
            break;
        }
        if (length > 4 && !take(QByteArrayView(buffer).sliced(at + 4, length - 4))) {
            return false;
        }
        at += length;
    }
    buffer.remove(0, at);
    return true;
}

} // namespace

Failed GitRemote::whyNot(const Transfer& transfer, bool isGarbled) const {
    const QString shown = url_.toString(QUrl::RemoveUserInfo);
    const QString takeZip = Text::tr("You can also download the project's ZIP in your browser, and give that.");
    if (transfer.head().saysNotHere() || isGarbled) {
        return fail("no-such-repository", Text::tr("There is no public git repository at %1.").arg(shown),
                    Text::tr("Check the address.") + Text::gap() + takeZip,
                    isGarbled ? QString() : transfer.whyItFailed());
    }
    if (const auto named = failureFor(transfer.fault(), url_.host(), transfer.whyItFailed())) {
        return *named;
    }
    return fail("repository-unreachable", Text::tr("The repository at %1 could not be downloaded.").arg(shown),
                Text::tr("Check your internet connection and proxy, then try again.") + Text::gap() + takeZip,
                transfer.whyItFailed());
}

Result<QUrl> GitRemote::ask(const QString& service, const QByteArray& body, const LineSink& take) const {
    // A server may count objects for a while before it says anything.
    const std::chrono::milliseconds silence(qRound64(60'000 * timeoutScale()));
    // Some hosts answer only what calls itself git.
    RequestParts parts{{"User-Agent: git/2.0 (TorchSetup/" TORCH_SETUP_VERSION ")"}, body};
    if (body.isEmpty() || isVersion2_) {
        parts.headers << "Git-Protocol: version=2";
    }
    if (!body.isEmpty()) {
        parts.headers << "Content-Type: application/x-git-upload-pack-request"
                      << "Accept: application/x-git-upload-pack-result";
    }
    QByteArray buffer;
    QString complaint;
    bool isGarbled = false;
    QDeadlineTimer deadline(silence);
    const auto takeLine = [&](QByteArrayView line) {
        if (line.startsWith("ERR ") || line.startsWith('\3')) {
            complaint = QString::fromUtf8(line).remove('\3').trimmed();
            return false;
        }
        return take(line);
    };
    Connections connections;
    const Transfer transfer(
        connections, QUrl(url_.toString(QUrl::FullyEncoded) + service), {},
        [&](QByteArrayView bytes) {
            deadline.setRemainingTime(silence);
            isGarbled = !takePacketLines(buffer.append(bytes), takeLine);
            return !isGarbled;
        },
        parts);
    while (!transfer.isOver() && !deadline.hasExpired() && !task_.isCancelled()) {
        deadline += connections.poll();
    }
    if (task_.isCancelled()) {
        return cancelled();
    }
    if (!complaint.isEmpty()) {
        return fail("repository-refused", Text::tr("The repository's server says: %1").arg(complaint),
                    Text::tr("Check the address."));
    }
    return transfer.succeeded() ? Result<QUrl>(transfer.head().finalUrl) : whyNot(transfer, isGarbled);
}

void GitRemote::addRef(QByteArrayView line) {
    static const QRegularExpression ref(
        R"(\A([0-9a-f]{40}) (?:refs/(?:heads|tags)/([^\s\x00^]+)|(HEAD))(?:[\s\x00]|\z))");
    if (const auto match = ref.match(QString::fromUtf8(line)); match.hasMatch()) {
        refs_.insert(match.captured(2) + match.captured(3), match.captured(1).toLatin1());
    }
}

Result<> GitRemote::readAdvertisement() {
    const auto answered = ask(refsService, {}, [this](QByteArrayView view) {
        const QByteArray line = view.toByteArray().trimmed();
        isVersion2_ = isVersion2_ || line == "version 2";
        if (line.startsWith("fetch=") || line.contains('\0')) {
            capabilities_ = line.mid(line.indexOf(isVersion2_ ? '=' : '\0') + 1).split(' ');
        }
        addRef(line);
        return true;
    });
    TRY(answered);
    // A repository that was renamed answers from its new address.
    QUrl moved = answered->adjusted(QUrl::RemoveQuery);
    moved.setPath(moved.path().section("/info/refs", 0, 0));
    url_ = withCredentialsOf(moved, url_);
    if (!isVersion2_) {
        return {};
    }
    const QByteArray request = packetLine("command=ls-refs") + gitDelimiter + packetLine("ref-prefix HEAD") +
                               packetLine("ref-prefix refs/heads/") + packetLine("ref-prefix refs/tags/") + gitFlush;
    TRY(ask(packService, request, [this](QByteArrayView line) {
        addRef(line);
        return true;
    }));
    return {};
}

Result<GitRemote> GitRemote::open(const QUrl& url, const Task& task) {
    GitRemote remote(url, task);
    const auto read = remote.readAdvertisement();
    // A page's address lacks the ending that some hosts insist on.
    if (!read && read.error().code == "no-such-repository" && !url.path().endsWith(".git")) {
        if (auto withEnding = open(QUrl(url.toString(QUrl::FullyEncoded) + ".git"), task)) {
            return withEnding;
        }
    }
    TRY(read);
    return remote;
}

QByteArray GitRemote::fetchRequest(const QByteArray& commit, int depth, bool withFiles) const {
    QByteArray limits =
        capabilities_.contains("shallow") ? packetLine("deepen " + QByteArray::number(depth)) : QByteArray();
    limits += withFiles ? QByteArray() : packetLine("filter blob:none");
    if (isVersion2_) {
        return packetLine("command=fetch") + gitDelimiter + packetLine("ofs-delta") + packetLine("want " + commit) +
               limits + packetLine("done") + gitFlush;
    }
    const QByteArray wishes = withFiles ? " side-band-64k ofs-delta" : " side-band-64k ofs-delta filter";
    if (std::ranges::count(refs_, commit) > 0 || capabilities_.contains("allow-reachable-sha1-in-want")) {
        return packetLine("want " + commit + wishes) + limits + gitFlush + packetLine("done");
    }
    // Such a server gives only what it has named, so the commit must be found in the whole history.
    QByteArray wants;
    for (const QByteArray& id : refs_) {
        wants += packetLine("want " + id + (wants.isEmpty() ? wishes : QByteArray()));
    }
    return wants + (withFiles ? QByteArray() : packetLine("filter blob:none")) + gitFlush + packetLine("done");
}

Result<> GitRemote::fetch(const QByteArray& commit, int depth, bool withFiles, QFileDevice& pack) const {
    constexpr qint64 bytesBetweenReports = 8 * mebibyte;
    Result<> stored;
    const auto asked = ask(packService, fetchRequest(commit, depth, withFiles), [&](QByteArrayView line) {
        // The other lines tell of progress, and of where the history is cut.
        if (!line.startsWith('\1')) {
            return true;
        }
        const qint64 before = pack.pos();
        if (pack.write(line.data() + 1, line.size() - 1) != line.size() - 1) {
            stored = cannotWrite(pack.fileName(), pack.errorString());
        } else if (pack.pos() > largestProjectBytes) {
            stored = projectTooLarge();
        } else if (pack.pos() / bytesBetweenReports > before / bytesBetweenReports) {
            task_.announceWork(Text::tr("Downloading the project: %1 so far...").arg(formatBytes(pack.pos())));
        }
        return stored.has_value();
    });
    TRY(stored);
    TRY(asked);
    return pack.flush() ? Result<>() : cannotWrite(pack.fileName(), pack.errorString());
}

} // namespace torchsetup
