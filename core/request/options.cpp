#include "request/options.h"

#include "base/text.h"

namespace torchsetup {
namespace {

using enum RequestOption::Takes;

// An option that is one field of one part of the request.
template <class Part, class Field>
RequestOption fieldOption(RequestOption option, const char* key, Part Request::* part, Field Part::* field) {
    constexpr bool isSwitch = std::is_same_v<Field, bool>;
    constexpr bool isList = std::is_same_v<Field, QStringList>;
    if constexpr (isSwitch) {
        option.takes = Nothing;
    } else if constexpr (isList) {
        option.takes = Values;
    }
    option.apply = [=](Request& request, const QString& value) {
        Field& stored = request.*part.*field;
        if constexpr (isSwitch) {
            stored = true;
        } else if constexpr (isList) {
            stored << value;
        } else {
            stored = value;
        }
        return Result<>();
    };
    option.save = [=](const Request& request, Json& json) {
        if constexpr (isList) {
            json[key] = jsonArray(request.*part.*field, std::identity());
        } else {
            json[key] = request.*part.*field;
        }
    };
    option.load = [=](Request& request, const Json& json) {
        Field& stored = request.*part.*field;
        if constexpr (isList) {
            stored = json.contains(key) ? textsField(json, key) : stored;
        } else {
            stored = optionalField<Field>(json, key).value_or(stored);
        }
    };
    return option;
}

// The same option, with its own way of reading what is typed.
RequestOption parsedBy(RequestOption option, RequestOption::Takes takes,
                       std::function<Result<>(Request&, const QString&)> apply) {
    option.takes = takes;
    option.apply = std::move(apply);
    return option;
}

Failed noneOf(const QString& value, const QString& choices) {
    return misuse(Text::tr("\"%1\" is none of: %2").arg(value, choices));
}

RequestOption versionOption(RequestOption option, const char* key, std::optional<Version> TorchRequest::* field,
                            Result<> (*parse)(TorchRequest&, const QString&)) {
    option.apply = [=](Request& request, const QString& value) { return parse(request.torch, value); };
    option.save = [=](const Request& request, Json& json) { json[key] = orNull(request.torch.*field); };
    option.load = [=](Request& request, const Json& json) { request.torch.*field = optionalField<Version>(json, key); };
    return option;
}

RequestOption variantOption() {
    return {
        .flag = "variant",
        .valueName = "VARIANT",
        .help = Text::tr("A kind of build: cu126, 12.6, cpu, rocm (for AMD) or xpu (for Intel)."),
        .apply = [](Request& request, const QString& value) { return parseAccelerator(request.torch, value); },
        .save =
            [](const Request& request, Json& json) {
                json["variant"] = request.torch.accelerator ? request.torch.accelerator->tag() : QString();
            },
        .load = [](Request& request,
                   const Json& json) { request.torch.accelerator = Accelerator::parse(textField(json, "variant")); }};
}

RequestOption gpuOption() {
    const auto apply = [](Request& request, const QString& value) {
        bool isNumber = false;
        request.torch.gpu = GpuId{.ordinal = value.toUInt(&isNumber)};
        return isNumber ? Result<>() : misuse(Text::tr("--gpu takes a number, such as 0."));
    };
    return {.flag = "gpu",
            .valueName = "NUMBER",
            .help = Text::tr("Use only this GPU, by its number in detect."),
            .apply = apply,
            .save = [](const Request& request, Json& json) { json["card"] = gpuIdToJson(request.torch.gpu); },
            .load = [](Request& request, const Json& json) { request.torch.gpu = gpuIdIn(json); }};
}

RequestOption bundleOption() {
    return {.flag = "bundle",
            .valueName = "DIR",
            .help = Text::tr("Install from this bundle, with no network."),
            .apply =
                [](Request& request, const QString& value) {
                    request.origin = FromBundle{value};
                    return Result<>();
                },
            .save = [](const Request& request, Json& json) { json["bundle"] = request.bundleFolder(); },
            .load =
                [](Request& request, const Json& json) {
                    if (const QString folder = textField(json, "bundle"); !folder.isEmpty()) {
                        request.origin = FromBundle{folder};
                    }
                }};
}

RequestOption viaOption() {
    const auto apply = [](Request& request, const QString& value) -> Result<> {
        const QString tool = value.toLower();
        if (tool != "pip" && tool != "conda") {
            return noneOf(value, "pip, conda");
        }
        if (!request.bundleFolder().isEmpty()) {
            return tool == "pip" ? Result<>() : notForBundles();
        }
        request.origin = tool == "conda" ? OriginRequest(ViaConda()) : ViaPip();
        return {};
    };
    return {.flag = "via",
            .valueName = "TOOL",
            .help = Text::tr("What installs torch: pip or conda."),
            .apply = apply,
            .save = [](const Request& request, Json& json) { json["via_conda"] = request.isViaConda(); },
            .load =
                [](Request& request, const Json& json) {
                    if (json.value("via_conda", false) && request.bundleFolder().isEmpty()) {
                        request.origin = ViaConda();
                    }
                }};
}

RequestOption installerOption() {
    const auto apply = [](Request& request, const QString& value) -> Result<> {
        const QString tool = value.toLower();
        if (tool != "uv" && tool != "pip") {
            return noneOf(value, "uv, pip");
        }
        request.installer = tool == "pip" ? InstallerKind::Pip : InstallerKind::Uv;
        return {};
    };
    return {.flag = "installer",
            .valueName = "TOOL",
            .help = Text::tr("What solves and unpacks the wheels: uv (the default) or pip."),
            .apply = apply,
            .save = [](const Request& request,
                       Json& json) { json["installer"] = request.installer == InstallerKind::Pip ? "pip" : "uv"; },
            .load =
                [](Request& request, const Json& json) {
                    request.installer = textField(json, "installer") == "pip" ? InstallerKind::Pip : InstallerKind::Uv;
                }};
}

RequestOption toolkitOption() {
    const auto apply = [](Request& request, const QString& value) -> Result<> {
        const QString where = value.toLower();
        if (where != "environment" && where != "system") {
            return noneOf(value, "environment, system");
        }
        request.toolkit.install = true;
        request.toolkit.systemWide = where == "system";
        return {};
    };
    return {.flag = "toolkit",
            .valueName = "[system]",
            .help = Text::tr("Add the CUDA Toolkit: into the environment, or with \"system\" by NVIDIA's installer."),
            .apply = apply,
            .save =
                [](const Request& request, Json& json) {
                    json.update({{"toolkit", request.toolkit.install}, {"system_toolkit", request.toolkit.systemWide}});
                },
            .load =
                [](Request& request, const Json& json) {
                    request.toolkit.install = json.value("toolkit", false);
                    request.toolkit.systemWide = json.value("system_toolkit", false);
                }};
}

RequestOption environmentKindOption() {
    const auto apply = [](Request& request, const QString& value) -> Result<> {
        const QString kind = value.toLower();
        if (kind != "venv" && kind != "conda") {
            return noneOf(value, "conda, venv");
        }
        if (kind == "conda") {
            request.target.basePython.clear();
        }
        request.target.kind = kind == "venv" ? EnvironmentKind::Venv : EnvironmentKind::Conda;
        return {};
    };
    return {.flag = "env",
            .valueName = "KIND",
            .help = Text::tr("The kind of environment: conda or venv."),
            .apply = apply,
            .save =
                [](const Request& request, Json& json) {
                    json["venv"] = request.target.kind ? Json(request.target.kind == EnvironmentKind::Venv) : Json();
                },
            .load =
                [](Request& request, const Json& json) {
                    if (const auto isVenv = optionalField<bool>(json, "venv")) {
                        request.target.kind = *isVenv ? EnvironmentKind::Venv : EnvironmentKind::Conda;
                    }
                }};
}

RequestOption projectOption() {
    RequestOption option = fieldOption(
        {"project", "PATH",
         Text::tr("A project's folder, ZIP file or git address, or a file that lists its packages. Repeatable.")},
        "projects", &Request::workload, &WorkloadRequest::projects);
    option.load = [loadList = option.load](Request& request, const Json& json) {
        loadList(request, json);
        // Release 0.1.0 knows just one.
        if (const QString only = textField(json, "project"); !only.isEmpty() && !json.contains("projects")) {
            request.workload.projects = {only};
        }
    };
    return option;
}

std::vector<RequestOption> buildOptions() {
    const auto packages = [](Request& request, const QString& value) { return parsePackages(request.torch, value); };
    const auto paste = [](Request& request, const QString& value) {
        QString& lines = request.workload.pastedCommand;
        lines += lines.isEmpty() ? value : '\n' + value;
        return Result<>();
    };
    return {
        versionOption({"torch", "VERSION", Text::tr("A PyTorch version: 2.5, 2.5.1 or 2.5.1+cu121.")}, "torch",
                      &TorchRequest::torch, parseTorch),
        variantOption(),
        fieldOption({"nightly", {}, Text::tr("Take the newest nightly build, and not a release.")}, "nightly",
                    &Request::torch, &TorchRequest::nightly),
        versionOption({"python", "VERSION", Text::tr("A Python version, such as 3.11.")}, "python",
                      &TorchRequest::python, parsePython),
        parsedBy(fieldOption({"packages", "LIST",
                              Text::tr("Any of torch,torchvision,torchaudio. The default is the first two.")},
                             "packages", &Request::torch, &TorchRequest::packages),
                 Value, packages),
        gpuOption(),
        projectOption(),
        fieldOption({"into", "DIR", Text::tr("The folder for the files of a project that is a ZIP or an address.")},
                    "into", &Request::workload, &WorkloadRequest::into),
        fieldOption({"entry", "FILE", Text::tr("The project's script that you will run. Repeatable.")}, "entries",
                    &Request::workload, &WorkloadRequest::entries),
        fieldOption({"extra", "NAME", Text::tr("An optional part of the project. Repeatable.")}, "extras",
                    &Request::workload, &WorkloadRequest::extras),
        fieldOption({"without", "NAME", Text::tr("Leave out something that was only guessed. Repeatable.")}, "without",
                    &Request::workload, &WorkloadRequest::without),
        fieldOption(
            {"published", "NAME",
             Text::tr("Take this package's published wheel, in place of the project's git address. Repeatable.")},
            "published", &Request::workload, &WorkloadRequest::published),
        fieldOption({"as-of", "DATE", Text::tr("Take the versions of that day, such as 2021-06-01, or of today.")},
                    "as_of", &Request::workload, &WorkloadRequest::asOf),
        fieldOption({"trust-model-files",
                     {},
                     Text::tr("Let torch.load run the code in model files, as it did before PyTorch 2.6.")},
                    "trust_model_files", &Request::workload, &WorkloadRequest::trustsModelFiles),
        fieldOption(
            {"model", "MODEL", Text::tr("A model to get, or all for those that the project names. Repeatable.")},
            "models", &Request::workload, &WorkloadRequest::models),
        fieldOption({"model-folder", "DIR", Text::tr("Keep this environment's models there.")}, "model_folder",
                    &Request::workload, &WorkloadRequest::modelFolder),
        fieldOption({"model-source", "URL",
                     Text::tr("Hugging Face or a mirror of it: an address or a listed name. Repeatable.")},
                    "model_sources", &Request::sources, &SourceRequest::models),
        fieldOption({"with", "PACKAGE", Text::tr("More packages to install.")}, "with", &Request::workload,
                    &WorkloadRequest::packages),
        fieldOption(
            {"wheels-by", "BUILDER", Text::tr("Trust this builder's wheels of other people's packages. Repeatable.")},
            "builders", &Request::workload, &WorkloadRequest::builders),
        fieldOption(
            {"allow-prebuilt", "NAME", Text::tr("Accept wheels of these packages that their makers did not build.")},
            "prebuilt", &Request::workload, &WorkloadRequest::prebuilt),
        fieldOption({"starter", {}, Text::tr("Add Jupyter, matplotlib and pandas.")}, "starter", &Request::workload,
                    &WorkloadRequest::starter),
        parsedBy(fieldOption({"paste", "COMMAND",
                              Text::tr("A pip install or conda install line, which is only read, and never run.")},
                             "pasted_command", &Request::workload, &WorkloadRequest::pastedCommand),
                 Values, paste),
        fieldOption({"source", "SOURCE",
                     Text::tr("Where torch's wheels are: an address, a folder, a listed name, or pypi. Repeatable.")},
                    "sources", &Request::sources, &SourceRequest::torch),
        fieldOption(
            {"pypi-index", "INDEX", Text::tr("The index for the other wheels: an address, a listed name, or pypi.")},
            "pypi_index", &Request::sources, &SourceRequest::pypiIndex),
        fieldOption({"extra-index", "URL", Text::tr("A further index, which is asked beside that one. Repeatable.")},
                    "extra_indexes", &Request::sources, &SourceRequest::extraIndexes),
        installerOption(),
        fieldOption({"conda-channel", "CHANNEL", Text::tr("The conda channel for Python: an address or a name.")},
                    "conda_channel", &Request::sources, &SourceRequest::condaChannel),
        fieldOption({"wheel", "FILE", Text::tr("Wheels or conda packages that you already have.")}, "files",
                    &Request::sources, &SourceRequest::files),
        bundleOption(),
        fieldOption({"offline", {}, Text::tr("Use no network at all.")}, "offline", &Request::sources,
                    &SourceRequest::offline),
        fieldOption({"install-driver", {}, Text::tr("Install or update NVIDIA's driver where that helps.")},
                    "install_driver", &Request::driver, &DriverRequest::install),
        fieldOption({"driver-file", "FILE", Text::tr("The same, with a driver that you have downloaded.")},
                    "driver_file", &Request::driver, &DriverRequest::file),
        toolkitOption(),
        fieldOption({"install-compiler",
                     {},
                     Text::tr("Install Microsoft's C++ Build Tools, unless a compiler that fits is there.")},
                    "install_compiler", &Request::toolkit, &ToolkitRequest::installsCompiler),
        fieldOption({"cudnn", {}, Text::tr("Add the Toolkit and its cuDNN.")}, "cudnn", &Request::toolkit,
                    &ToolkitRequest::cudnn),
        fieldOption({"cudnn-file", "FILE", Text::tr("The same, from a cuDNN zip that you have.")}, "cudnn_file",
                    &Request::toolkit, &ToolkitRequest::cudnnFile),
        fieldOption({"vs-integration", {}, Text::tr("Add the Toolkit with its Visual Studio integration.")},
                    "visual_studio_integration", &Request::toolkit, &ToolkitRequest::visualStudio)};
}

std::vector<RequestOption> environmentOptions() {
    return {
        fieldOption({"prefix", "DIR", Text::tr("The environment's folder.")}, "prefix", &Request::target,
                    &TargetRequest::prefix),
        fieldOption(
            {"run-from", "DIR",
             Text::tr("The folder of your script, where a file may hide torch. The default is the current one.")},
            "script_folder", &Request::target, &TargetRequest::scriptFolder),
        fieldOption({"name", "NAME", Text::tr("The environment's name, in place of its folder.")}, "name",
                    &Request::target, &TargetRequest::name),
        fieldOption({"base-python", "EXE", Text::tr("The Python to make a venv from.")}, "base_python",
                    &Request::target, &TargetRequest::basePython),
        environmentKindOption(),
        viaOption(),
        fieldOption({"miniforge", {}, Text::tr("Install Miniforge too, if there is no conda.")}, "miniforge",
                    &Request::target, &TargetRequest::miniforge),
        fieldOption(
            {"add-envs-dir", {}, Text::tr("Add the environment's parent folder to envs_dirs in your .condarc.")},
            "add_envs_dir", &Request::target, &TargetRequest::addEnvsDir),
        fieldOption({"keep-mirrors", {}, Text::tr("Make the fastest mirrors this environment's defaults.")},
                    "keep_mirrors", &Request::integrations, &IntegrationRequest::keepMirrors),
        fieldOption({"kernel", {}, Text::tr("Add a Jupyter kernel for the environment.")}, "kernel",
                    &Request::integrations, &IntegrationRequest::kernel),
        fieldOption({"card", "NAME",
                     Text::tr("The card, such as \"RTX 3060\", of a cluster's compute nodes, or of each computer that "
                              "a bundle is for. Repeatable for bundle.")},
                    "cluster_card", &Request::cluster, &ClusterRequest::card),
        fieldOption({"card-driver", "VERSION", Text::tr("Their driver's version, if it is known.")}, "cluster_driver",
                    &Request::cluster, &ClusterRequest::driver),
        fieldOption({"all-users", {}, Text::tr("Install for every account, read-only. Needs administrator rights.")},
                    "all_users", &Request::target, &TargetRequest::allUsers)};
}

} // namespace

std::vector<RequestOption> requestOptions() {
    std::vector<RequestOption> options = buildOptions();
    for (const RequestOption& option : environmentOptions()) {
        options.emplace_back(option).group = RequestOption::Group::Environment;
    }
    return options;
}

std::optional<RequestOption> optionAppliedBy(const Suggestion& suggestion) {
    for (const RequestOption& option : requestOptions()) {
        if (option.flag == suggestion.option && (option.takes == Nothing || !suggestion.value.isEmpty())) {
            return option;
        }
    }
    return std::nullopt;
}

Result<> applySuggestion(Request& request, const Suggestion& suggestion) {
    const auto option = optionAppliedBy(suggestion);
    if (!option) {
        return misuse(suggestion.text);
    }
    if (suggestion.option != "extra" && suggestion.option != "with") {
        Json unset;
        option->save({}, unset);
        option->load(request, unset);
    }
    // Such a version names the whole build.
    if (suggestion.option == "torch" && suggestion.value.contains('+')) {
        request.torch.accelerator.reset();
        request.torch.nightly = false;
    }
    return option->apply(request, suggestion.value);
}

Json requestToJson(const Request& request) {
    Json json = Json::object();
    for (const RequestOption& option : requestOptions()) {
        option.save(request, json);
    }
    return json;
}

Request requestFromJson(const Json& json) {
    Request request;
    for (const RequestOption& option : requestOptions()) {
        option.load(request, json);
    }
    request.sources.modelBundle = textField(json, "model_bundle");
    return request;
}

Failed misuse(const QString& message) {
    return wrongUsage("wrong-usage", message, Text::tr("Run \"torch-setup COMMAND --help\" for the options."));
}

} // namespace torchsetup
