#include "request/options.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

TEST(Request, IsReadAsPeopleTypeIt) {
    for (const char* typed : {"cu126", "12.6", "CUDA 12.6", " Cuda12.6 ", "１２．６"}) {
        TorchRequest request;
        EXPECT_TRUE(parseAccelerator(request, typed) && request.accelerator == tagged("cu126")) << typed;
    }
    TorchRequest request;
    EXPECT_TRUE(parseTorch(request, "v2.5.1+cu121") && request.torch == v("2.5.1") &&
                request.accelerator == tagged("cu121"));
    EXPECT_EQ(errorCode(parseAccelerator(request, "cpu")), "bad-variant");
    EXPECT_EQ(errorCode(parseTorch(request, "latest")), "bad-torch-version");
    EXPECT_EQ(errorCode(parsePackages(request, "torch,pandas")), "bad-package");
}

QString exampleValue(const RequestOption& option) {
    static const QHash<QString, QString> values{
        {"torch", "2.5"},      {"variant", "cu121"}, {"python", "3.11"}, {"packages", "torchaudio"}, {"gpu", "1"},
        {"toolkit", "system"}, {"env", "venv"},      {"via", "conda"},   {"installer", "pip"}};
    return values.value(option.flag, "D:/张三 " + option.flag);
}

TEST(Request, EveryOptionChangesWhatIsSavedAndSurvivesARestart) {
    QSet<QByteArray> saved{jsonBytes(requestToJson({}))};
    for (const RequestOption& option : requestOptions()) {
        SCOPED_TRACE(option.flag.toStdString());
        Request request;
        ASSERT_TRUE(option.apply(request, exampleValue(option)));
        const Json json = requestToJson(request);
        EXPECT_FALSE(saved.contains(jsonBytes(json)));
        saved << jsonBytes(json);
        EXPECT_EQ(requestToJson(requestFromJson(json)), json);
        EXPECT_FALSE(option.help.isEmpty());
    }
}

TEST(Suggestion, TakesThePlaceOfTheEarlierChoice) {
    Request request{.torch = {.accelerator = tagged("cu126")},
                    .target = {.kind = EnvironmentKind::Venv, .basePython = "python"}};
    ASSERT_TRUE(applySuggestion(request, {"", "variant", "cpu"}));
    ASSERT_TRUE(applySuggestion(request, {"", "env", "conda"}));
    EXPECT_TRUE(request.torch.wantsCpu() && request.target.kind == EnvironmentKind::Conda &&
                request.target.basePython.isEmpty());
    EXPECT_FALSE(optionAppliedBy({"Name a source.", "source"}));
    EXPECT_FALSE(optionAppliedBy({"Restart the computer."}));
}

TEST(Suggestion, OfAnExtraKeepsThoseThatAreChosen) {
    Request request{.workload = {.extras = {"train"}}};
    ASSERT_TRUE(applySuggestion(request, {"", "extra", "demo"}));
    EXPECT_THAT(request.workload.extras, testing::ElementsAre("train", "demo"));
}

} // namespace

} // namespace torchsetup
