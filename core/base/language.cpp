#include "base/language.h"

#include "base/text.h"

#include <QLocale>
#include <QTranslator>

#include <array>

namespace torchsetup {

Result<> useLanguage(const QString& language) {
    const QString chosen = (language.isEmpty() ? QLocale::system().uiLanguages().value(0) : language).toLower();
    const bool isChinese = chosen.startsWith("zh");
    if (!language.isEmpty() && !isChinese && !chosen.startsWith("en")) {
        return wrongUsage("bad-language", Text::tr("\"%1\" is not a language of Torch Setup.").arg(language),
                          Text::tr("Choose en or zh."));
    }
    // Catalog texts follow the default locale.
    QLocale::setDefault(QLocale(isChinese ? QLocale::Chinese : QLocale::English));
    // Qt has words of its own: Yes and No, context menus, and complaints about options.
    static const std::array translators{
        std::pair{new QTranslator(QCoreApplication::instance()), ":/translations/zh_CN.qm"},
        std::pair{new QTranslator(QCoreApplication::instance()), ":/translations/qtbase_zh_CN.qm"}};
    for (const auto& [translator, file] : translators) {
        QCoreApplication::removeTranslator(translator);
        if (isChinese && translator->load(file)) {
            QCoreApplication::installTranslator(translator);
        }
    }
    return {};
}

QString currentLanguage() {
    return QLocale().language() == QLocale::Chinese ? "zh" : "en";
}

QString otherLanguageName() {
    return currentLanguage() == "zh" ? "English" : QLocale(QLocale::Chinese).nativeLanguageName();
}

} // namespace torchsetup
