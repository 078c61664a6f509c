#include "system/sha256.h"

#include <windows.h>

#include <bcrypt.h>

namespace torchsetup {
namespace {

BCRYPT_HASH_HANDLE createHash() {
    static auto* const algorithm = [] {
        BCRYPT_ALG_HANDLE handle = nullptr;
        BCryptOpenAlgorithmProvider(&handle, BCRYPT_SHA256_ALGORITHM, nullptr, 0);
        return handle;
    }();
    BCRYPT_HASH_HANDLE hash = nullptr;
    BCryptCreateHash(algorithm, &hash, nullptr, 0, nullptr, 0, 0);
    return hash;
}

} // namespace

Sha256::Sha256() : context_(createHash(), [](void* hash) { BCryptDestroyHash(hash); }) {}

void Sha256::add(QByteArrayView bytes) {
    BCryptHashData(context_.get(), reinterpret_cast<PUCHAR>(const_cast<char*>(bytes.data())),
                   static_cast<ULONG>(bytes.size()), 0);
}

QString Sha256::finish() {
    QByteArray digest(32, 0);
    BCryptFinishHash(context_.get(), reinterpret_cast<PUCHAR>(digest.data()), static_cast<ULONG>(digest.size()), 0);
    return digest.toHex();
}

} // namespace torchsetup
