#include "project/read/environment_yml.h"

#include "base/text.h"
#include "base/try.h"
#include "project/read/listing_text.h"
#include "project/read/requirements_txt.h"

#include <yaml-cpp/yaml.h>

namespace torchsetup {
namespace {

YAML::Node childNamed(const YAML::Node& map, const QString& name) {
    for (auto entry = map.begin(); map.IsMap() && entry != map.end(); ++entry) {
        if (QString::fromStdString(entry->first.Scalar()).toLower() == name) {
            return entry->second;
        }
    }
    return {};
}

} // namespace

Result<> addCondaEnvironment(Project& project, const ReadContext& reading, const QString& path) {
    const auto text = projectText(path);
    TRY(text);
    project.filesRead << path;
    const auto textOf = [](const YAML::Node& node) { return QString::fromStdString(node.Scalar()); };
    try {
        const YAML::Node dependencies = childNamed(YAML::Load(text->toStdString()), "dependencies");
        if (!dependencies.IsSequence()) {
            return fail("project-invalid", Text::tr("%1 has no list of dependencies.").arg(nativePath(path)),
                        Text::tr("Check that it is the right file."));
        }
        RequirementsReader pip(project, reading);
        for (const YAML::Node& entry : dependencies) {
            if (entry.IsScalar() && !addCondaSpec(project, reading, normalisePunctuation(textOf(entry)))) {
                return unreadableEntry(path, entry.Mark().line + 1, textOf(entry));
            }
            for (const YAML::Node& line : childNamed(entry, "pip")) {
                TRY(pip.add(textOf(line), path, line.Mark().line + 1));
            }
        }
        return {};
    } catch (const YAML::Exception& error) {
        return unreadableEntry(path, error.mark.line + 1, QString::fromStdString(error.msg));
    }
}

} // namespace torchsetup
