#pragma once

#include "environment/inventory/overview.h"

#include <QListWidget>

namespace torchsetup {

// The user's environments, each with its last result and its size.
class EnvironmentList : public QListWidget {
public:
    explicit EnvironmentList(const Catalog& catalog);

    // The selected folder stays selected, if it is still there.
    void present(const std::vector<EnvironmentOverview>& all, const QString& selected);
    // Once its Python has answered or failed to.
    void setPython(int row, const FoundPython& python);
    void setBytes(int row, std::optional<qint64> bytes);

    const std::vector<EnvironmentOverview>& all() const { return all_; }
    std::optional<EnvironmentOverview> selected() const;

private:
    void describe(int row);

    const Catalog& catalog_;
    std::vector<EnvironmentOverview> all_;
    QSet<int> examined_;
};

} // namespace torchsetup
