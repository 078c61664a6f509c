#pragma once

#include <QString>

namespace torchsetup {

// The one Linux file ends with a zip of uv, micromamba and the licences. On a server the zip may lie beside the
// program.
inline constexpr const char* toolsZipName = "tools.zip";

// Whether that file ends with a zip.
bool carriesTools(const QString& program);

// The path of "uv" or "micromamba", which is unpacked at its first use. Empty when this program does not carry it.
QString carriedTool(const QString& name);

} // namespace torchsetup
