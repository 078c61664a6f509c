#include "cli/documents.h"

#include "catalog/pages.h"
#include "doctor/report.h"
#include "setup/manual_commands.h"

namespace torchsetup {

Json noteToJson(const Note& note) {
    const QString level = QStringList{"info", "warning", "blocker"}.at(static_cast<int>(note.level));
    return {{"code", note.code}, {"level", level}, {"message", note.message}};
}

Json buildToJson(const Build& build) {
    return {{"torch", build.torch},
            {"torchvision", orNull(build.torchvision)},
            {"torchaudio", orNull(build.torchaudio)},
            {"variant", build.variant},
            {"python", build.python.firstTwoParts()},
            {"numpy", orNull(build.numpyBound)},
            {"untested", build.untested || build.variant == "xpu"}};
}

Json stepsToJson(const std::vector<Step>& steps) {
    return jsonArray(steps, [](const Step& step) { return Json{{"id", step.id}, {"summary", step.summary}}; });
}

Json causesToJson(const std::vector<Cause>& causes) {
    return jsonArray(causes, [](const Cause& cause) {
        return Json{{"code", cause.code},
                    {"message", cause.message},
                    {"fix", cause.fix},
                    {"avoid", cause.avoid},
                    {"evidence", orNull(cause.evidence)}};
    });
}

Json verificationToJson(const Verification& verification) {
    const auto check = [](const Check& each) {
        return Json{{"id", each.id}, {"status", statusName(each.status)}, {"detail", each.detail}};
    };
    Json benchmark;
    if (const auto& speeds = verification.benchmark) {
        benchmark = {{"cpu_gflops", speeds->cpuGflops},
                     {"gpu_gflops", speeds->gpuGflops > 0 ? Json(speeds->gpuGflops) : Json()}};
    }
    return {{"ok", verification.ok()},
            {"checks", jsonArray(verification.checks, check)},
            {"causes", causesToJson(verification.causes)},
            {"devices", jsonArray(verification.devices, std::identity())},
            {"benchmark", benchmark}};
}

Json wheelToJson(const RemoteFile& wheel) {
    return {{"name", wheel.name},
            {"size", orNull(wheel.size)},
            {"sha256", orNull(wheel.sha256)},
            {"urls", jsonArray(wheel.mirrors, [](const Mirror& mirror) {
                 return QString(mirror.url.toEncoded(QUrl::RemoveUserInfo));
             })}};
}

Json failedPackagesToJson(const std::vector<FailedPackage>& failed) {
    return jsonArray(failed, [](const FailedPackage& package) {
        return Json{{"requirement", package.requirement}, {"reason", package.reason}};
    });
}

Json planToJson(const Plan& plan) {
    const Advice& advice = plan.selection.advice;
    const bool hasBuild = advice.build.has_value();
    Json rejected = Json::array();
    for (const Verdict& verdict : advice.verdicts) {
        if (verdict.rejection) {
            rejected.push_back({{"torch", verdict.build.label()},
                                {"code", verdict.rejection->code},
                                {"message", verdict.rejection->message}});
        }
    }
    return {{"build", hasBuild ? buildToJson(plan.build()) : Json()},
            {"reason", orNull(advice.reason)},
            {"notes", Json::array()},
            {"alternatives", jsonArray(advice.alternatives, buildToJson)},
            {"steps", stepsToJson(hasBuild ? plan.steps() : std::vector<Step>())},
            {"commands", jsonArray(hasBuild ? manualCommands(plan) : QStringList(), std::identity())},
            {"prefix", nativePath(plan.place.prefix)},
            {"requirements",
             jsonArray(hasBuild && !plan.change ? QStringList{plan.additions.numpy} + plan.additions.requirements
                                                : plan.additions.requirements,
                       std::identity())},
            {"libtorch", hasBuild ? Json(libTorchAddress(plan.build())) : Json()},
            {"files", jsonArray(plan.selection.wheels, wheelToJson)},
            {"download_bytes", orNull(plan.wheelBytes())},
            {"disk_bytes", hasBuild && plan.wheelBytes() ? Json(plan.estimatedDiskBytes()) : Json()},
            {"rejected", rejected}};
}

} // namespace torchsetup
