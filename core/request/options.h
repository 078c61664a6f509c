#pragma once

#include "base/json.h"
#include "request/request.h"

namespace torchsetup {

// One option of the request. The flags, their help, the buttons of suggestions and the saved request all come from
// these.
struct RequestOption {
    // What kind of command takes it.
    enum class Group { Build, Environment };
    // How often it is given, and with what.
    enum class Takes { Nothing, Value, Values };

    QString flag;
    QString valueName;
    QString help;
    Takes takes = Takes::Value;
    Group group = Group::Build;
    std::function<Result<>(Request&, const QString& value)> apply; // once for each value
    std::function<void(const Request&, Json&)> save;
    std::function<void(Request&, const Json&)> load; // throws std::exception on bad input
};

// In the order of the help, and in the present language.
std::vector<RequestOption> requestOptions();

// Nothing unless the suggestion says all that its option needs.
std::optional<RequestOption> optionAppliedBy(const Suggestion& suggestion);
// It replaces the option's earlier value, but `extra` and `with` add to it.
Result<> applySuggestion(Request& request, const Suggestion& suggestion);

// docs/files.md has the format. Reading throws std::exception on bad input.
Json requestToJson(const Request& request);
Request requestFromJson(const Json& json);

// Wrong usage, with the hint to read the help.
Failed misuse(const QString& message);

} // namespace torchsetup
