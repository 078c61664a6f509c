#include "catalog/fields.h"

namespace torchsetup {

QRegularExpression checkedPattern(const QString& pattern, QRegularExpression::PatternOptions options) {
    QRegularExpression expression(pattern, options);
    if (!expression.isValid()) {
        throw std::invalid_argument("not a regular expression: " + pattern.toStdString());
    }
    return expression;
}

QHash<QString, QString> textsByName(const Json& object) {
    QHash<QString, QString> texts;
    for (const auto& entry : object.items()) {
        texts.insert(QString::fromStdString(entry.key()), entry.value().get<QString>());
    }
    return texts;
}

QHash<QString, QStringList> listsByName(const Json& object) {
    QHash<QString, QStringList> lists;
    for (const auto& entry : object.items()) {
        lists.insert(QString::fromStdString(entry.key()), textsField(object, entry.key().c_str()));
    }
    return lists;
}

BilingualText bilingualText(const Json& object) {
    return {object.at("en").get<QString>(), object.at("zh").get<QString>()};
}

} // namespace torchsetup
