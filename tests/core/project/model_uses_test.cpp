#include "project/code/source_scan.h"
#include "project/read/manual_downloads.h"
#include "support/testing.h"

namespace torchsetup {
namespace {

using testing::ElementsAre;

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

TEST(ManualDownloads, AreCloudDrivesAndDataThatIsAskedFor) {
    const QString readme = "See [the paper](https://arxiv.org/abs/1) and https://lab.invalid/blog.\r\n"
                           "Weights: https://drive.google.com/file/d/1a/view.\r\n"
                           "# Data\r\nDownload the dataset from <https://lab.invalid/set.zip>.\r\n\r\nThen unzip it "
                           "into `./data/set`.\r\n";
    QStringList found;
    for (const ManualDownload& each : manualDownloadsIn(readme, "README.md", shippedCatalog().projects.models)) {
        found << each.address + '|' + each.place + '|' + each.expectedAt;
    }
    EXPECT_THAT(found, ElementsAre("https://drive.google.com/file/d/1a/view|README.md:2|",
                                   "https://lab.invalid/set.zip|README.md:4|./data/set"));
}

} // namespace
} // namespace torchsetup
