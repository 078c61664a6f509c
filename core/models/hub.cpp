#include "models/hub.h"

#include "base/task_group.h"
#include "base/try.h"
#include "download/http.h"

#include <QDeadlineTimer>

namespace torchsetup {
namespace {

// What one source has said of a model.
struct HubAnswer {
    Reply reply;
    Json info = Json::object();
    bool usedToken = false;
    bool isRedirected = false; // to another site, so that it is no mirror at all

    QString commit() const {
        static const QRegularExpression form(R"(\A[0-9a-f]{40}\z)");
        return isRedirected ? QString() : form.match(textOrEmpty(info, "sha")).captured();
    }
};

QByteArray authorizationFor(const Source& source, const Hub& hub) {
    return source.isHuggingFace && !hub.token.isEmpty() ? "Bearer " + hub.token.toUtf8() : QByteArray();
}

bool isOnSite(const QUrl& url, const Source& source) {
    const auto site = [](const QUrl& each) {
        return each.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery);
    };
    return site(url) == site(QUrl(source.address));
}

Reply askHub(const QUrl& url, const QByteArray& authorization, bool isPatient, const Task& task) {
    Reply reply = httpGet(url, task, {}, nullptr, authorization);
    for (int retry = 1; retry <= 2 && isPatient && (reply.fault == NetworkFault::Busy || reply.head.status >= 500);
         ++retry) {
        const auto wait = std::max(reply.head.retryAfter, std::chrono::seconds(retry));
        if (wait > longestRetryAfter || !task.sleep(wait)) {
            break;
        }
        reply = httpGet(url, task, {}, nullptr, authorization);
    }
    return reply;
}

HubAnswer askAbout(const WantedModel& model, const Source& source, const Hub& hub, const Task& task) {
    const QByteArray revision = QUrl::toPercentEncoding(model.revision.isEmpty() ? "main" : model.revision);
    const QUrl url(fileUrlIn(QUrl(source.address), "api/models/" + model.id + "/revision/").toEncoded() + revision);
    HubAnswer answer{askHub(url, {}, hub.isPatient, task)};
    if (const QByteArray authorization = authorizationFor(source, hub);
        answer.reply.head.saysNotHere() && !authorization.isEmpty()) {
        answer = {.reply = askHub(url, authorization, hub.isPatient, task), .usedToken = true};
    }
    answer.info = objectOrEmpty(answer.reply.body);
    answer.isRedirected = answer.reply.head.status != 0 && !isOnSite(answer.reply.head.finalUrl, source);
    return answer;
}

// A blocked source stays silent, so the others get only a moment after the first has answered.
std::vector<HubAnswer> askAll(const WantedModel& model, const Hub& hub, const Task& task) {
    constexpr std::chrono::milliseconds grace(2000);
    constexpr std::chrono::milliseconds longestForSize(5000);
    std::vector<HubAnswer> answers(hub.sources.size());
    std::atomic<size_t> left = answers.size();
    std::atomic<bool> isAnswered = false;
    TaskGroup group(task);
    for (size_t index = 0; index < answers.size(); ++index) {
        group.start([&, index](const Task& shared) {
            answers[index] = askAbout(model, hub.sources[index], hub, shared);
            if (!answers[index].commit().isEmpty()) {
                isAnswered = true;
            }
            --left;
            return Result<>();
        });
    }
    group.run([&](const Task& shared) -> Result<> {
        QDeadlineTimer deadline =
            hub.isPatient ? QDeadlineTimer(QDeadlineTimer::Forever) : QDeadlineTimer(longestForSize);
        while (left > 0 && !deadline.hasExpired() && shared.sleep(std::chrono::milliseconds(5))) {
            deadline = isAnswered ? std::min(deadline, QDeadlineTimer(grace)) : deadline;
        }
        return cancelled(); // which ends those that still wait
    });
    std::ignore = group.finish();
    return answers;
}

Failed modelGated(const QString& id, const Hub& hub) {
    return fail("model-gated", Text::tr("%1 is given only to people who have accepted its licence.").arg(id),
                Text::tr("Accept it at %1, and log in with \"hf auth login\" in the environment's terminal. Your token "
                         "goes only to Hugging Face itself, so a mirror cannot help.")
                    .arg(hub.site + '/' + id));
}

Failed whyNotListed(const WantedModel& model, const Hub& hub, const std::vector<HubAnswer>& answers) {
    WorstFault worst;
    QStringList details;
    bool isAbsent = false;
    for (size_t index = 0; index < answers.size(); ++index) {
        const Reply& reply = answers[index].reply;
        const Source& source = hub.sources[index];
        if (reply.fault == NetworkFault::Busy && source.isHuggingFace) {
            return fail(
                "model-rate-limited", Text::tr("Hugging Face has had too many requests from your network."),
                Text::tr("Try again in %1.")
                    .arg(formatDuration(reply.head.retryAfter.count() > 0 ? reply.head.retryAfter.count() : 300)));
        }
        const bool lacksIt = reply.head.saysNotHere() && (source.isHuggingFace || reply.fault != NetworkFault::Banned);
        isAbsent = isAbsent || lacksIt;
        worst.add(lacksIt ? NetworkFault::None : reply.fault, source.name);
        details << source.name + ": " +
                       (answers[index].isRedirected ? Text::tr("it only leads to another site")
                        : reply.failure.isEmpty()   ? Text::tr("it sent a web page in place of the file")
                                                    : reply.kindOfFailure);
    }
    if (isAbsent) {
        return fail("model-not-found", Text::tr("The model %1 was not found.").arg(model.id),
                    Text::tr("Check its spelling. For a private model, log in first with: hf auth login"),
                    details.join('\n'));
    }
    return failureFor(worst.fault, worst.source, details.join('\n'))
        .value_or(fail("model-hub-unreachable", Text::tr("No source of models answered for %1.").arg(model.id),
                       Text::tr("Check your connection or your proxy, or take the model from a bundle."),
                       details.join('\n')));
}

// Nothing for a folder, an unsafe path or an entry with no size. A malformed hash is left empty.
std::optional<RemoteFile> fileOfEntry(const Json& entry) {
    static const QRegularExpression sha256(R"(\A[0-9a-f]{64}\z)");
    static const QRegularExpression sha1(R"(\A[0-9a-f]{40}\z)");
    const Json large = entry.is_object() ? entry.value("lfs", Json()) : Json();
    RemoteFile file{.name = textOrEmpty(entry, "path"),
                    .sha256 = large.is_object() ? sha256.match(textOrEmpty(large, "oid")).captured() : QString()};
    file.gitSha1 = large.is_object() ? QString() : sha1.match(textOrEmpty(entry, "oid")).captured();
    if (textOrEmpty(entry, "type") != "file" || !isPlainPath(file.name) ||
        !entry.value("size", Json()).is_number_unsigned()) {
        return std::nullopt;
    }
    file.size = std::min<quint64>(entry.at("size").get<quint64>(), 1024 * gibibyte);
    return file;
}

std::optional<std::vector<RemoteFile>> readTree(const QString& id, const QString& commit, const Source& source,
                                                const QByteArray& authorization, bool isPatient, const Task& task) {
    constexpr int mostPages = 50;
    QUrl page = fileUrlIn(QUrl(source.address), "api/models/" + id + "/tree/" + commit);
    page.setQuery("recursive=true");
    std::vector<RemoteFile> files;
    for (int count = 0; count < mostPages; ++count) {
        const Reply reply = askHub(page, authorization, isPatient, task);
        const Json entries = jsonOrNull(reply.body);
        if (!reply.failure.isEmpty() || !entries.is_array()) {
            break;
        }
        for (const Json& entry : entries) {
            if (const auto file = fileOfEntry(entry)) {
                files.push_back(*file);
            }
        }
        if (reply.head.nextPage.isEmpty()) {
            return files;
        }
        // A mirror passes on the link to Hugging Face, and a token must stay on its site.
        page.setQuery(reply.head.nextPage.query(QUrl::FullyEncoded), QUrl::StrictMode);
    }
    return std::nullopt;
}

Result<HubListing> listAfresh(const WantedModel& model, const Hub& hub, const Task& task) {
    const std::vector<HubAnswer> answers = askAll(model, hub, task);
    std::vector<size_t> order;
    for (size_t index = 0; index < answers.size(); ++index) {
        if (!answers[index].commit().isEmpty()) {
            order.insert(hub.sources[index].isHuggingFace ? order.begin() : order.end(), index);
        }
    }
    HubListing listing;
    std::ranges::transform(order, std::back_inserter(listing.sources),
                           [&](size_t index) { return hub.sources[index]; });
    for (const size_t index : order) {
        const HubAnswer& answer = answers[index];
        const Source& source = hub.sources[index];
        listing.commit = answer.commit();
        listing.needsToken = answer.usedToken || answer.info.value("gated", Json()).is_string();
        // Without a token, the hashes of a gated model are hidden.
        const QByteArray authorization = listing.needsToken ? authorizationFor(source, hub) : QByteArray();
        if (const auto files = readTree(model.id, listing.commit, source, authorization, hub.isPatient, task)) {
            listing.files = *files;
            return listing;
        }
    }
    if (task.isCancelled()) {
        return cancelled();
    }
    return listing.needsToken ? modelGated(model.id, hub) : whyNotListed(model, hub, answers);
}

} // namespace

