// GLib abandons a table that it makes as it loads, and its code leaves no stack to know that by.
// So LeakSanitizer counts only from when the libraries are loaded.

extern "C" {
void __lsan_disable();
void __lsan_enable();
}

namespace {

[[gnu::used, gnu::section(".preinit_array")]] void (*const before_libraries)() = __lsan_disable;
[[gnu::constructor]] void after_libraries() { __lsan_enable(); }

}  // namespace
