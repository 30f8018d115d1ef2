// ThreadSanitizer cannot see GLib's locks and reference counts, which use futexes and atomics in
// code that was built without it. These stand in front of them, and tell it.

#include <dlfcn.h>

extern "C" {
void __tsan_acquire(void* address);
void __tsan_release(void* address);
}

#define REAL(name)                                                                             \
  (*[] {                                                                                       \
    static const auto function = reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name)); \
    return function;                                                                           \
  }())

#pragma GCC visibility push(default)
extern "C" {

void g_mutex_lock(void* mutex) {
  REAL(g_mutex_lock)(mutex);
  __tsan_acquire(mutex);
}

int g_mutex_trylock(void* mutex) {
  const int locked = REAL(g_mutex_trylock)(mutex);
  if (locked != 0) __tsan_acquire(mutex);
  return locked;
}

void g_mutex_unlock(void* mutex) {
  __tsan_release(mutex);
  REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(void* condition, void* mutex) {
  __tsan_release(mutex);
  REAL(g_cond_wait)(condition, mutex);
  __tsan_acquire(mutex);
}

int g_cond_wait_until(void* condition, void* mutex, long time) {
  __tsan_release(mutex);
  const int signalled = REAL(g_cond_wait_until)(condition, mutex, time);
  __tsan_acquire(mutex);
  return signalled;
}

void g_object_unref(void* object) {
  __tsan_release(object);
  __tsan_acquire(object);
  REAL(g_object_unref)(object);
}

void gst_mini_object_unref(void* object) {
  __tsan_release(object);
  __tsan_acquire(object);
  REAL(gst_mini_object_unref)(object);
}
}
#pragma GCC visibility pop
