#include "catalog/models.h"

#include "catalog/fields.h"

namespace torchsetup {

QString ModelFacts::weightsOf(const QString& library, const QString& architecture, const QString& tag) const {
    const QByteArray key = QStringList{'\n' + library, architecture, tag, {}}.join(' ').toUtf8();
    const qsizetype found = table.indexOf(key);
    if (found < 0) {
        return {};
    }
    const qsizetype start = found + key.size();
    return QString::fromUtf8(table.mid(start, table.indexOf('\n', start) - start).trimmed());
}

bool ModelFacts::isOfTorchvision(const QString& id) const {
    return !id.contains('/') && (id.endsWith(".pth") || !weightsOf("torchvision", id).isEmpty());
}

ModelFacts readModelFacts(const Json& file, const QByteArray& table) {
    const auto patternAt = [](const Json& object, const char* key) {
        return checkedPattern(object.at(key).get<QString>());
    };
    const auto wholeNameAt = [](const Json& object, const char* key) {
        return checkedPattern(QRegularExpression::anchoredPattern(object.at(key).get<QString>()));
    };
    const Json& byHand = file.at("by_hand");
    ModelFacts facts{.withNoOwner = patternAt(file, "with_no_owner"),
                     .safetensors = wholeNameAt(file.at("weights"), "safetensors"),
                     .pickle = wholeNameAt(file.at("weights"), "pickle"),
                     .anyWeights = wholeNameAt(file.at("weights"), "any"),
                     .smallFiles = wholeNameAt(file, "small_files"),
                     .causes = textsField(file, "causes"),
                     .storageHosts = patternAt(byHand, "hosts"),
                     .asksForData = patternAt(byHand, "asks"),
                     .hostsWithNoData = patternAt(byHand, "not_data"),
                     .expectedPlace = patternAt(byHand, "place"),
                     .accessCode = patternAt(byHand, "code"),
                     .table = '\n' + table + '\n'};
    for (const Json& entry : file.at("calls")) {
        facts.calls.push_back({checkedPattern(entry.at("call").get<QString>() + R"(\s*\()"),
                               entry.at("argument").get<QString>(), entry.value("position", 0),
                               textField(entry, "part"), entry.value("part_position", -1), textField(entry, "needs"),
                               textField(entry, "owner")});
    }
    for (const QString& pattern : textsField(file, "in_errors")) {
        facts.inErrors.push_back(checkedPattern(pattern));
    }
    return facts;
}

} // namespace torchsetup
