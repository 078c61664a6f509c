#include "models/file_choice.h"
#include "project/code/source_scan.h"
#include "project/read/manual_downloads.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

using testing::ElementsAre;

const ModelFacts& modelFacts() {
    return shippedCatalog().projects.models;
}

QStringList modelsIn(const QByteArray& script, const QByteArray& readme = {}) {
    const Scratch project;
    project.write("train.py", script);
    project.write("settings.py", "BASE = 'lab/constant'\npath = 'lab/unrelated'\n");
    project.write("local/net/config.json", "{}");
    project.write("README.md", readme);
    QStringList found;
    for (const ModelUse& use : scanSource(project.path(), shippedCatalog().projects).models) {
        found << QStringList{use.id, use.revision, use.part, use.place.section(':', 1)}.join('|');
    }
    return found;
}

TEST(ModelUses, EachLibrarysCallIsRead) {
    EXPECT_THAT(
        modelsIn("import timm, transformers, huggingface_hub\nfrom torchvision import models\n"
                 "a = AutoModel.from_pretrained(\n    'lab/a', revision=\"v2\", map={'x': f(1, 2)}, subfolder='unet')\n"
                 "b = hf_hub_download(filename='w.pth', repo_id='lab/b')\n"
                 "c = SentenceTransformer('all-MiniLM-L6-v2')\n"
                 "d = timm.create_model('resnet18', pretrained=True)\n"
                 "e = models.resnet50(pretrained=True)\n"
                 "f = models.resnet50(weights=models.ResNet50_Weights.IMAGENET1K_V2)\n"
                 "g = pipeline('translation', model='t5-small')\n"),
        ElementsAre("lab/a|v2|unet|3", "lab/b||w.pth|5", "sentence-transformers/all-MiniLM-L6-v2|||6",
                    "timm/resnet18.a1_in1k|||7", "resnet50||pretrained|8", "resnet50||IMAGENET1K_V2|9",
                    "t5-small|||10"));
}

TEST(ModelUses, AVariableIsFollowedAndTheReadmesOptionOutranksItsDefault) {
    const QByteArray script =
        "from settings import *\np.add_argument('-m', '--model-name', type=str, default='lab/default')\n"
        "A.from_pretrained(args.model_name)\nA.from_pretrained(BASE)\nA.from_pretrained(path)\n";
    EXPECT_THAT(modelsIn(script), ElementsAre("lab/default|||3", "lab/constant|||4"));
    EXPECT_EQ(modelsIn(script, "```\npython train.py --model-name lab/given\n```").value(0), "lab/given|||3");
}

TEST(ModelUses, WhatFetchesNothingIsNotListed) {
    EXPECT_THAT(
        modelsIn("import timm, huggingface_hub\nfrom torchvision import models\n"
                 "A.from_pretrained('./out'); A.from_pretrained('local/net'); A.from_pretrained(f'{x}/y')\n"
                 "timm.create_model('resnet18'); models.resnet50(pretrained=False); models.vgg16(weights=None)\n"
                 "hf_hub_download('lab/data', 'x.zip', repo_type='dataset')\n"
                 "print(\"A.from_pretrained('lab/text')\")  # A.from_pretrained('lab/comment')\n"),
        ElementsAre());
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

TEST(ManualDownloads, AreCloudDrivesAndDataThatIsAskedFor) {
    const QString readme = "See [the paper](https://arxiv.org/abs/1) and https://lab.invalid/blog.\r\n"
                           "Weights: https://drive.google.com/file/d/1a/view.\r\n"
                           "# Data\r\nDownload the dataset from <https://lab.invalid/set.zip>.\r\n\r\nThen unzip it "
                           "into `./data/set`.\r\n";
    QStringList found;
    for (const ManualDownload& each : manualDownloadsIn(readme, "README.md", modelFacts())) {
        found << each.address + '|' + each.place + '|' + each.expectedAt;
    }
    EXPECT_THAT(found, ElementsAre("https://drive.google.com/file/d/1a/view|README.md:2|",
                                   "https://lab.invalid/set.zip|README.md:4|./data/set"));
}

} // namespace
} // namespace torchsetup
