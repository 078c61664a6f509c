#include "base/files.h"
#include "bundle/manifest.h"
#include "download/resume_record.h"
#include "environment/change/journal_file.h"
#include "environment/inventory/records.h"
#include "machine/profile_json.h"
#include "operations/saved_request.h"
#include "request/options.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

// Release 0.1.0 wrote the files in tests/release-0.1.0. Every later one must open them, whole.
QByteArray ofFirstRelease(const QString& name) {
    return readResource("tests/release-0.1.0/" + name);
}

// What we would write now must still hold each old field, with its value.
void expectAllFields(const Json& old, const Json& present) {
    const Json fields = present.flatten();
    const Json oldFields = old.flatten();
    for (const auto& field : oldFields.items()) {
        EXPECT_EQ(fields.value(field.key(), Json("absent")), field.value()) << field.key();
    }
}

TEST(FirstRelease, ItsEnvironmentRecordOpens) {
    const Scratch scratch;
    scratch.write(".torch-setup/environment.json", ofFirstRelease("environment.json"));
    const EnvironmentRecord record = readRecord(scratch.path()).value_or(EnvironmentRecord());
    EXPECT_TRUE(record.madeHere && record.isComplete && record.cpuWasChosen && !record.isFromBundle);
    EXPECT_TRUE(record.onlyGpu == GpuId{.ordinal = 0});
}

TEST(FirstRelease, ItsJournalOpens) {
    const Scratch scratch;
    const QByteArray bytes = ofFirstRelease("journal.json");
    const auto journal = JournalFile::read(scratch.write(".torch-setup/undo/journal.json", bytes), scratch.path());
    ASSERT_TRUE(journal);
    const QDir root(scratch.path());
    const auto asWritten = [&](const Rename& each) {
        return Json::array({root.relativeFilePath(each.from), root.relativeFilePath(each.to)});
    };
    EXPECT_EQ(jsonArray(journal->renames, asWritten), parseJson(bytes).at("renames"));
}

TEST(FirstRelease, ItsProfileOpens) {
    const QByteArray bytes = ofFirstRelease("profile.json");
    const auto profile = profileFromJson(bytes, "profile.json");
    ASSERT_TRUE(profile);
    Json old = parseJson(bytes);
    old["system"]["drives"][0]["root"] = nativePath("/"); // it is from Linux, and we write the host's separators
    expectAllFields(old, profileToJson(*profile));
}

TEST(FirstRelease, ItsSavedRequestOpens) {
    const Scratch scratch;
    scratch.write("unfinished.json", ofFirstRelease("unfinished.json"));
    const QByteArray home = qgetenv("TORCH_SETUP_HOME");
    qputenv("TORCH_SETUP_HOME", scratch.path().toUtf8());
    const SavedRequest saved = readSavedRequest().value_or(SavedRequest());
    qputenv("TORCH_SETUP_HOME", home);
    EXPECT_EQ(saved.stage, SavedRequest::Stage::Install);
    EXPECT_TRUE(saved.request.torch.gpu == GpuId{.ordinal = 1});
    Json old = parseJson(ofFirstRelease("unfinished.json")).at("wishes");
    old.erase("gpu"); // now under "card"
    old["projects"] = Json::array({old.at("project")});
    old.erase("project");
    expectAllFields(old, requestToJson(saved.request));
}

TEST(FirstRelease, ItsPartialDownloadOpens) {
    const QByteArray bytes = ofFirstRelease("download.part.json");
    const ResumeRecord record = ResumeRecord::parse(bytes, 2000000).value_or(ResumeRecord());
    EXPECT_EQ(record.held.bytes(), 327680);
    expectAllFields(parseJson(bytes), parseJson(record.toJson()));
}

TEST(FirstRelease, ItsBundleManifestOpens) {
    const Scratch scratch;
    const QByteArray bytes = ofFirstRelease("bundle/bundle.json");
    scratch.write(manifestName, bytes);
    const auto manifest = readManifest(scratch.path());
    ASSERT_TRUE(manifest);
    ASSERT_TRUE(writeManifest(scratch.path(), *manifest));
    expectAllFields(parseJson(bytes), parseJson(scratch.read(manifestName)));
}

} // namespace

} // namespace torchsetup
