#include "sources/source_list.h"

#include "base/credentials.h"
#include "base/document.h"
#include "base/files.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/try.h"
#include "packaging/package_origin.h"
#include "packaging/saved_name.h"
#include "project/read/entries.h"
#include "sources/pip_index.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>

namespace torchsetup {
namespace {

enum class Kind { Torch, Pypi, Conda, Host };

struct ListEntry {
    const char* key;
    std::vector<Source> SourceList::* sources;
    Kind kind;
};

constexpr std::array<ListEntry, 16> everyList{{{"torch", &SourceList::torch, Kind::Torch},
                                               {"amd", &SourceList::amd, Kind::Host},
                                               {"libtorch", &SourceList::libTorch, Kind::Host},
                                               {"pypi", &SourceList::pypi, Kind::Pypi},
                                               {"conda", &SourceList::conda, Kind::Conda},
                                               {"conda_pytorch", &SourceList::condaPytorch, Kind::Conda},
                                               {"conda_nvidia", &SourceList::condaNvidia, Kind::Conda},
                                               {"miniforge", &SourceList::miniforge, Kind::Host},
                                               {"driver_lookup", &SourceList::driverLookup, Kind::Host},
                                               {"driver_products", &SourceList::driverProducts, Kind::Host},
                                               {"driver_files", &SourceList::driverFiles, Kind::Host},
                                               {"cuda", &SourceList::cuda, Kind::Host},
                                               {"vc_runtime", &SourceList::vcRuntime, Kind::Host},
                                               {"build_tools", &SourceList::buildTools, Kind::Host},
                                               {"models", &SourceList::models, Kind::Host},
                                               {"weights", &SourceList::weights, Kind::Host}}};

std::vector<Source> catalogSources(const Json& list) {
    std::vector<Source> sources;
    for (const Json& entry : list) {
        const QString listing = textField(entry, "listing");
        sources.push_back({entry.at("name").get<QString>(), withEncodedCredentials(entry.at("url")),
                           std::clamp(entry.at("connections").get<int>(), 1, 16), true,
                           entry.value("trusted_hashes", false),
                           listing == "flat"   ? Source::Listing::Flat
                           : listing == "none" ? Source::Listing::None
                                               : Source::Listing::ProjectPagesOrFlat});
        sources.back().filesPath = textField(entry, "files");
        sources.back().isHuggingFace = entry.value("is_hugging_face", false);
    }
    return sources;
}

std::vector<WheelLink> wheelsAmong(const QStringList& paths) {
    std::vector<WheelLink> links;
    for (const QString& path : paths) {
        const QString name = realPackageName(QFileInfo(path).fileName());
        if (const auto wheel = WheelName::parse(name)) {
            links.push_back({name, *wheel, QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath())});
        }
    }
    return links;
}

Source folderSource(const QString& folder) {
    const QString fixedPart = folder.section("{variant}", 0, 0);
    QStringList paths;
    for (QDirIterator files(fixedPart, QDir::Files,
                            fixedPart == folder ? QDirIterator::NoIteratorFlags : QDirIterator::Subdirectories);
         files.hasNext();) {
        paths << files.next();
    }
    paths.sort();
    return {.name = nativePath(folder), .address = QDir(folder).absolutePath(), .wheels = wheelsAmong(paths)};
}

Result<Source> userSource(const QString& typed, Kind kind) {
    // Explorer's "Copy as path" adds quotes.
    static const QRegularExpression quotes(R"(\A"|"\z)");
    QString address = withEncodedCredentials(typed.trimmed().remove(quotes));
    const QUrl url(QString(address).replace("{variant}", "cpu"));
    if ((kind == Kind::Torch || kind == Kind::Pypi) && address.compare("pypi", Qt::CaseInsensitive) == 0) {
        return Source{"PyPI", "pypi"};
    }
    if ((url.scheme() == "http" || url.scheme() == "https") && url.isValid() && !url.host().isEmpty()) {
        while (address.endsWith('/')) {
            address.chop(1);
        }
        if (kind == Kind::Torch) {
            rememberSecretsInPath(url.toString());
        }
        return Source{url.adjusted(QUrl::RemoveUserInfo).authority(), address};
    }
    const QString folder = url.isLocalFile() ? QUrl(address).toLocalFile() : address;
    if (kind == Kind::Torch && !folder.isEmpty() && QFileInfo(folder.section("{variant}", 0, 0)).isDir()) {
        return folderSource(folder);
    }
    static const QRegularExpression channelName(R"(\A\w[\w./-]*\z)");
    if (kind == Kind::Conda && address.contains(channelName)) {
        return Source{address, address};
    }
    return wrongUsage(
        "bad-source", Text::tr("\"%1\" is not a source that can be used.").arg(withoutCredentials(address)),
        kind == Kind::Torch ? Text::tr("Give an address that starts with https://, or a folder that exists.")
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
            source->name = withoutCredentials(source->address);
        }
        chosen.push_back(*source);
    }
    if (!chosen.empty()) {
        list = chosen;
    }
    return {};
}

