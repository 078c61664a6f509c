#pragma once

#include "base/result.h"
#include "base/task.h"

namespace torchsetup {

inline constexpr const char* nvidiaPublisher = "NVIDIA Corporation";
inline constexpr const char* microsoftPublisher = "Microsoft Corporation";

// What becomes of a file that is unsigned, altered, revoked or someone else's.
enum class IfBad { Keep, Delete };

// Starts an installer with administrator rights, if and only if its signature is valid and that publisher's, and gives
// its exit code. The file cannot change between the check and the end of the run.
Result<quint32> runSignedInstaller(const QString& path, const QString& publisher, const QString& arguments, IfBad ifBad,
                                   const Task& task);

// NVIDIA's and Microsoft's installers unpack and install there, whatever folder they are given.
Result<> checkRoomOnSystemDrive(qint64 bytes);

// The same for a program of our own.
Result<quint32> runAsAdministrator(const QString& program, const QString& arguments, const Task& task);

} // namespace torchsetup
