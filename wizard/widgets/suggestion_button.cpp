#include "widgets/suggestion_button.h"

#include "base/text.h"

#include <QHash>

namespace torchsetup {

QString buttonTextOf(const Suggestion& suggestion) {
    if (suggestion.option == "variant" && suggestion.value == "cpu") {
        return Text::tr("Use the CPU build");
    }
    if (suggestion.option == "as-of" && suggestion.value == "today") {
        return Text::tr("Use today's versions");
    }
    const QHash<QString, QString> texts{{"add-envs-dir", Text::tr("Add it to conda's list")},
                                        {"as-of", Text::tr("Use the versions of %1")},
                                        {"entry", Text::tr("Choose this one")},
                                        {"extra", Text::tr("Add %1")},
                                        {"install-compiler", Text::tr("Install the compiler")},
                                        {"install-driver", Text::tr("Go to the driver")},
                                        {"into", Text::tr("Use this folder")},
                                        {"model-folder", Text::tr("Use this folder")},
                                        {"model-source", Text::tr("Use the mirror")},
                                        {"prefix", Text::tr("Use this folder")},
                                        {"published", Text::tr("Use the published package")},
                                        {"toolkit", Text::tr("Add the CUDA Toolkit")},
                                        {"torch", Text::tr("Use PyTorch %1")},
                                        {"trust-model-files", Text::tr("Allow old model files")},
                                        {"wheels-by", Text::tr("Trust %1")},
                                        {"with", Text::tr("Add %1")},
                                        {"without", Text::tr("Leave out %1")},
                                        {"wsl", Text::tr("Use &WSL")}};
    constexpr qsizetype longest = 24;
    const QString value = suggestion.value.size() > longest ? suggestion.value.left(longest) + "..." : suggestion.value;
    return texts.value(suggestion.option, Text::tr("Use %1")).replace("%1", QString(value).replace('&', "&&"));
}

} // namespace torchsetup