Result<HubListing> Hub::list(const WantedModel& model, const Task& task) const {
    static std::mutex mutex;
    static QHash<QString, std::pair<QDeadlineTimer, Result<HubListing>>> kept;
    QStringList key{model.id, model.revision, token};
    std::ranges::transform(sources, std::back_inserter(key), &Source::address);
    std::unique_lock lock(mutex);
    if (const auto [until, earlier] = kept.value(key.join('\n')); !until.hasExpired() && (earlier || !isPatient)) {
        return earlier;
    }
    lock.unlock();
    const auto listing = listAfresh(model, *this, task);
    lock.lock();
    if (!task.isCancelled()) {
        kept.insert(key.join('\n'), {QDeadlineTimer(std::chrono::minutes(listing ? 5 : 1)), listing});
    }
    return listing;
}

Result<Model> Hub::modelOf(const WantedModel& wanted, const HubListing& listing,
                           const std::vector<RemoteFile>& files) const {
    const QString revision = wanted.revision.isEmpty() ? "main" : wanted.revision;
    std::vector<Source> usable = listing.sources;
    std::erase_if(usable,
                  [&](const Source& each) { return listing.needsToken && authorizationFor(each, *this).isEmpty(); });
    if (usable.empty()) {
        return modelGated(wanted.id, *this);
    }
    Model model{.id = wanted.id,
                .folder = "hub/models--" + QString(wanted.id).replace("/", "--"),
                .ref = revision == listing.commit || !isPlainPath(revision) ? QString() : "refs/" + revision,
                .commit = listing.commit};
    for (RemoteFile file : files) {
        if (!file.hasHash() && listing.needsToken) {
            return modelGated(wanted.id, *this);
        }
        file.mirrors = mirrorsOf(usable, wanted.id + "/resolve/" + listing.commit + '/' + file.name);
        for (Mirror& mirror : file.mirrors) {
            mirror.authorization = listing.needsToken ? authorizationFor(usable.front(), *this) : QByteArray();
        }
        file.name = "snapshots/" + listing.commit + '/' + file.name;
        model.files.push_back(file);
    }
    return model;
}

Result<> Hub::checkAccessTo(const Model& model, const Task& task) const {
    const Mirror mirror =
        model.files.empty() || model.files.back().mirrors.empty() ? Mirror() : model.files.back().mirrors.front();
    if (!mirror.authorization.isEmpty() &&
        httpGet(mirror.url, task, ByteRange{0, 1}, nullptr, mirror.authorization).head.saysNotHere()) {
        return modelGated(model.id, *this);
    }
    return {};
}

} // namespace torchsetup
