// One libFuzzer program for the parsers in the table below. FUZZ_PARSER names the one to feed; see tests/fuzz/run.
#include "base/files.h"
#include "bundle/choose_build.h"
#include "catalog/load.h"
#include "diagnosis/rules.h"
#include "download/resume_record.h"
#include "environment/inventory/installed.h"
#include "environment/inventory/records.h"
#include "fleet/results.h"
#include "launch/invocations.h"
#include "machine/probes/nvcuda_dll.h"
#include "machine/profile_json.h"
#include "machine/smi/smi_output.h"
#include "operations/saved_request.h"
#include "packages/local_files.h"
#include "packaging/index_page.h"
#include "packaging/pure_source.h"
#include "packaging/ranged_zip.h"
#include "packaging/saved_name.h"
#include "project/project_fit.h"
#include "project/read/pasted_command.h"
#include "project/read/project_files.h"
#include "project/read_project.h"
#include "remote/stream.h"
#include "resolve/hardware.h"

#include <QDir>
#include <QTemporaryDir>

#include <map>

namespace torchsetup {
namespace {

using Parser = void (*)(const QByteArray&);

void require(bool holds, const char* promise) {
    if (!holds) {
        qFatal("Broken: %s", promise);
    }
}

const Catalog& catalog() {
    static const Catalog loaded = loadCatalog().value();
    return loaded;
}

QString folder() {
    static const QTemporaryDir scratch;
    return scratch.path();
}

// Not writeFile, which waits for the disk.
QString saved(const QString& name, const QByteArray& bytes) {
    QFile file(folder() + '/' + name);
    QDir().mkpath(QFileInfo(file).path());
    require(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size(), "the scratch folder is writable");
    return file.fileName();
}

MachineProfile laptop() {
    return {.os = Os::Windows, .driver = Version(560, 94), .gpus = {{.name = "RTX 4060"}}};
}

void useProfile(const MachineProfile& profile) {
    const Json json = profileToJson(profile);
    const auto again = profileFromJson(jsonBytes(json), "fuzz");
    require(again && again->gpus.size() == profile.gpus.size() && again->driver == profile.driver,
            "a saved profile opens again");
    std::ignore = hardwareOf(profile, catalog());
}

void useProject(const Result<>& read, const Project& project) {
    for (const Requirement& requirement : read ? project.requirements : std::vector<Requirement>()) {
        require(!requirement.text().startsWith('-'), "no requirement reaches pip as an option");
    }
    const MachineProfile machine = laptop();
    const CompanionFacts companions;
    const BuildFilter filter;
    const Build build{catalog().builds.front(), catalog().defaultPython};
    std::ignore = ProjectFit(project, companions, {}, machine, catalog(), filter).outcomeFor(build);
}

void readProjectFile(const QString& name, const QByteArray& bytes) {
    Project project;
    useProject(addProjectFiles(project, {catalog()}, saved(name, bytes), {}), project);
}

void smiOutput(const QByteArray& bytes) {
    if (const auto profile = parseSmiOutput(decodeText(bytes))) {
        useProfile(*profile);
    }
}

void profile(const QByteArray& bytes) {
    profileFromJson(decodeText(bytes), "fuzz").map(useProfile);
}

void indexPage(const QByteArray& bytes) {
    for (const WheelLink& link : parseIndexPage(bytes, QUrl("https://index.example/simple/torch/"))) {
        require(!link.fileName.contains('/') && !link.fileName.contains('\\') && !link.url.isLocalFile(),
                "a link names a plain file on a server");
        std::ignore = link.wheel.fits(Os::Windows, Version(3, 12)) && link.pythons.allowsSeries(Version(3, 12));
    }
}

void typedText(const QByteArray& bytes) {
    Project project;
    useProject(addPackageNames(project, {catalog()}, bytes), project);
    TorchRequest request;
    for (const auto parse : {parseTorch, parseAccelerator, parsePython, parsePackages}) {
        std::ignore = parse(request, bytes);
    }
    std::ignore = WheelName::parse(realPackageName(bytes));
}

void installedFiles(const QByteArray& bytes) {
    for (const Requirement& requirement : requirementsIn(bytes)) {
        std::ignore = requirement.appliesTo(Os::Linux, Version(3, 12));
    }
    std::ignore = Distribution{.infoFolder = QFileInfo(saved("a-1.dist-info/RECORD", bytes)).path()}.files();
    std::ignore = filesInRecord(saved("conda-meta/a-1-0.json", bytes));
    saved("torch/version.py", bytes);
    std::ignore = installedAccelerator(folder());
}

void packageFile(const QByteArray& bytes) {
    if (const auto zip =
            RangedZip::open(bytes.size(), [&](qint64 begin, qint64 end) { return bytes.mid(begin, end - begin); })) {
        std::ignore = zip->member(QRegularExpression("METADATA"));
    }
    std::ignore = wheelOfPureSource(bytes, "a-1-py3-none-any.whl");
    for (const char* name : {"a-1-py3-none-any.whl", "a-1-0.tar.bz2"}) {
        std::ignore = inspectLocalFile(saved(name, bytes), MachineProfile(), catalog());
    }
}

void manifest(const QByteArray& bytes) {
    saved(manifestName, bytes);
    readManifest(folder()).map([](const Manifest& read) {
        for (const BundledFile& file : read.files) {
            require(QDir::cleanPath("/b/" + file.path).startsWith("/b/") && !file.path.contains(':'),
                    "a manifest points inside its bundle");
        }
        std::ignore = chooseFromBundle(read, folder(), laptop(), {}, catalog());
    });
}

void ownRecords(const QByteArray& bytes) {
    constexpr qint64 partialFileSize = 1000;
    const auto resumed = ResumeRecord::parse(bytes, partialFileSize);
    require(!resumed || resumed->held.bytes() <= partialFileSize, "a record holds no more than its file");
    saved(".torch-setup/environment.json", bytes);
    saved(".torch-setup/toolkit.json", bytes);
    std::ignore = readRecord(folder());
    std::ignore = readToolkitRecord(folder());
    qputenv("TORCH_SETUP_HOME", folder().toUtf8());
    saved("unfinished.json", bytes);
    std::ignore = readSavedRequest();
    std::ignore = readResults(folder()).map(resultTable).map(csvForExcel);
    qputenv("TORCH_SETUP_SOURCES", saved("sources/list.json", bytes).toUtf8());
    std::ignore = sourcesFor({}, {}, catalog());
}

void errorTextAndSource(const QByteArray& bytes) {
    std::ignore = diagnose(decodeText(bytes), catalog());
    saved("code/train.py", bytes);
    const auto project = readProject({.projects = {folder() + "/code"}}, hostOs, {catalog()});
    useProject({}, project.value_or(Project()));
}

void remoteStream(const QByteArray& bytes) {
    MessageReader reader;
    reader.add(bytes);
    while (const auto message = reader.take()) {
        require(message->payload.size() < bytes.size(), "a message holds no more than what arrived");
    }
}

Parser chosenParser() {
    static const std::map<QByteArray, Parser> parsers{
        {"smi-output", smiOutput},
        {"profile", profile},
        {"driver-dll", [](const QByteArray& bytes) { readNvidiaDll(saved("nvcuda.dll", bytes)).map(useProfile); }},
        {"index-page", indexPage},
        {"requirements", [](const QByteArray& bytes) { readProjectFile("requirements.txt", bytes); }},
        {"conda-file", [](const QByteArray& bytes) { readProjectFile("environment.yml", bytes); }},
        {"setup-py", [](const QByteArray& bytes) { readProjectFile("setup.py", "import setuptools\n" + bytes); }},
        {"readme", [](const QByteArray& bytes) { readProjectFile("README.md", bytes); }},
        {"lock", [](const QByteArray& bytes) { readProjectFile("uv.lock", bytes); }},
        {"pyproject", [](const QByteArray& bytes) { readProjectFile("pyproject.toml", bytes); }},
        {"shell-line",
         [](const QByteArray& bytes) {
             std::ignore = invocationsOfLine(decodeText(bytes), {folder(), {}, Os::Windows});
         }},
        {"remote-stream", remoteStream},
        {"typed-text", typedText},
        {"installed-files", installedFiles},
        {"package-file", packageFile},
        {"manifest", manifest},
        {"own-records", ownRecords},
        {"error-text-and-source", errorTextAndSource},
    };
    return parsers.at(qgetenv("FUZZ_PARSER"));
}

} // namespace
} // namespace torchsetup

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    static const torchsetup::Parser parser = torchsetup::chosenParser();
    parser(QByteArray(data, static_cast<qsizetype>(size)));
    return 0;
}
