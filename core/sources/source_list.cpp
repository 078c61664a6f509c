#include "sources/source_list.h"

#include "base/files.h"
#include "base/json.h"
#include "base/platform.h"
#include "base/text.h"

#include <QDir>
#include <QRegularExpression>

namespace torchsetup {
namespace {

enum class Kind { Torch, Pypi, Conda };

std::vector<Source> catalogSources(const Json& list) {
    std::vector<Source> sources;
    for (const Json& entry : list) {
        const QString listing = textField(entry, "listing");
        sources.push_back({entry.at("name").get<QString>(), entry.at("url").get<QString>(),
                           std::clamp(entry.at("connections").get<int>(), 1, 16), true,
                           entry.value("trusted_hashes", false),
                           listing == "flat"   ? Source::Listing::Flat
                           : listing == "none" ? Source::Listing::None
                                               : Source::Listing::ProjectPagesOrFlat});
    }
    return sources;
}

Result<Source> userSource(const QString& typed, Kind kind) {
    // Explorer's "Copy as path" adds quotes.
    QString address = typed.trimmed().remove('"');
    const QUrl url(QString(address).replace("{variant}", "cpu"));
    if (kind != Kind::Conda && address.compare("pypi", Qt::CaseInsensitive) == 0) {
        return Source{"PyPI", "pypi"};
    }
    if ((url.scheme() == "http" || url.scheme() == "https") && url.isValid() && !url.host().isEmpty()) {
        while (address.endsWith('/')) {
            address.chop(1);
        }
        return Source{url.adjusted(QUrl::RemoveUserInfo).authority(), address};
    }
    const QString folder = url.isLocalFile() ? QUrl(address).toLocalFile() : address;
    if (kind == Kind::Torch && !folder.isEmpty() && QFileInfo(folder.section("{variant}", 0, 0)).isDir()) {
        return Source{nativePath(folder), QDir(folder).absolutePath()};
    }
    static const QRegularExpression channelName(R"(\A\w[\w./-]*\z)");
    if (kind == Kind::Conda && address.contains(channelName)) {
        return Source{address, address};
    }
    return wrongUsage("bad-source", Text::tr("\"%1\" is not a source that can be used.").arg(typed),
                      kind == Kind::Torch
                          ? Text::tr("Give an address that starts with https://, or a folder that exists.")
                          : Text::tr("Give an address that starts with https://."));
}

// With no addresses, the list stays as it is.
Result<> replace(std::vector<Source>& list, const QStringList& addresses, Kind kind) {
    std::vector<Source> chosen;
    for (const QString& address : addresses) {
        const auto listed = std::ranges::find_if(list, [&](const Source& source) {
            return source.name.compare(address.trimmed(), Qt::CaseInsensitive) == 0;
        });
        auto source = listed != list.end() ? *listed : userSource(address, kind);
        if (!source) {
            return failureOf(source);
        }
        if (source->listing == Source::Listing::None) {
            source->listing = Source::Listing::ProjectPagesOrFlat;
        }
        // Two sources on one host must still be told apart.
        if (std::ranges::find(chosen, source->name, &Source::name) != chosen.end()) {
            source->name = QUrl(source->address).toDisplayString(QUrl::RemoveUserInfo);
        }
        chosen.push_back(*source);
    }
    if (!chosen.empty()) {
        list = chosen;
    }
    return {};
}

Result<> replaceAll(SourceList& list, const QStringList& torch, const QStringList& pypi, const QStringList& conda) {
    return replace(list.torch, torch, Kind::Torch)
        .and_then([&] { return replace(list.pypi, pypi, Kind::Pypi); })
        .and_then([&] { return replace(list.conda, conda, Kind::Conda); });
}

Result<SourceList> readSourcesFile(const QString& path) {
    const auto bytes = readFile(path, mebibyte);
    if (!bytes) {
        return failureOf(bytes);
    }
    try {
        const Json file = parseJson(decodeText(*bytes));
        if (file.value("format", 1) > 1) {
            return fail("format-too-new", Text::tr("%1 was saved by a newer Torch Setup.").arg(nativePath(path)),
                        Text::tr("Update Torch Setup."));
        }
        // A list is of plain addresses, or of entries like the catalog's.
        SourceList list;
        const auto addresses = [&](const char* kind, std::vector<Source>& sources) {
            const Json entries = optionalField<Json>(file, kind).value_or(Json::array());
            if (entries.is_array() && !entries.empty() && entries.front().is_object()) {
                sources = catalogSources(entries);
                return QStringList();
            }
            const auto plain = entries.get<std::vector<QString>>();
            return QStringList(plain.begin(), plain.end());
        };
        return replaceAll(list, addresses("torch", list.torch), addresses("pypi", list.pypi),
                          addresses("conda", list.conda))
            .map([&] { return list; });
    } catch (const std::exception& error) {
        return fail("sources-invalid", Text::tr("%1 is not a list of sources: %2.").arg(nativePath(path), error.what()),
                    Text::tr("Correct the file that TORCH_SETUP_SOURCES names."));
    }
}

SourceList builtInList() {
    const Json file = parseJson(readResource("catalog/sources.json"));
    return {catalogSources(file.at("torch")), catalogSources(file.at("pypi")), catalogSources(file.at("conda"))};
}

} // namespace

Result<SourceList> sourcesFor(const Wishes& wishes) {
    const QString sourcesFile = qEnvironmentVariable("TORCH_SETUP_SOURCES");
    auto list = sourcesFile.isEmpty() ? builtInList() : readSourcesFile(sourcesFile);
    if (!list) {
        return list;
    }
    // An organisation's own mirrors outrank the defaults that --source pypi brings.
    const bool fromPypi = wishes.torchSources.contains("pypi", Qt::CaseInsensitive);
    const auto wished = [&](const QString& wish, const std::vector<Source>& present, const QString& withPypi) {
        const bool takesDefault = fromPypi && (sourcesFile.isEmpty() || present.empty());
        return !wish.isEmpty() ? QStringList{wish} : takesDefault ? QStringList{withPypi} : QStringList();
    };
    return replaceAll(*list, wishes.torchSources, wished(wishes.pypiIndex, list->pypi, "pypi"),
                      wished(wishes.condaChannel, list->conda, "conda-forge"))
        .map([&] { return *list; });
}

} // namespace torchsetup
