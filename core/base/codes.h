#pragma once

// The error codes that our own code tests for. Scripts rely on them too, so they never change.
namespace torchsetup::codes {

inline constexpr const char* appControlBlocked = "app-control-blocked";
inline constexpr const char* changedSince = "changed-since";
inline constexpr const char* diskFull = "disk-full";
inline constexpr const char* elevationDeclined = "elevation-declined";
inline constexpr const char* filesInUse = "files-in-use";
inline constexpr const char* gpuUnidentified = "gpu-unidentified";
inline constexpr const char* indexHasNoBuild = "index-has-no-build";
inline constexpr const char* internalError = "internal-error";
inline constexpr const char* noAmdDriver = "no-amd-driver";
inline constexpr const char* noNewerDriver = "no-newer-driver";
inline constexpr const char* noNightly = "no-nightly";
inline constexpr const char* noSuchBuild = "no-such-build";
inline constexpr const char* notOnPypi = "not-on-pypi";
inline constexpr const char* originUnreachable = "origin-unreachable";
inline constexpr const char* repairDidNotHelp = "repair-did-not-help";
inline constexpr const char* repairInterrupted = "repair-interrupted";
inline constexpr const char* sourcesLag = "sources-lag";
inline constexpr const char* toolFailed = "step-failed";

} // namespace torchsetup::codes
