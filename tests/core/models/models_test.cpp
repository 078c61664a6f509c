#include "models/file_choice.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

using testing::ElementsAre;

const ModelFacts& modelFacts() {
    return shippedCatalog().projects.models;
}

TEST(ModelNames, AreTakenAsPeopleTypeThem) {
    for (const char* typed : {"lab/net", " \"lab/net\" ", "“lab/net”，", "lab/net/", "lab/net@main",
                              "https://hub.invalid/lab/net/tree/main?x=1"}) {
        const auto named = modelsNamedBy({typed}, {}, modelFacts()).value_or(std::vector<WantedModel>());
        ASSERT_EQ(named.size(), 1) << typed;
        EXPECT_EQ(named[0].id + named[0].revision + named[0].parts.join(""), "lab/net") << typed;
    }
    EXPECT_THAT(modelsNamedBy({"resnet50"}, {{"resnet50", "pretrained"}}, modelFacts()).value().at(0).parts,
                ElementsAre("pretrained"));
    EXPECT_EQ(modelFacts().weightsOf("torchvision", "resnet50", "pretrained"), "resnet50-0676ba61.pth");
}

QStringList chosenOf(const QStringList& paths, bool readsSafetensors = true, const QString& part = {}) {
    std::vector<RemoteFile> files;
    for (const QString& path : paths) {
        files.push_back({.name = path, .size = 1});
    }
    const auto chosen = chooseModelFiles({.id = "lab/net", .parts = {part}}, files, readsSafetensors, modelFacts());
    QStringList names;
    std::ranges::transform(chosen.value_or(std::vector<RemoteFile>()), std::back_inserter(names), &RemoteFile::name);
    return chosen ? names : QStringList{chosen.error().code};
}

TEST(ModelFiles, OneFormatIsTakenWithItsOwnIndex) {
    const QStringList sharded{"config.json",
                              "model-1-of-2.safetensors",
                              "model.safetensors.index.json",
                              "pytorch_model-1-of-2.bin",
                              "pytorch_model.bin.index.json",
                              "original/consolidated.pth",
                              "flax_model.msgpack",
                              "README.md"};
    EXPECT_EQ(chosenOf(sharded), sharded.mid(0, 3));
    EXPECT_EQ(chosenOf(sharded, false), sharded.mid(0, 1) + sharded.mid(3, 2));
}

TEST(ModelFiles, APipelineTakesItsComponentsAndNoSingleFileCopy) {
    const QStringList paths{"model_index.json",
                            "tokenizer/tokenizer_config.json",
                            "unet/config.json",
                            "unet/diffusion_pytorch_model.safetensors",
                            "unet/diffusion_pytorch_model.fp16.safetensors",
                            "unet/diffusion_pytorch_model.bin",
                            "v1-5.ckpt",
                            "v1-5.safetensors"};
    EXPECT_EQ(chosenOf(paths), paths.mid(0, 4));
    EXPECT_EQ(chosenOf(paths, true, "unet"), paths.mid(2, 2));
    EXPECT_THAT(chosenOf(paths, true, "v1-5.ckpt"), ElementsAre("v1-5.ckpt"));
    EXPECT_THAT(chosenOf(paths, true, "vae"), ElementsAre("model-lacks-file"));
}

TEST(ModelFiles, SeveralLooseFilesAreNotChosenBetween) {
    EXPECT_THAT(chosenOf({"best.pt"}), ElementsAre("best.pt"));
    EXPECT_THAT(chosenOf({"small.pt", "large.pt"}), ElementsAre("choose-model-file"));
}

} // namespace
} // namespace torchsetup