// Each list is of plain addresses, or of entries like the catalog's.
Result<SourceList> listsIn(const Json& file) {
    SourceList list;
    for (const auto& [key, sources, kind] : everyList) {
        const Json entries = optionalField<Json>(file, key).value_or(Json::array());
        if (entries.is_array() && !entries.empty() && entries.front().is_object()) {
            list.*sources = catalogSources(entries);
        } else {
            TRY(replace(list.*sources, textsField(file, key), kind));
        }
    }
    const Json makers = optionalField<Json>(file, "makers").value_or(Json::object());
    for (const auto& maker : makers.items()) {
        const auto source = userSource(maker.value(), Kind::Host);
        TRY(source);
        list.makers.insert(QString::fromStdString(maker.key()), source->address);
    }
    return list;
}

Result<SourceList> readSourcesFile(const QString& path) {
    const auto invalid = [&](const QString& reason) {
        return fail("sources-invalid", Text::tr("%1 is not a list of sources: %2.").arg(nativePath(path), reason),
                    Text::tr("Correct the file that TORCH_SETUP_SOURCES names."));
    };
    return readDocument<SourceList>(path, mebibyte, {1, listsIn, invalid});
}

void addExtraIndexesOfPip(SourceList& list, const PipIndexes& pips) {
    for (const QString& address : pips.extras) {
        if (auto extra = userSource(address, Kind::Pypi); extra && !isTorchIndex(address)) {
            extra->name = usersIndexName;
            list.extraIndexes.push_back(*extra);
        }
    }
}

// Only a known copy of PyPI may be passed over for another. The lists of sources hold nothing else.
Result<> choosePackageIndexes(SourceList& list, const SourceRequest& request, const PipIndexes& pips,
                              const Catalog& catalog) {
    const std::vector<Source> listed = list.pypi;
    const auto isListed = [&](const Source& index) {
        return std::ranges::any_of(listed, [&](const Source& each) {
            return isSameAddress(each.address == "pypi" ? catalog.defaultIndex : each.address, index.address);
        });
    };
    auto own = userSource(pips.main, Kind::Pypi);
    if (own && own->isUrl() && (!isListed(*own) || request.pypiIndex == usersIndexName)) {
        own->name = usersIndexName;
        own->connections = 2; // it may be a university's mirror, and those ban greedy clients
        list.pypi.push_back(*own);
    } else if (QFileInfo(QUrl(pips.main).isLocalFile() ? QUrl(pips.main).toLocalFile() : pips.main).isDir()) {
        list.pypi.push_back({usersIndexName, QUrl::fromUserInput(pips.main).toString(QUrl::FullyEncoded)});
    }
    const bool heedsPip = request.pypiIndex.isEmpty() || request.pypiIndex == usersIndexName;
    TRY(replace(list.pypi, request.pypiIndex.isEmpty() ? QStringList() : QStringList{request.pypiIndex}, Kind::Pypi));
    TRY(replace(list.extraIndexes, request.extraIndexes, Kind::Pypi));
    if (heedsPip) {
        addExtraIndexesOfPip(list, pips);
    }
    for (auto* indexes : {&list.pypi, &list.extraIndexes}) {
        for (Source& index : *indexes) {
            index.isPrivate = index.isUrl() && !isListed(index) && !isPublicIndex(index.address, catalog);
            if (index.isPrivate) {
                rememberSecretsInPath(index.address);
            }
        }
    }
    // pip would ask both, so the private one keeps its names and a public one supplies the rest.
    const bool hasPublicExtra = !std::ranges::all_of(list.extraIndexes, &Source::isPrivate);
    std::erase_if(list.extraIndexes, std::not_fn(&Source::isPrivate));
    if (!list.pypi.empty() && list.pypi.back().isPrivate) {
        const Source main = list.pypi.back();
        list.pypi = {main};
        if (hasPublicExtra) {
            list.pypi = listed.empty() ? std::vector<Source>{{"PyPI", "pypi"}} : listed;
            list.extraIndexes.insert(list.extraIndexes.begin(), main);
        }
    }
    return {};
}

} // namespace

