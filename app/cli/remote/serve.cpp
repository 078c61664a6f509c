#include "cli/remote/serve.h"

#include "base/language.h"
#include "base/try.h"
#include "catalog/load.h"
#include "cli/commands/command_table.h"
#include "cli/remote/job_terminal.h"
#include "environment/cache/learnt_releases.h"
#include "machine/detect.h"
#include "operations/action.h"
#include "operations/remote/service.h"

namespace torchsetup {
namespace {

// The plan that the command would show, and nothing more.
Result<> proposeOnly(const QString& command, const Request& request, const Terminal& terminal, const Context& context) {
    const Machines machines = Machines::of(detectMachine(context.catalog, context.task));
    const auto proposal = command == "install" ? proposeInstall(request, machines, ProposalFor::Installing, context)
                          : command == "add"   ? proposeAction({Action::Kind::Add, request}, machines, context)
                                               : proposeRepair(request, machines, context);
    TRY(proposal);
    terminal.share(proposal->view());
    if (proposal->health) {
        terminal.share(*proposal->health);
    }
    return {};
}

Result<> runOrder(const Json& order, Terminal& terminal) {
    TRY(useLanguage(textField(order, "language")));
    const auto catalog = loadCatalog().map(withRememberedReleases);
    TRY(catalog);
    const Context context{*catalog, terminal.task()};
    const Request request = requestFromJson(order.at("request"));
    const QString name = order.at("name");
    const QString line = order.at("line");
    const QStringList words = textsField(order, "words");
    if (name == "propose") {
        return proposeOnly(words.value(0), request, terminal, context);
    }
    const std::vector<CommandEntry> all = commands();
    const CommandEntry& command = all.at(std::ranges::find(all, name, &CommandEntry::name) - all.begin());
    Arguments arguments(command.options, command.operand);
    TRY(arguments.parse(line.isEmpty() ? words : words + QStringList{"--", line}));
    arguments.adopt(request, line);
    return command.run(arguments, terminal, context);
}

} // namespace

int serve(const QString& language) {
    const auto catalog = useLanguage(language).and_then([] { return loadCatalog(); }).map(withRememberedReleases);
    if (!catalog) {
        return static_cast<int>(catalog.error().kind);
    }
    serveConnection(*catalog);
    return 0;
}

int runJob(const QString& key) {
    const Job job(key);
    FileLock lock(job.lockPath());
    if (lock.tryLock() != FileLock::State::Taken) {
        return 1;
    }
    const Json order = job.command();
    const QStringList words = textsField(order, "words");
    JobTerminal terminal(job, words.mid(0, words.indexOf("--")).contains("--yes"), order.value("can_ask", false));
    terminal.reportEnd(withoutExceptions([&] { return runOrder(order, terminal); }));
    return 0;
}

} // namespace torchsetup
