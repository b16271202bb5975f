//===- OldGlibc.c - What glibc 2.17 lacks for Debian's archives -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

char __libc_single_threaded = 0;

/// LLVM asks only for its timers.
struct mallinfo2 mallinfo2(void) { return (struct mallinfo2){0}; }

int getentropy(void *buffer, size_t length) {
  int file = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
  ssize_t count = read(file, buffer, length);
  close(file);
  return count == (ssize_t)length ? 0 : -1;
}

uint32_t arc4random(void) {
  uint32_t number;
  if (getentropy(&number, sizeof number) != 0)
    abort();
  return number;
}

/// glibc has this from 2.18 on. Before, a thread's own objects are not freed.
int __cxa_thread_atexit_impl(void (*destroy)(void *), void *object,
                             void *module) {
  int (*own)(void (*)(void *), void *, void *) = dlsym(RTLD_DEFAULT, __func__);
  return own ? own(destroy, object, module) : 0;
}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