bool Source::serves(const IndexFolder& folder) const {
    if (!folder.accelerator) {
        return listing != Listing::Flat && (!isAmds || !folder.isNightly);
    }
    // PyTorch's own builds for ROCm are named by two numbers, and AMD's by three.
    const bool isAmdsBuild = folder.accelerator->isRocm() && folder.accelerator->tag().count('.') != 1;
    return isAmds ? isAmdsBuild : !isAmdsBuild || !isBuiltIn;
}

QString Source::addressFor(const IndexFolder& folder) const {
    const QString path = folder.path();
    return QString(address).replace(path.isEmpty() ? "/{variant}" : "{variant}", path);
}

std::vector<Source> SourceList::ofBuilds() const {
    std::vector<Source> all = torch;
    for (const Source& source : amd) {
        all.emplace_back(source).isAmds = true;
    }
    return all;
}

Result<SourceList> sourcesFor(const SourceRequest& request, const OriginRequest& origin, const Catalog& catalog) {
    const QString sourcesFile = qEnvironmentVariable("TORCH_SETUP_SOURCES");
    auto list = sourcesFile.isEmpty() ? listsIn(catalog.sources) : readSourcesFile(sourcesFile);
    TRY(list);
    const QStringList torch = request.torchSources();
    // An organisation's own mirrors outrank the defaults that the source "pypi" brings.
    const bool fromPypi = torch.contains("pypi", Qt::CaseInsensitive);
    const auto named = [&](const QString& asked, const std::vector<Source>& present, const QString& withPypi) {
        if (!asked.isEmpty()) {
            return QStringList{asked};
        }
        return fromPypi && (sourcesFile.isEmpty() || present.empty()) ? QStringList{withPypi} : QStringList();
    };
    // With conda installing torch, a source is a copy of the pytorch channel.
    if (std::holds_alternative<ViaConda>(origin) && !fromPypi) {
        TRY(replace(list->condaPytorch, torch, Kind::Conda));
    } else {
        TRY(replace(list->torch, torch, Kind::Torch));
        // No mirror of PyTorch has AMD's builds, so choosing one does not rule AMD's index out.
        if (!torch.isEmpty() && std::ranges::none_of(list->torch, &Source::isBuiltIn)) {
            list->amd.clear();
        }
    }
    TRY(replace(list->pypi, request.pypiIndex.isEmpty() ? named({}, list->pypi, "pypi") : QStringList(), Kind::Pypi));
    TRY(choosePackageIndexes(*list, request, usersPipIndexes(request.pipSettingsOf), catalog));
    TRY(replace(list->conda, named(request.condaChannel, list->conda, "conda-forge"), Kind::Conda));
    TRY(replace(list->models, request.models, Kind::Host));
    for (Source& source : list->models) {
        source.isHuggingFace = source.isHuggingFace || source.address == huggingFaceSite(catalog);
    }
    if (const auto own = wheelsAmong(request.packageFiles()); !own.empty()) {
        list->torch.insert(list->torch.begin(), {.name = Text::tr("your files"), .wheels = own});
    }
    const bool isOffline = request.offline || std::holds_alternative<FromBundle>(origin);
    for (const auto& [key, sources, kind] : everyList) {
        for (Source& source : *list.*sources) {
            source.isDefaultIndex = kind != Kind::Conda && source.address == "pypi";
            source.address = source.isDefaultIndex ? catalog.defaultIndex : source.address;
        }
        if (isOffline && kind != Kind::Conda) {
            std::erase_if(*list.*sources, std::mem_fn(&Source::isUrl));
        }
    }
    if (isOffline) {
        list->extraIndexes.clear();
        list->makers.clear();
    }
    return list;
}

QString huggingFaceSite(const Catalog& catalog) {
    return catalog.sources.at("models").at(0).at("url").get<QString>();
}

std::vector<Mirror> mirrorsOf(const std::vector<Source>& sources, const QString& path) {
    std::vector<Mirror> mirrors;
    for (const Source& source : sources) {
        mirrors.push_back({source.name, fileUrlIn(QUrl(source.address), path), source.connections});
    }
    return mirrors;
}

} // namespace torchsetup
