#include "sources/lost_names.h"

#include "catalog/library_names.h"

namespace torchsetup {
namespace {

QString moduleOfPath(QString path) {
    static const QRegularExpression ending(R"((/__init__)?\.py\z)");
    return path.remove(ending).replace('/', '.');
}

QStringList namesLostIn(const TorchModule& module, const QString& source) {
    static const QRegularExpression word(R"(\w+)");
    static const QRegularExpression takesAll(R"(\bimport\s+\*)");
    QSet<QString> words;
    for (const auto& match : word.globalMatch(source)) {
        words << match.captured();
    }
    QStringList lost;
    for (const QString& name : source.contains(takesAll) ? QStringList() : module.names) {
        if (!words.contains(name)) {
            lost << moduleOfPath(module.path) + '.' + name;
        }
    }
    return lost;
}

} // namespace

std::optional<QStringList> findLostNames(WheelPeek& torch) {
    QHash<QString, QString> paths; // by module
    for (const QString& path : torch.paths()) {
        paths.insert(moduleOfPath(path), path);
    }
    if (paths.isEmpty()) {
        return std::nullopt;
    }
    const std::vector<TorchModule>& known = newestTorchInTables().modules;
    QStringList lost;
    for (const TorchModule& module : known) {
        if (!paths.contains(moduleOfPath(module.path))) {
            lost << moduleOfPath(module.path);
        }
    }
    // The wheel is then laid out in another way, and its files tell nothing.
    if (lost.size() > std::ssize(known) / 4) {
        return QStringList();
    }
    for (const TorchModule& module : known) {
        const QString path = paths.value(moduleOfPath(module.path));
        if (module.names.isEmpty() || path.isEmpty()) {
            continue;
        }
        const auto source = torch.text(path);
        if (!source) {
            return std::nullopt;
        }
        lost << namesLostIn(module, *source);
    }
    return lost;
}

} // namespace torchsetup
