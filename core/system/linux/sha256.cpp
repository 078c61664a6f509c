#include "system/sha256.h"

#include <openssl/evp.h>

namespace torchsetup {

Sha256::Sha256()
    : context_(EVP_MD_CTX_new(), [](void* context) { EVP_MD_CTX_free(static_cast<EVP_MD_CTX*>(context)); }) {
    EVP_DigestInit_ex(static_cast<EVP_MD_CTX*>(context_.get()), EVP_sha256(), nullptr);
}

void Sha256::add(QByteArrayView bytes) {
    EVP_DigestUpdate(static_cast<EVP_MD_CTX*>(context_.get()), bytes.data(), static_cast<size_t>(bytes.size()));
}

QString Sha256::finish() {
    QByteArray digest(32, 0);
    EVP_DigestFinal_ex(static_cast<EVP_MD_CTX*>(context_.get()), reinterpret_cast<uchar*>(digest.data()), nullptr);
    return digest.toHex();
}

} // namespace torchsetup
