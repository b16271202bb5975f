//===- CertificateStore.h - A folder of certificates ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_CHECK_CERTIFICATESTORE_H
#define ULPINE_CHECK_CERTIFICATESTORE_H

#include "ulpine/Catalog/Certificate.h"

namespace ulpine {

/// Those of one type; none if its file does not exist yet.
llvm::Expected<std::vector<Certificate>>
loadCertificates(llvm::StringRef folder, const Format &format);

/// Adds a certificate, or replaces that of the same function.
llvm::Error storeCertificate(llvm::StringRef folder, const Function &function,
                             const Format &format,
                             const Certificate &certificate);

} // namespace ulpine

#endif // ULPINE_CHECK_CERTIFICATESTORE_H
